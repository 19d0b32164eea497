"""What each release left behind still opens, and its buttons still work."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.features.archive import campaign
from tests.released.make import RELEASES
from tests.table import Table
from tgbot.practice.server.messages import Message

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


async def play_on(table, release):
    await campaign.finish_the_rolls(table)
    assert "cut hand" in await table.lucas.sheet()
    await table.lucas.say("/find chute")
    assert "I go up the coal chute" in table.lucas.last.text
    if release.name == "0.1.0":
        return
    table.dice.next(12, 3, 4)
    await table.lucas.tap("Roll", on=table.card("Slip the chain"))
    assert "Success" in table.card("Slip the chain").text
    await table.lucas.say("/r axe")
    assert "= 8" in table.last.text
    await table.lucas.say("/sheet party")
    assert "Skiff" in table.lucas.last.text
    await table.lucas.say("/find Odalys")
    assert "harbour master" in table.lucas.last.text and "tide" not in table.lucas.last.text
    await table.gm.private.say("/find tide")
    assert "Informer" in table.gm.private.last.text
    await table.lucas.say("I swing.", reply_to=table.card("Docker 2"))
    assert "Posted: Lucas" in table.card("Docker 2").text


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
    if (whole := release / "database.gz").exists():
        stage.db_path.write_bytes(gzip.decompress(whole.read_bytes()))
    with closing(sqlite3.connect(stage.db_path)) as database:
        if (dump := release / "database.sql").exists():
            database.executescript(dump.read_text())
        database.executescript("DELETE FROM seen")  # this server numbers its updates afresh
    await stage.start_bot()
    await play_on(table, release)


async def test_its_game_file_is_restored_and_played_on(stage, release):
    table = await campaign.restore(stage, (release / "game.json").read_bytes())
    await campaign.claim(table)
    await play_on(table, release)
