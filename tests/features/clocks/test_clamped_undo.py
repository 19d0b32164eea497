import random

import pytest

from core.effects import NoteChange, Tick
from core.engine.changes import undo
from core.sheets import Note
from tests.features.clocks.test_journal import opened


def result(game, effect):
    game.apply(effect)
    return game.journal.record("result")


def take_back(game, entry):
    undo(game, [entry])
    game.journal.record("undo")
    game.uow.session.save()


async def test_undoing_the_first_of_two_rolls_that_filled_a_clock(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/clock Vault 4")
    for _ in range(2):
        await table.gm.say("/action @lucas Assault\n+ Drill (great, clock: Vault)\n- Slip")
        table.dice.next(6, 1, 5)
        await table.lucas.tap("Roll 3d")
        await table.lucas.tap("A")
    assert "Vault 4/4" in table.board.text
    await table.gm.say("/undo")
    await table.gm.tap("Another move…")
    await table.gm.press(table.last, table.last.buttons[1]["callback_data"])
    await table.gm.tap("Undo it")
    assert "Vault 3/4" in table.board.text


async def test_a_clock_stands_as_if_the_undone_ticks_had_never_been(table):
    game, chance = opened(table.gm), random.Random(4)
    for _ in range(40):
        clock = game.clocks.all[game.clocks.start("Vault", chance.randint(2, 8))]
        standing = []
        for _ in range(14):
            if standing and chance.random() < 0.4:
                take_back(game, standing.pop(chance.randrange(len(standing)))[0])
            else:
                by = chance.choice([-3, -1, 1, 2, 3, 3])
                standing.append((result(game, Tick(clock.number, by)), by))
            expected = 0
            for _entry, by in standing:
                expected = max(0, min(expected + by, clock.size))
            assert clock.filled == expected


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_an_asset_lost_twice_comes_back_only_when_both_are_undone(table, order):
    game, deck = opened(table.lucas), Note("asset", "Deck")
    seat = game.actor.seat
    result(game, NoteChange(seat.number, deck))
    losses = [result(game, NoteChange(seat.number, deck, erase=True)) for _ in range(2)]
    for which, left in zip(order, ([], [deck]), strict=True):
        take_back(game, losses[which])
        assert seat.sheet.notes == left
