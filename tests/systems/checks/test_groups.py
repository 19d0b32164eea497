"""Backing up, group checks and contests."""

import pytest

from tests.systems.checks.play import BOUNCER, award, held, more, roll
from tests.table import button, labels


async def test_the_bouncer_is_faced_together(table):
    await table.gm.say(BOUNCER)
    await table.minerva.tap("Back them up")
    assert table.last.rang == [table.gm.id]
    await table.gm.tap("To 8")
    assert "Difficulty 8 · average (was 12)" in table.last.text
    await table.gm.tap("Group check")
    await table.gm.tap("add the totals")
    await roll(table.minerva, 3)
    await roll(table.lucas, 4)
    assert "Together: 7\n❌ Failure by 1" in table.last.text
    assert (await held(table.lucas), await held(table.minerva)) == (1, 1)


async def test_lowering_the_difficulty_also_rolls(table):
    await table.gm.say(BOUNCER)
    await table.minerva.tap("Back them up")
    await table.lucas.tap("Roll if approved")
    await roll(table.gm, 6, 2, label="To 8")
    assert "Barely" in table.last.text
    assert await held(table.minerva) == 0


async def test_backing_does_not_outdate_the_rollers_tap(table):
    await table.gm.say(BOUNCER)
    card = table.last
    seen_by_lucas = button(card, "Roll")["callback_data"]
    await table.minerva.tap("Back them up")
    table.dice.next(3)
    assert await table.lucas.press(card, seen_by_lucas) == "🎲 3 = 3"


async def test_several_players_are_asked_about_and_each_gets_a_result(table):
    await table.gm.say("/check @lucas @minerva Research 8")
    assert "Which kind of check?" in table.last.text
    await table.gm.tap("Each on their own")
    assert set(table.last.rang) == {table.lucas.id, table.minerva.id}
    card = table.last
    seen_by_lucas = button(card, "Roll")["callback_data"]
    await roll(table.minerva, 2)
    assert "for Lucas" in await table.minerva.tap("Roll")
    table.dice.next(9)
    await table.lucas.press(card, seen_by_lucas)
    assert "= 9\n✅ Success by 1" in table.last.text
    assert "= 2\n❌ Bad failure by 6" in table.last.text
    assert (await held(table.lucas), await held(table.minerva)) == (0, 1)


async def test_a_summed_check_earns_by_the_groups_margin(table):
    await table.gm.say("/check @lucas @minerva Research 15 sum")
    await roll(table.lucas, 19)
    await roll(table.minerva, 1)
    assert "Together: 20\n✅ Great success by 5" in table.last.text
    assert (await held(table.lucas), await held(table.minerva)) == (2, 2)


async def test_a_summed_check_is_one_roll_to_a_helper(table):
    await award(table.greg, 2)
    await table.gm.say("/check @lucas @minerva Research 15 sum")
    await roll(table.lucas, 5)
    await roll(table.minerva, 5)
    await roll(table.greg, 1, label="Help")
    assert "Together: 11\n❌ Failure by 4" in table.last.text


@pytest.mark.parametrize(("face", "result"), [(3, "Failure"), (4, "Success")])
async def test_a_share_of_the_group_must_pass(table, face, result):
    await table.gm.say("/check @lucas @minerva Greg Diplomacy 4 need 2")
    # The three pass with 1/2, 5/8 and 1/4, so two or more do with 28/64.
    assert "Odds for the group: 44%" in table.last.text
    await roll(table.greg, 1)
    await roll(table.minerva, 5)
    await roll(table.lucas, face)
    assert f"{result} for the group" in table.last.text
    assert await held(table.greg) == 1


async def test_a_group_that_has_passed_does_not_wait_for_help(table):
    await award(table.greg)
    await table.gm.say("/check @lucas @minerva Diplomacy 4 half")
    await roll(table.lucas, 3)
    await roll(table.minerva, 4)
    assert "Success for the group: 1 of 2" in table.last.text


async def test_one_players_request_holds_up_nobody_else(table):
    await table.gm.say("/check @lucas @minerva Diplomacy 4 each")
    await table.lucas.tap("Advantage")
    await roll(table.minerva, 4)
    await table.gm.tap("Approve")
    assert await roll(table.lucas, 1, 5) == "🎲 1 (dropped), 5 = 5"


async def test_each_player_rates_their_own_stat(table):
    await table.gm.say("/check @lucas Greg Research 8 each")
    await more(table.gm, "Disadvantage", "Greg")
    await table.greg.tap("d10")
    assert await roll(table.greg, 9, 3) == "🎲 9 (dropped), 3 = 3"
    assert await roll(table.lucas, 8) == "🎲 8 = 8"


async def test_the_group_goes_on_without_someone_who_backs_out(table):
    await table.gm.say("/check @lucas @minerva Greg Diplomacy 8 sum")
    await roll(table.lucas, 4)
    await roll(table.minerva, 4)
    await table.greg.tap("More")
    await table.greg.tap("Back out")
    assert "Together: 8\n⚠️ Barely" in table.last.text
    assert await held(table.greg) == 0


@pytest.mark.parametrize(
    ("face", "result"), [(5, "Bouncer wins on a tie\n❌ Lucas: Failure"), (4, "Lucas wins by 1")]
)
async def test_a_contest_with_a_non_player_character(table, face, result):
    await table.gm.say("/check @lucas Diplomacy vs Bouncer d8 Stare him down")
    assert "Odds that Lucas wins: 35%" in table.last.text
    await roll(table.lucas, 5, face)
    assert result in table.last.text


async def test_a_contest_by_buttons(table):
    await table.gm.say("/check @lucas Diplomacy")
    await table.gm.tap("Contest")
    await table.gm.tap("Someone else")
    await table.gm.answer("Old doorman")
    await table.gm.tap("d12")
    await table.gm.tap("More")
    await table.gm.tap("Swap defender")
    await roll(table.lucas, 3, 3)
    assert "Old doorman: d12" in table.last.text
    assert "Lucas wins on a tie\n⚠️ Lucas: Barely" in table.last.text


async def test_whoever_is_behind_in_a_contest_may_be_helped(table):
    await award(table.lucas)
    await award(table.minerva)
    await table.gm.say("/check @lucas Diplomacy vs Minerva Research")
    await roll(table.minerva, 5)
    await roll(table.lucas, 4)
    assert "Minerva leads by 1" in table.last.text
    await roll(table.lucas, 3, label="Help")
    assert "Waiting on Minerva" in table.last.text
    await roll(table.minerva, 2, label="Help")
    assert "Minerva wins on a tie" in table.last.text


async def test_the_gm_plays_for_an_absent_player_without_spending_their_die(table):
    await award(table.lucas)
    await table.gm.say("/check @lucas @minerva Diplomacy 8 sum")
    await roll(table.minerva, 2)
    await table.gm.tap("More")
    await roll(table.gm, 3, label="Play for")
    await table.minerva.tap("Accept")
    assert "Together: 5\n❌ Failure by 3" in table.last.text
    assert await held(table.lucas) == 2


async def test_a_group_is_asked_for_its_dice_once_with_few_buttons_beside_them(table):
    await table.gm.say("/check @all Anomaly 8 each")
    assert "Lucas, Minerva, Greg: which die is your stat?" in table.last.text
    await table.lucas.tap("d8")
    assert labels(table.last)[6:] == ["🎲 Roll", "Advantage", "More"]
