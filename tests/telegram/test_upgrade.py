"""What Telegram is told when a bot of the first release is upgraded."""

import sqlite3
from contextlib import closing

from tests.released.make import HERE
from tests.table import Table, with_ephemerals


@with_ephemerals
async def test_a_groups_own_command_menu_is_set_again(stage, tmp_path):
    table = Table(stage)
    await table.add_bot()
    await stage.stop_bot()
    stage.server.commands["", "chat", table.group.id] = [{"command": "x", "description": "Pause"}]
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database:
        database.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
    await stage.start_bot()
    hidden = {each["command"]: each["is_ephemeral"] for each in table.group.menu(table.lucas.user)}
    assert hidden["x"] and hidden["notes"] and not hidden["action"]
