"""Hostile game files, sent to a bot under a memory cap while another table taps.

Run it with: python -m tests.bench.hostile [NAME OF A FILE TO LEAVE OUT]...
"""

import asyncio
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import games
from tests.bench.bots import Slowdice
from tests.features.archive.hostile import HOSTILE, LARGEST
from tests.released.make import HERE
from tests.table import Table

LONGEST_TAP, MOST_MEMORY = 0.1, 250  # seconds, and MB resident
CAP = 400 * 2**20  # on the data segment, which also counts what is reserved but never touched


async def main(folder, files):
    sample, passed = (HERE / "0.1.0" / "game.json").read_bytes(), True
    async with Slowdice(folder, "hostile") as bot:
        resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        onlooker = await games.Onlooker(await Table(bot).start()).sit_down()
        sender = Table(bot).gm.private
        print(f"{'File':<28}{'MB':>6}{'Answer':>9}{'Worst tap':>11}{'Peak':>8}")
        for name, (make, cause) in files.items():
            data = await asyncio.to_thread(make, sample)
            began = time.time()
            sender.chat.say(sender.user, "", document=("game.json", data))
            worst = max(await onlooker.tap_through(began + 0.2))
            await bot.settle()
            took, peak = time.time() - began, bot.peak_memory()
            good = cause in sender.last.text and worst <= LONGEST_TAP and peak <= MOST_MEMORY
            passed &= good
            figures = f"{len(data) / 2**20:6.1f}{took:7.1f} s{worst * 1000:8.0f} ms{peak:5.0f} MB"
            print(f"{name:<28}{figures}", "" if good else f" MISSED: {sender.last.text[:80]!r}")
    return passed


if __name__ == "__main__":
    games.PATIENCE = 600  # storing the longest journal takes a while
    files = {name: each for name, each in (HOSTILE | LARGEST).items() if name not in sys.argv[1:]}
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch), files)))
