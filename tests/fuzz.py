"""Every command's reader, given jumbles of the words and signs that any of them knows.

The suite sends a few hundred. For more, with the slowest: python -m tests.fuzz SEEDS COMMANDS
"""

import asyncio
import logging
import random
import sys
import tempfile
import time
from pathlib import Path

from core.app.features import REGISTRY
from core.dice import Dice
from tests.table import MONDAY_NOON, Table, malformed
from tgbot.practice.stage import Stage

WORDY = "action check encounter organize downtime clock sheet vote roll away me scene whisper"
WORDY += " call fight note npc as find give macro next pause"
COMMANDS = [*REGISTRY.commands, *WORDY.split() * 3]
PIECES = """
    @lucas|@minerva|@all|everyone|Greg|Assault|Diplomacy|Exploit|Security|Alarm|Enclave|GM|
    +|-|=|(|)|[|]|,|;|:|.|?|"|/|#|!|%|\\|<b>|🎲|٣|²|İ|—|\n|\n+|\n-|0|1|2|8|12|999|9999999999|
    3/8|d|d6|2d6|1d|kh1|adv|advantage|disadvantge|secret|known|vs|dc|need|sum|contest|easy|roll|
    harm|level|clock|auto|optional|forced|great|partial|risk|high|assets|edge|consequence|project|
    item|heal|remove|add|counter|name|stress|help dice|tokens|tick|pause|delete|down|repeats|
    from party|description:|[[|]]|[[d6]]|x2|hp 15|armour|under|7/10|Stealth|6x|t8|*|
    every|daily|at|12h|9am|21.30|until|friday|weekend|back|March|quiet|UTC|Berlin|or|and|with|the
"""
WORDS = [piece.removeprefix("\n    ") for piece in PIECES.rstrip().split("|")]


def jumble(chance):
    pieces = chance.choices(WORDS, k=chance.randint(1, 10))
    words = "".join(piece + " " * (chance.random() < 0.75) for piece in pieces)
    # A long run of one pattern is what makes a careless expression slow.
    return (words * chance.choice([1] * 12 + [8, 30, 4000]))[:2000]


async def fuzz(table, seed, count):
    """Returns each command with the seconds that it took."""
    chance, took = random.Random(seed), []
    await table.gm.say("/clock Alarm 6")
    for _ in range(count):
        person = chance.choice([table.gm, table.gm, table.gm.private, table.lucas])
        typed = f"/{chance.choice(COMMANDS)} {'@lucas ' * chance.randint(0, 1)}"
        typed, began = typed + jumble(chance), time.perf_counter()
        await person.say(typed)
        took.append((time.perf_counter() - began, typed))
    return took


async def main(seeds, count):
    logging.basicConfig(level=logging.ERROR)
    for seed in range(100, 100 + seeds):
        with tempfile.TemporaryDirectory() as folder:
            stage = Stage(Path(folder) / "fuzz.db", Dice(), MONDAY_NOON)
            await stage.open()
            try:
                seconds, typed = max(await fuzz(await Table(stage).start(), seed, count))
            finally:
                await stage.close()
            print(f"seed {seed}: malformed: {malformed(stage.server)}")
            print(f"  slowest, {seconds * 1000:.0f} ms: {typed[:70]!r}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
