import random

import pytest

from core.store.models import Clock, Seat
from tests.table import KNIFE, button


@pytest.fixture(autouse=True)
async def ready(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/clock Alarm 8 every 12h")


async def knife(table, call=KNIFE):
    await table.gm.say(call)
    table.dice.next(3, 1, 5)
    await table.lucas.tap("Roll")
    await table.lucas.tap("A ·")


async def undo(table):
    await table.gm.say("/undo")
    return await table.gm.tap("Undo it")


async def test_undo_reverses_the_result_and_keeps_the_dice_and_timed_ticks(table):
    await knife(table, KNIFE.replace("hand)", "hand, clock: Alarm)"))
    await table.skip(hours=12.1)
    await table.gm.say("/undo")
    assert "Reverses: Alarm +2" in table.last.text
    await table.gm.tap("Undo it")
    assert "took back the result" in table.text
    assert "Alarm 1/8" in table.board.text
    assert "🎲 3 1 5" in table.last.text
    assert "cut hand" not in await table.lucas.sheet()
    await table.gm.tap("More", on=table.with_button("Other…"))
    await table.gm.tap("Roll afresh")
    assert "for a fresh roll" in table.text
    assert button(table.last, "Roll 3d")


async def test_an_earlier_move_is_picked_and_later_ones_stay(table):
    await table.gm.say("/clock Alarm +2")
    await table.minerva.say("/sheet stress 3")
    await table.gm.say("/undo")
    for label in ("Another move", "Alarm +2", "Undo it"):
        await table.gm.tap(label)
    assert "Alarm 0/8" in table.board.text
    assert "Stress: 3" in await table.minerva.sheet()


@pytest.mark.parametrize(
    ("first", "later", "why"),
    [
        (
            "/sheet Lucas tokens +1",
            "/sheet Lucas tokens -1",
            "spent the tokens since. See “Lucas: tokens -1",
        ),
        ("/clock Alarm +1 (repeats)", "/clock Alarm +9", "Alarm has come round since"),
    ],
)
async def test_a_move_that_a_later_one_depends_on_is_refused(table, first, later, why):
    await table.gm.say(first)
    await table.gm.say(later)
    await table.gm.say("/undo")
    for label in ("Another move", "+1"):
        await table.gm.tap(label, on=table.last)
    assert why in await table.gm.tap("Undo it")


async def test_a_player_takes_back_an_assignment_until_someone_else_acts(table):
    await knife(table)
    await table.lucas.tap("More")
    await table.lucas.tap("Take it back")
    await table.lucas.tap("B ·")
    assert "harm 1: cut hand" in table.last.text
    await table.gm.tap("Narrated")
    await table.lucas.say("/undo")
    assert "only the GM" in table.last.text


def everything():
    clocks = [(clock.filled, clock.laps) for clock in Clock.select()]
    return [seat.sheet for seat in Seat.select()], clocks


async def any_move(table, chance):
    n, name = chance.randint(0, 4), chance.choice(["rope", "ankle"])
    clock = chance.choice(["Alarm", "Patrol", "Fuse"])
    typed = [
        f"/clock {clock} {chance.randint(-9, 9):+}",
        f"/sheet Lucas Sneak {n}, item: {name}",
        f"/sheet Lucas harm {n or 1}: {name}, stress {n}",
        f"/sheet Lucas remove {chance.choice([name, 'stress'])}",
        f"/sheet Lucas help dice +{n}, tokens {n}",
    ]
    if chance.random() < 0.7:
        await table.gm.say(chance.choice(typed))
        return
    stakes = f"+ Win (great, clock: {clock})\n- Lose (harm {n or 1}: {name}, clock: Patrol)"
    await table.gm.say(f"/action @lucas Assault\n{stakes}")
    table.dice.next(*(chance.randint(1, 6) for _ in range(3)))
    await table.lucas.tap("Roll 3d")
    await table.lucas.tap("A ·")


@pytest.mark.parametrize("seed", range(3))
async def test_any_move_followed_by_its_undo_changes_nothing(table, seed):
    chance = random.Random(seed)
    await table.gm.say("/clock Patrol 3 (repeats)")
    await table.gm.say("/clock Fuse 4 (down)")
    undone = 0
    for _ in range(15):
        await any_move(table, chance)
        before = everything()
        await any_move(table, chance)
        if everything() != before:
            await undo(table)
            undone += 1
        assert everything() == before
    assert undone > 5
