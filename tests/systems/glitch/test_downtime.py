"""Recovery, and downtime for everyone, through the real bot."""

import pytest

from tests.features.rolls.test_consent import taps

REST = "/downtime @lucas Exploit"


@pytest.mark.parametrize(("face", "left"), [(2, 3), (4, 2), (6, 1)])
async def test_each_point_of_progress_lowers_a_severity_by_one(table, roll, face, left):
    await table.lucas.say("/sheet consequence 3: Injury")
    await roll(face, 1, call=f"{REST} Recover from my injury")
    assert f"Consequences: Injury (severity {left})\n" in await table.lucas.sheet()


async def test_at_nothing_it_is_gone_and_the_rest_goes_to_the_project(table):
    await table.lucas.say("/sheet consequence 1: Fatigue")
    await table.gm.say("/clock Still 4")
    await table.gm.say(f"{REST} (project: Still)")
    table.dice.next(6, 6)
    await taps(table.lucas, "Heal: Fatigue", "Roll 2d")
    assert "Still +2" in table.last.text
    assert "Fatigue" not in await table.lucas.sheet()


async def test_only_downtime_heals(table):
    await table.lucas.say("/sheet consequence 1: Fatigue")
    await table.gm.say("/encounter @lucas Exploit (recover: Fatigue)")
    assert "Only downtime heals" in table.gm.last.text


async def test_in_downtime_for_everyone_each_picks_a_function_and_a_project(table):
    await table.gm.say("/downtime @all")
    card = table.card("Lucas · Downtime")
    assert table.card("Minerva · Downtime").rang == [table.minerva.id]
    for label in ("Compile", "Project…"):
        await table.lucas.tap(label, on=card)
    await table.lucas.tap("New clock…")
    await table.lucas.answer("Still")
    table.dice.next(6, 1, 2)
    await taps(table.lucas, "New: 4", "Roll 3d")
    assert "Still +2, now 2/4" in table.last.text
