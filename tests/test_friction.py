"""Each row of docs/friction.md is played as it is written, and costs what it says."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from core.store.models import PromptRow
from tests.table import Table, with_ephemerals

pytestmark = with_ephemerals

PAGE = Path(__file__).parents[1] / "docs" / "friction.md"
MOVE = re.compile(r"(\w+) (?:(privately|replies) )?(?:`(.+)`|\*\*(.+)\*\*)")
RATINGS = "Assault 1, Sneak 2, Diplomacy d6, Exploit 2, Compile 2, Security 2"
SYSTEMS = {"Free dice": "outcomes", "Fights": "checks", "Any game": "any"}


def sections():
    for section in PAGE.read_text("utf-8").split("\n## ")[1:]:
        heading, *lines = section.splitlines()
        if heading not in ("The group", "Method"):
            rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("|")][2:]
            system = SYSTEMS.get(heading, heading.lower())
            yield pytest.param(system, heading, rows, id=heading)


def spent(calls):
    """Those that count against a group's flood limit."""
    public = (c for c in calls if "ephemeral" not in f"{c.method} {list(c.params)}".lower())
    return [call for call in public if call.method.startswith(("send", "edit"))]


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
    return [len(movers) - taps, taps, hand_overs, len(spent(table.calls_since(mark)))]


@pytest.mark.parametrize(("system", "heading", "rows"), list(sections()))
async def test_each_roll_costs_what_the_page_says(table, heading, rows):
    await table.lucas.say(f"/sheet {RATINGS}")
    await table.minerva.say("/sheet Diplomacy d8")
    if heading == "Fights":
        await table.lucas.say("/sheet Containment d12")
        await table.gm.say("/fight @lucas Docker hp 15 d6, Bouncer hp 20 d8")
    assert rows
    for name, *counts, moves, dice in rows:
        if name == "Late help":
            await table.minerva.say("/sheet help dice 1")
        table.dice.next(*map(int, dice.split()))

        assert await cost(table, moves) == list(map(int, counts)), name

        rolls = PromptRow.select().where(PromptRow.kind != "fight")
        waits = {wait.what for row in rolls for wait in row.waits.values()}
        assert "🎲" in table.last.text and waits <= {"narrate"}, f"{name} isn't finished"
        assert not table.dice.faces, name


@pytest.mark.parametrize("rate_limit", [True])
async def test_a_round_costs_at_most_22_calls(table):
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
    calls = spent(call for call in table.server.calls[mark:] if call.chat_id == table.group.id)
    assert len(calls) <= 22
    assert f"**{len(calls)} calls**" in PAGE.read_text("utf-8")


@pytest.mark.parametrize(("admin", "most"), [(True, 35), (False, 45)])
async def test_sixteen_rounds_read_as_a_story(stage, admin, most):
    table = await Table(stage).start(admin=admin)
    gm, lucas = table.gm, table.lucas
    await lucas.say("/sheet Assault 1")
    setting_up = len(table.bystander.seen)
    story = [await gm.say("/scene The docks")]
    for number in range(16):
        for player in table.players:
            await table.skip(hours=1)
            story.append(await player.say("I wait.", reply_to=table.card("🎬")))
        table.dice.next(3, 1, 5)
        await gm.say("/action @lucas Assault + Take the knife - Get cut")
        await lucas.tap("Roll")
        await lucas.tap("A ·")
        story.append(result := table.card("🎲"))
        story.append(await gm.say("The knife is yours.", reply_to=result))
        story.append(await gm.say("/next The tide turns."))
        other = [message for message in table.bystander.seen[setting_up:] if message not in story]
        assert not admin or len(other) <= number + 2
    share = round(
        100 * len([m for m in table.bystander.seen if m not in story]) / len(table.bystander.seen)
    )
    assert share <= most
    assert f"**{share}%**" in PAGE.read_text("utf-8")
    assert not [message for message in story if message.deleted]


async def test_the_knife_roll_is_called_in_five_taps_two_replies_and_one_message(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/scene The docks")
    before = table.bystander.seen
    moves = (
        "GM **Call a roll** → GM **Lucas** → GM **Assault** → GM replies `Take the knife` → "
        "GM replies `Get cut` → GM **Harm 2** → GM **Call the roll**"
    )
    assert await cost(table, moves) == [2, 5, 0, 1]
    (card,) = [message for message in table.bystander.seen if message not in before]
    assert "harm 2" in card.text.lower()
