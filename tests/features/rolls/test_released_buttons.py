"""The Roll buttons that 0.1.0 left in a chat outlast a redraw, but not a change of the stakes."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.released.make import HERE
from tests.table import Table, button
from tgbot.practice.server.messages import Message

RELEASE = HERE / "0.1.0"


@pytest.fixture
async def table(stage, tmp_path):
    table = Table(stage)
    await table.add_bot()
    await stage.stop_bot()
    table.group.timeline.clear()
    for was in json.loads((RELEASE / "chat.json").read_bytes())["messages"]:
        sender = stage.server.bot if was["from_bot"] else table.gm.user
        table.group._last_id = was["id"] - 1
        table.group.post(Message(sender, was["text"], markup=was["markup"]))
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database:
        database.executescript((RELEASE / "database.sql").read_text("utf-8") + "DELETE FROM seen")
    return table


@pytest.mark.parametrize(
    ("who", "words"),
    [("lucas", "Reach the stairs"), ("minerva", "Talk the clerk"), ("greg", "Crack the relay")],
)
async def test_a_harmless_redraw_leaves_the_button_working(table, who, words):
    card = table.card(words)
    released = button(card, "Roll")["callback_data"]
    await table.stage.start_bot()
    await table.gm.say("/sheet @lucas item: Rope")
    table.dice.free = True
    assert "🎲" in await getattr(table, who).press(card, released)


async def test_a_first_move_that_changes_the_stakes_outdates_it(table):
    card = table.card("Reach the stairs")
    released = button(card, "Roll")["callback_data"]
    await table.stage.start_bot()
    await table.gm.tap("More", on=card)
    for label in ("Edit stakes", "Limited"):
        await table.gm.tap(label)
    assert "The stakes have changed" in await table.lucas.press(card, released)
