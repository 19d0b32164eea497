"""Dice are cast only on terms that the player and the GM have both accepted."""

import pytest

from tests.systems.checks.play import BOUNCER, more, roll
from tests.table import button


async def change_stat(person, stat):
    for label in ("More", "Bonuses, stat", "Change stat", stat):
        await person.tap(label)


@pytest.mark.parametrize("answer", ["Keep 12", "To 8"])
async def test_weighing_a_backing_grants_no_request(table, answer):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Advantage")
    await more(table.minerva, "Back them up")
    await table.lucas.tap("Roll if approved")
    await table.gm.tap(answer)
    assert "Advantage · asked for" in table.card("Scare").text
    await roll(table.gm, 2, 5, label="Approve")
    assert "🎲 2 (dropped), 5 = 5" in table.last.text


async def test_changing_the_difficulty_of_a_called_check_grants_no_request(table):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Advantage")
    await more(table.gm, "Difficulty…", "8 average")
    assert "Advantage · asked for" in table.card("Scare").text


async def test_a_die_for_one_roll_stays_with_its_stat(table):
    await table.gm.say("/check @lucas Diplomacy d4 12")
    await change_stat(table.lucas, "Diplomacy")
    assert button(table.last, "Roll d4")
    await change_stat(table.lucas, "Research")
    assert "Research d20\nInstead of Diplomacy · asked for" in table.last.text
    await table.gm.tap("Refuse")
    assert button(table.last, "Roll d4")


@pytest.mark.parametrize(("bonus", "rolls"), [("+1", True), ("-1", False)])
async def test_consent_outlasts_only_a_change_that_costs_the_player_nothing(table, bonus, rolls):
    await table.lucas.say("/check Diplomacy 4")
    await table.lucas.tap("Roll if approved")
    for label in ("More", "Bonuses, stat", bonus, "Done"):
        await table.gm.tap(label)
    await roll(table.gm, *[3] * rolls, label="Approve")
    assert ("Barely" if rolls else "Waiting on Lucas to roll") in table.last.text


async def test_a_stronger_opponent_goes_back_to_the_player(table):
    await table.lucas.say("/check Diplomacy vs Bouncer d4")
    await table.lucas.tap("Roll if approved")
    for label in ("More", "Edit Bouncer", "Change die", "d20", "Approve"):
        await table.gm.tap(label)
    assert table.last.text.endswith("Waiting on Lucas to roll")


async def test_an_approved_proposal_stays_approved_when_its_backers_join(table):
    await table.lucas.say("/check Diplomacy")
    await table.gm.tap("8 average")
    await table.minerva.tap("Back them up")
    for label in ("Keep 8", "Group check", "add the totals"):
        await table.gm.tap(label)
    assert table.last.text.endswith("to roll")


async def test_a_bonus_in_a_proposal_can_be_refused(table):
    await table.lucas.say("/check Diplomacy 4 +3")
    await table.lucas.tap("Roll if approved")
    assert "for the GM" in await table.lucas.tap("Refuse")
    await table.gm.tap("Refuse")
    await table.gm.tap("Approve")
    assert await roll(table.lucas, 3) == "🎲 3 = 3"


async def test_a_proposal_is_not_approved_by_its_author_leaving(table):
    await table.lucas.say("/check @minerva Diplomacy 4 each +9")
    await table.lucas.say("/leave")
    assert table.card("+9 · asked for").text.endswith("to approve")


@pytest.mark.parametrize("note", ["item: Badge", "ability: Badge", "proficiency: Badge"])
async def test_what_has_left_the_sheet_no_longer_counts(table, note):
    await table.lucas.say(f"/sheet {note}")
    await table.gm.say(BOUNCER)
    await table.gm.tap("Badge")
    assert "Badge" in table.card("Scare").text
    await table.lucas.say("/sheet remove Badge")
    assert "Badge" not in table.card("Scare").text
    assert await roll(table.lucas, 3) == "🎲 3 = 3"


async def test_the_gms_advantage_outlasts_an_item(table):
    await table.lucas.say("/sheet item: Badge")
    await table.gm.say(f"{BOUNCER} (advantage)")
    await table.gm.tap("Use Badge")
    await table.lucas.say("/sheet remove Badge")
    assert await roll(table.lucas, 3, 4) == "🎲 3 (dropped), 4 = 4"


async def test_remarks_on_a_bad_failure_stay_off_the_sheet(table):
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 1)
    card, sheet = table.last, await table.lucas.sheet()
    for words in ("None.", "(consequence: none)"):
        await table.gm.tap("Add a consequence")
        await table.gm.answer(words)
    await table.gm.say("nice roll lol", reply_to=card)
    assert await table.lucas.sheet() == sheet
