"""Help dice: holding, spending, waiting for them and getting them back."""

import pytest

from tests.systems.checks.play import BOUNCER, award, held, more, roll
from tests.table import button


async def test_a_late_help_die_turns_a_failure(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 6, 5)
    assert "1 short so far" in table.last.text
    assert table.minerva.id in table.last.rang
    await roll(table.minerva, 3, label="Help")
    assert "🎲 6+5 + 3 (help) = 14\n✅ Success by 2" in table.last.text
    assert await held(table.minerva) == 0


async def test_a_pledged_die_is_rolled_with_the_stat_and_does_not_explode(table):
    await award(table.lucas, 2)
    await table.gm.say(BOUNCER)
    await table.lucas.tap("Help")
    assert "Odds: 12%" in table.last.text
    assert "already" in await table.lucas.tap("Help")
    assert await roll(table.lucas, 4, 6) == "🎲 4 + 6 (help) = 10"
    assert "Failure by 2" in table.last.text
    assert await held(table.lucas) == 1


async def test_one_die_cannot_be_on_two_rolls(table):
    await award(table.greg)
    await table.gm.say(BOUNCER)
    await table.gm.say("/check @minerva Research 8 Read the file")
    await table.greg.tap("Help", on=table.card("Scare"))
    assert not button(table.card("Read the file"), "Help")
    await award(table.lucas)
    assert "no help dice" in await table.greg.tap("Help", on=table.card("Read the file"))
    await table.greg.tap("More", on=table.card("Scare"))
    await table.greg.tap("Take back")
    await table.greg.tap("Help", on=table.card("Read the file"))
    assert "Help from Greg" in table.card("Read the file").text
    assert "Help from" not in table.card("Scare").text


@pytest.mark.parametrize(("face", "waits"), [(5, False), (6, True), (11, True), (12, False)])
async def test_a_roll_waits_only_on_a_gap_that_the_dice_could_close(table, face, waits):
    await award(table.minerva, 3)
    await table.gm.say("/check @lucas Research 12")
    await roll(table.lucas, face)
    assert bool(button(table.last, "Accept")) == waits


async def test_the_roller_can_accept_beforehand(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await more(table.lucas)
    await roll(table.lucas, 6, 5, label="Roll, no help")
    assert "Failure by 1" in table.last.text


async def test_only_the_roller_accepts(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 6, 1)
    assert "for Lucas" in await table.minerva.tap("Accept")
    await table.lucas.tap("Accept")
    assert "Bad failure by 5" in table.last.text


async def test_earned_dice_follow_the_final_margin_and_holders_are_told_once(table):
    await award(table.minerva)
    await award(table.greg)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 5)
    [told] = table.greg.rings()
    await roll(table.minerva, 4, label="Help")
    assert all(each is told for each in table.greg.rings())  # a replaced card is deleted
    await table.lucas.tap("Accept")
    assert "Failure by 3" in table.last.text
    assert all(each is told for each in table.greg.rings())
    assert await held(table.lucas) == 0


async def test_the_result_stands_after_twelve_waking_hours(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 6, 5)
    await table.skip(hours=11)
    assert "Failure by 1" not in table.text
    await table.skip(hours=13)
    assert "Failure by 1" in table.text


async def test_the_wait_ends_when_the_last_die_is_spent_elsewhere(table):
    await award(table.greg)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 6, 5)
    await table.gm.say("/check @minerva Research 8")
    await table.greg.tap("Help")
    assert "Failure by 1" in table.card("Scare").text


async def test_cancelling_refunds(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await table.minerva.tap("Help")
    await table.gm.tap("More")
    await table.gm.tap("Cancel roll")
    assert await held(table.minerva) == 1


async def undo(table):
    await table.gm.tap("More", on=table.card("Scare"))
    await table.gm.tap("Undo…")
    await table.gm.tap("Undo", on=table.last)


async def test_an_undone_help_is_refunded_and_shows_the_same_face_again(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 6, 5)
    await roll(table.minerva, 6, label="Help")
    await undo(table)
    assert "🎲 6+5 = 11" in table.card("Scare").text
    assert (await held(table.minerva), await held(table.lucas)) == (1, 0)
    await table.minerva.tap("Help")
    assert "Great success by 5" in table.last.text
    assert (await held(table.minerva), await held(table.lucas)) == (0, 1)


async def test_an_undone_result_waits_while_the_gm_mends_the_difficulty(table):
    await table.gm.say(BOUNCER)
    await roll(table.lucas, 4)
    await undo(table)
    await table.skip(days=2)
    await table.gm.tap("More", on=table.with_button("Accept"))
    await table.gm.tap("Difficulty…")
    await table.gm.tap("4 very easy")
    await table.gm.tap("Accept")
    assert "Barely" in table.last.text
    assert await held(table.lucas) == 0


async def test_a_fresh_roll_refunds_and_forgets_the_dice(table):
    await award(table.minerva)
    await table.gm.say(BOUNCER)
    await table.minerva.tap("Help")
    await roll(table.lucas, 4, 5)
    await undo(table)
    await table.gm.tap("More", on=table.card("Scare"))
    await table.gm.tap("Roll afresh")
    assert await held(table.minerva) == 1
    assert await roll(table.lucas, 2) == "🎲 2 = 2"
