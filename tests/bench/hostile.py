"""Hostile game files, and a book full of pictures, under a memory cap while another table taps.

Run it with: python -m tests.bench.hostile [NAME OF A FILE TO LEAVE OUT]...
"""

import asyncio
import resource
import sys
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.bench import games
from tests.bench.bots import Slowdice
from tests.features.archive.hostile import HOSTILE, LARGEST
from tests.released.make import HERE
from tests.table import Table

LONGEST_TAP, MOST_MEMORY = 0.1, 250  # seconds, and MB resident
PICTURES = 100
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
            passed &= _report(bot, name, data, began, worst, cause in sender.last.text)
        passed &= await _illustrated_book(bot, onlooker)
    return passed


async def _illustrated_book(bot, onlooker):
    """Far more pictures than fit, each as large as Telegram's and hard to compress."""
    table, photo = await Table(bot).start(), await asyncio.to_thread(_photo)
    await table.gm.say("/scene The gallery")
    for _ in range(PICTURES):
        table.group.say(table.lucas.user, "", photo=photo)
    await bot.settle()
    began = time.time()
    table.group.say(table.gm.user, "/export html")
    worst = max(await onlooker.tap_through(began + 0.2))
    await bot.settle()
    book = next(each.file.data for each in table.messages if each.file)
    whole = book.count(b'class="plate"') == PICTURES
    return _report(bot, f"a book of {PICTURES} pictures", book, began, worst, whole)


def _photo():
    noise = Image.effect_noise((1280, 1280), 60).resize((2560, 2560)).convert("RGB")
    noise.save(packed := BytesIO(), "JPEG", quality=60)
    return packed.getvalue()


def _report(bot, name, data, began, worst, right):
    took, peak = time.time() - began, bot.peak_memory()
    good = right and worst <= LONGEST_TAP and peak <= MOST_MEMORY
    figures = f"{len(data) / 2**20:6.1f}{took:7.1f} s{worst * 1000:8.0f} ms{peak:5.0f} MB"
    print(f"{name:<28}{figures}", "" if good else " MISSED" if right else " WRONG ANSWER")
    return good


if __name__ == "__main__":
    games.PATIENCE = 600  # storing the longest journal takes a while
    files = {name: each for name, each in (HOSTILE | LARGEST).items() if name not in sys.argv[1:]}
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch), files)))
