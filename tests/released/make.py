"""Save this release's samples, which every later one must open: python -m tests.released.make"""

import asyncio
import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.features.archive import campaign
from tests.table import MONDAY_NOON, ScriptedDice, Table
from tgbot.practice.stage import Stage

HERE = Path(__file__).parent
VERSION = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"][
    "version"
]
GAME_FILE = HERE / VERSION / "game.json"


async def make(scratch, folder):
    stage = Stage(scratch / "slowdice.db", ScriptedDice(), MONDAY_NOON)
    await stage.open()
    try:
        table = await Table(stage).start()
        await campaign.play(table)
        game = await campaign.export(table.gm.private)
    finally:
        await stage.close()
    chat = {
        "group": table.group.id,
        "people": [person.id for person in table.people],
        "messages": [
            {"from_bot": m.from_bot, "id": m.id, "text": m.text, "markup": m.markup}
            for m in table.group.messages
        ],
    }
    with closing(sqlite3.connect(stage.db_path)) as database:
        dump = "\n".join(database.iterdump())
    folder.mkdir(exist_ok=True)
    (folder / "game.json").write_bytes(game)
    (folder / "database.sql").write_text(dump + "\n", "utf-8")
    (folder / "chat.json").write_text(json.dumps(chat, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch), GAME_FILE.parent))
    print(f"Wrote {GAME_FILE.parent}")
