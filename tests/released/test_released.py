"""What each release left behind still opens, and its buttons still work."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.features.archive import campaign
from tests.released.make import HERE
from tests.table import Table
from tgbot.practice.server.messages import Message

pytestmark = pytest.mark.parametrize(
    "release", sorted(path.parent for path in HERE.glob("*/game.json")), ids=lambda path: path.name
)


async def test_its_database_honours_the_buttons_that_were_in_the_chat(stage, release, tmp_path):
    chat = json.loads((release / "chat.json").read_bytes())
    table = Table(stage)
    assert (table.group.id, [each.id for each in table.people]) == (chat["group"], chat["people"])
    await table.add_bot()
    await stage.stop_bot()
    table.group.timeline.clear()
    for was in chat["messages"]:
        sender = stage.server.bot if was["from_bot"] else table.gm.user
        table.group._last_id = was["id"] - 1
        table.group.post(Message(sender, was["text"], markup=was["markup"]))
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database:
        database.executescript((release / "database.sql").read_text("utf-8"))
        database.executescript("DELETE FROM seen")  # this server numbers its updates afresh
    await stage.start_bot()

    await campaign.finish_the_rolls(table)
    assert "cut hand" in await table.lucas.sheet()


async def test_its_game_file_is_restored_and_played_on(stage, release):
    table = await campaign.restore(stage, (release / "game.json").read_bytes())
    await campaign.claim(table)
    await campaign.finish_the_rolls(table)
    assert "cut hand" in await table.lucas.sheet()
