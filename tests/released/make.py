"""Save this release's samples, which every later one must open: python -m tests.released.make"""

import asyncio
import gzip
import json
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.features.archive import campaign
from tests.table import MONDAY_NOON, ScriptedDice, Table
from tgbot.practice.stage import Stage

HERE = Path(__file__).parent
VERSION = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
GAME_FILE = HERE / VERSION / "game.json"
RELEASES = sorted(path.parent for path in HERE.glob("*/game.json"))


async def play_what_0_2_added(table):
    await table.gm.say("/npc Odalys: the harbour master")
    await table.gm.private.say("/note Informer: Odalys sells the tide tables")
    await table.gm.say("/as Odalys: You are late.")
    await table.lucas.say("/macro axe 2d6+1")
    await table.lucas.say("/sheet party item: Skiff")
    await table.gm.say("/fight Docker x2 hp 15 d6")
    await table.gm.say("/call @lucas d20 vs 12 Slip the chain")


async def make(scratch, folder):
    stage = Stage(scratch / "slowdice.db", ScriptedDice(), MONDAY_NOON)
    await stage.open()
    try:
        table = await Table(stage).start()
        await campaign.play(table)
        await play_what_0_2_added(table)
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
    folder.mkdir(exist_ok=True)
    (folder / "game.json").write_bytes(game)
    # Whole, since the search index can't be dumped as SQL.
    (folder / "database.gz").write_bytes(gzip.compress(stage.db_path.read_bytes(), mtime=0))
    (folder / "chat.json").write_text(json.dumps(chat, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch), GAME_FILE.parent))
    print(f"Wrote {GAME_FILE.parent}")
