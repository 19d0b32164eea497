"""One player against a difficulty, through the real bot."""

import pytest

from tests.systems.checks.play import BOUNCER, award, held, more, roll
from tests.table import button, labels


async def test_a_check_typed_in_full_takes_one_tap(table):
    await table.gm.say(BOUNCER)
    assert "Difficulty 12 · above average" in table.last.text
    assert "Odds: 3% to pass\nGreat success 1% · bad failure 86%" in table.last.text
    assert table.last.rang == [table.lucas.id]
    assert await roll(table.lucas, 6, 6, 1) == "🎲 6+6+1 = 13"
    assert "Success by 1" in table.last.text
    assert set(table.last.rang) == {table.lucas.id, table.gm.id}


@pytest.mark.parametrize(
    ("total", "result", "dice"),
    [
        (7, "❌ Bad failure by 5", 1),
        (8, "❌ Failure by 4", 0),
        (12, "⚠️ Barely", 0),
        (16, "✅ Success by 4", 0),
        (17, "✅ Great success by 5", 1),
    ],
)
async def test_the_five_results(table, total, result, dice):
    await table.gm.say("/check @lucas Research 12")
    await roll(table.lucas, total)
    assert f"\n{result}" in table.last.text
    assert bool(button(table.last, "consequence")) == (total == 7)
    assert await held(table.lucas) == dice


async def test_disadvantage_keeps_the_lower_chain_and_then_adds(table):
    await table.gm.say("/check @lucas Diplomacy 8 disadvantage +2")
    await roll(table.lucas, 6, 6, 2, 6, 1)
    assert "🎲 6+6+2 (dropped), 6+1 + 2 = 9" in table.last.text


async def test_advantage_and_disadvantage_cancel(table):
    await table.gm.say("/check @lucas Diplomacy 4 adv")
    await more(table.gm, "Disadvantage")
    assert "cancel out" in table.last.text
    assert await roll(table.lucas, 5) == "🎲 5 = 5"


async def test_a_bare_command_is_all_buttons_and_keeps_the_rating(table):
    await table.gm.say("/check @lucas")
    await table.gm.tap("Anomaly")
    await table.gm.tap("Other number")
    await table.gm.answer("10")
    await table.lucas.tap("d12")
    await roll(table.lucas, 10)
    assert "Barely" in table.last.text
    assert "Anomaly d12" in await table.lucas.sheet()


async def test_a_reply_with_a_number_sets_the_difficulty(table):
    await table.gm.say("/check @lucas Diplomacy")
    await table.gm.say("9", reply_to=table.last)
    assert "Difficulty 9" in table.last.text


async def test_one_tap_grants_a_bundle_of_requests_and_rolls(table):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Advantage")
    await table.lucas.answer("I know <his> boss")
    await table.lucas.tap("More", on=table.card("Scare"))
    await table.lucas.tap("Bonuses")
    await table.lucas.tap("+2")
    await table.lucas.tap("Done")
    await table.lucas.tap("Roll if approved")
    assert "Advantage: I know <his> boss · asked for" in table.card("Scare").text
    assert table.card("Scare").rang == [table.gm.id]
    assert "for the GM" in await table.lucas.tap("Approve")
    await roll(table.gm, 2, 6, 4, label="Approve")
    assert "🎲 2 (dropped), 6+4 + 2 = 12\n⚠️ Barely" in table.last.text


async def test_a_refused_request_goes_back_to_the_player_unrolled(table):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Advantage")
    await table.lucas.tap("Roll if approved")
    await table.gm.tap("Refuse")
    assert "Waiting on Lucas to roll" in table.last.text
    assert await roll(table.lucas, 3) == "🎲 3 = 3"


async def test_a_player_can_give_up_a_request_and_roll(table):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Advantage")
    assert await roll(table.lucas, 3, label="Roll without it") == "🎲 3 = 3"


async def test_the_difficulty_approves_a_proposal_and_rolls_it(table):
    await table.lucas.say("/check diplomacy Sweet-talk the clerk")
    assert table.last.rang == [table.gm.id]
    await table.lucas.tap("Roll if approved")
    await roll(table.gm, 5, label="4 very easy")
    assert "Success by 1" in table.last.text


async def test_a_raised_difficulty_is_not_rolled_for_the_player(table):
    await table.lucas.say("/check Diplomacy 6")
    await table.lucas.tap("Roll if approved")
    await table.gm.tap("Difficulty…")
    await table.gm.tap("15 difficult")
    assert "Waiting on Lucas to roll" in table.last.text


async def test_a_trusting_table_needs_no_approval(table):
    await table.gm.say("/settings")
    await table.gm.tap("Trust")
    await table.lucas.say("/check Diplomacy")
    await table.lucas.tap("4 very easy")
    await table.lucas.tap("Advantage")
    assert await roll(table.lucas, 5, 1) == "🎲 5, 1 (dropped) = 5"


async def test_a_change_of_stat_goes_to_the_gm(table):
    await table.gm.say(BOUNCER)
    await table.lucas.tap("More")
    await table.lucas.tap("Bonuses")
    await table.lucas.tap("Change stat")
    await table.lucas.tap("Research")
    assert "Instead of Diplomacy" in table.last.text
    await table.gm.tap("Approve")
    assert await roll(table.lucas, 14, label="Roll d20") == "🎲 14 = 14"


async def test_a_changed_difficulty_outdates_the_roll_button(table):
    await table.gm.say(BOUNCER)
    card = table.last
    old = button(card, "Roll")["callback_data"]
    await table.gm.tap("More")
    await table.gm.tap("Difficulty…")
    await table.gm.tap("18 very")
    assert "stakes have changed" in await table.lucas.press(card, old)


async def test_the_sheet_gives_a_background_and_a_proficiency_that_does_not_explode(table):
    await table.lucas.say("/sheet background: Envoy (Diplomacy)")
    await table.lucas.say("/sheet proficiency: Threats")
    await table.gm.say(BOUNCER)
    await table.lucas.tap("+d4 Threats")
    assert await roll(table.lucas, 5, 4) == "🎲 5 + 2 + 4 = 11"


async def test_an_item_is_a_reason_to_ask_for_advantage(table):
    await table.lucas.say("/sheet item: Badge")
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Use Badge")
    assert "Advantage: Badge · asked for" in table.last.text
    assert table.last.rang == [table.gm.id]


@pytest.mark.parametrize(
    ("reply", "noted"), [("Barred", "Barred"), ("Harm 2: black eye", "black eye (harm 2)")]
)
async def test_the_gm_adds_a_consequence_to_a_bad_failure(table, reply, noted):
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 1)
    assert "for the GM" in await table.lucas.tap("Add a consequence")
    await table.gm.tap("Add a consequence")
    await table.gm.answer(reply)
    assert table.lucas.id in table.last.rang
    assert not button(table.last, "Add a consequence")
    assert noted in await table.lucas.sheet()


async def test_backing_out_returns_pledged_dice(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await table.minerva.tap("Help")
    await more(table.lucas, "Back out")
    assert "Lucas backs out" in table.last.text
    assert await held(table.minerva) == 1


async def test_a_check_by_buttons_rings_nobody_until_its_difficulty_is_tapped(table):
    await table.gm.say("/check")
    for label in ("Lucas", "Diplomacy", "Advantage"):
        await table.gm.tap(label)
    assert not [m for m in table.lucas.rings() if "Diplomacy" in m.text]
    await table.gm.tap("8 average")
    assert "Advantage" in table.lucas.rings()[-1].text


async def test_more_has_what_is_the_tappers_own(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    card = table.card("Scare")
    assert labels(card) == ["🎲 Roll d6", "Advantage", "Help", "Back them up", "More"]
    offered = []
    for person in (table.lucas, table.gm, table.greg):
        await person.tap("More", on=card)
        offered.append({"Back out", "Disadvantage", "Difficulty…"} & set(labels(person.last)))
    assert offered == [{"Back out", "Disadvantage"}, {"Disadvantage", "Difficulty…"}, set()]
