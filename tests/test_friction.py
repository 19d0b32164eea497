"""Each row of docs/friction.md is played as it is written, and costs what it says."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from core.store.models import PromptRow

PAGE = Path(__file__).parents[1] / "docs" / "friction.md"
MOVE = re.compile(r"(\w+) (?:(privately|replies) )?(?:`(.+)`|\*\*(.+)\*\*)")
RATINGS = "Assault 1, Sneak 2, Diplomacy d6, Exploit 2, Compile 2, Security 2"


def sections():
    for section in PAGE.read_text("utf-8").split("\n## ")[1:]:
        heading, *lines = section.splitlines()
        if heading != "Method":
            rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("|")][2:]
            system = "outcomes" if heading == "Free dice" else heading.lower()
            yield pytest.param(system, rows, id=heading)


async def cost(table, moves):
    """Typed messages, taps, hand-overs and calls to the group."""
    mark, movers, taps = table.mark(), [], 0
    for move in moves.split(" → "):
        who, how, words, label = MOVE.fullmatch(move).groups()
        person = getattr(table, who.lower())
        person = person.private if how == "privately" else person
        movers.append(who)
        if label:
            taps += 1
            await person.tap(label)
        else:
            await (person.answer if how == "replies" else person.say)(words)
    hand_overs = sum(one != other for one, other in pairwise(movers))
    return [len(movers) - taps, taps, hand_overs, len(table.calls_since(mark))]


@pytest.mark.parametrize(("system", "rows"), list(sections()))
async def test_each_roll_costs_what_the_page_says(table, rows):
    await table.lucas.say(f"/sheet {RATINGS}")
    await table.minerva.say("/sheet Diplomacy d8")
    assert rows
    for name, *counts, moves, dice in rows:
        if name == "Late help":
            await table.minerva.say("/sheet help dice 1")
        table.dice.next(*map(int, dice.split()))

        assert await cost(table, moves) == list(map(int, counts)), name

        waits = {wait.what for row in PromptRow.select() for wait in row.waits.values()}
        assert "🎲" in table.last.text and waits <= {"narrate"}, f"{name} isn't finished"
        assert not table.dice.faces, name


@pytest.mark.parametrize("rate_limit", [True])
async def test_a_round_costs_the_calls_that_the_speed_page_counts_on(table):
    async def later(move):
        await table.skip(hours=1)
        await move

    players = [*table.players, table.bystander]
    for move in (table.bystander.say("/join"), table.lucas.say("/sheet Assault 1")):
        await later(move)
    await later(table.gm.say("/scene The docks"))
    await table.skip(hours=1)
    mark = table.mark()
    await table.gm.say("/next")
    for player in players:
        await table.skip(hours=1)
        await player.say("I wait.", reply_to=table.card("🎬"))
    for _ in range(2):
        table.dice.next(3, 1, 5)
        await later(table.gm.say("/action @lucas Assault + Take the knife - Get cut"))
        for person, label in ((table.lucas, "Roll"), (table.lucas, "A ·"), (table.gm, "Narrated")):
            await later(person.tap(label))
    await table.skip(hours=1)
    calls = [call for call in table.server.calls[mark:] if call.chat_id == table.group.id]
    assert f"**{len(calls)} calls**" in PAGE.with_name("speed.md").read_text("utf-8")
