"""Leaving a check never improves its result."""

import pytest

from tests.systems.checks.play import roll


async def backs_out(table):
    await table.greg.tap("More")
    await table.greg.tap("Back out")


async def is_skipped(table):
    await table.gm.tap("More")
    await table.gm.tap("Skip Greg")


async def leaves_the_game(table):
    await table.greg.say("/leave")


WAYS = pytest.mark.parametrize("leave", [backs_out, is_skipped, leaves_the_game])


@WAYS
@pytest.mark.parametrize("kind", ["need 2", "half"])
async def test_whoever_leaves_a_group_has_not_passed(table, leave, kind):
    await table.gm.say(f"/check @all Diplomacy 4 {kind}")
    await roll(table.lucas, 5)
    await roll(table.minerva, 1)
    await leave(table)
    assert "Failure for the group: 1 of 3 passed" in table.card("Not rolling: Greg").text


@WAYS
async def test_a_penalty_stays_in_a_sum(table, leave):
    await table.gm.say("/check @all Diplomacy 4 sum -3")
    await roll(table.lucas, 5)
    await roll(table.minerva, 5)
    await leave(table)
    assert "Together: 1\n❌ Failure by 3" in table.card("Not rolling: Greg").text


@pytest.mark.parametrize("leave", [is_skipped, leaves_the_game])
async def test_leaving_a_contest_after_the_other_has_rolled_forfeits_it(table, leave):
    await table.gm.say("/check Greg Diplomacy vs Lucas")
    await roll(table.lucas, 5)
    await leave(table)
    assert "Lucas wins unopposed" in table.card("Not rolling: Greg").text


async def test_undo_brings_back_whoever_closed_it_by_leaving(table):
    await table.gm.say("/check Greg Diplomacy vs Lucas")
    await roll(table.lucas, 3)
    await is_skipped(table)
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")
    await roll(table.greg, 3)
    assert "Lucas wins on a tie" in table.last.text
