"""However strict an import is, it never refuses a game that was really played."""

import random

import pytest

from tests.features.archive.campaign import but_for_time, export, restore

TYPED = [
    "/action @lucas Sneak\n+ Get past (clock: Alarm)\n- Be seen (harm 1: bruise)",
    "/action Greg",
    "/check @minerva Diplomacy 8",
    "/check all Research 12",
    "/encounter Greg Exploit Crack it (clock: Alarm)",
    "/downtime @lucas",
    "/scene The docks",
    "/next",
    "/vote Roof or cellar?",
    "/clock Alarm +1",
    "/clock Tide 4 every 6h repeating",
    "/sheet Lucas tokens 2, help dice 2, item: rope",
    "/fight Docker x2 hp 15 d6",
    "/as Odalys: You are late.",
    "/call @lucas d20 vs 12 Slip by",
    "/undo",
    "/settings",
    "/x",
]
UNSEATING = ("Hand", "No longer", "Export", "End", "🌐")


@pytest.mark.parametrize("seed", range(2))
async def test_a_game_played_at_random_makes_the_trip(table, stage, seed):
    chance, people = random.Random(seed), table.people[:4]
    table.dice.roll = lambda sides: chance.randint(1, sides)
    await table.gm.say("/clock Alarm 6")
    for _ in range(15):
        await table.gm.say(chance.choice(TYPED))
        for _ in range(6):
            cards = [m for m in table.messages if m.buttons][-4:]
            card = chance.choice(cards)
            key = chance.choice(card.buttons)
            if "callback_data" in key and not key["text"].startswith(UNSEATING):
                owner = [p for p in people if p.user == card.only_for]
                named = [p for p in people if p.id in card.mentions]
                who = chance.choice(owner or named or [table.gm])
                await who.press(card, key["callback_data"])
        await table.skip(hours=chance.choice([0, 0, 9]))
    first = await export(table.gm.private)
    there = await restore(stage, first)
    assert but_for_time(await export(there.gm.private)) == but_for_time(first)
