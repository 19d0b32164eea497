"""Time a long campaign's export and import: python -m tests.features.archive.measure"""

import asyncio
import gc
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.features.archive import campaign
from tests.released.make import GAME_FILE
from tests.table import MONDAY_NOON, ScriptedDice
from tgbot.practice import stage as staging


@asynccontextmanager
async def timed(what):
    """A gap is the time between two turns of the loop, the local server's work included."""
    gaps, started = [0], perf_counter()

    async def watch():
        while True:
            before = perf_counter()
            await asyncio.sleep(0)
            if (gap := perf_counter() - before) > 0.001:
                gaps.append(gap)

    watching = asyncio.create_task(watch())
    yield
    watching.cancel()
    longest = ", ".join(f"{gap * 1000:.0f}" for gap in sorted(gaps, reverse=True)[:3])
    print(f"  {what:<9}{perf_counter() - started:6.2f} s   longest gaps: {longest} ms")


async def trip(scratch, entries):
    data = campaign.lengthened(GAME_FILE.read_bytes(), entries)
    print(f"{entries} entries, {len(data) / 2**20:.1f} MB")
    stage = staging.Stage(scratch / "slowdice.db", ScriptedDice(), MONDAY_NOON)
    await stage.open()
    try:
        table, files = await campaign.another_group(stage), {}
        async with timed("import"):
            await campaign.send_file(table.gm, data)
        async with timed("start"):
            await table.gm.say("/import")
            await table.gm.tap("Start it here")
        for form in ("json", "html", "md"):
            async with timed(form):
                files[form] = await campaign.export(table.gm.private, form)
        assert campaign.but_for_time(files["json"]) == campaign.but_for_time(data)
        await campaign.send_file(table.gm, data)
        async with timed("discard"):
            await table.gm.private.tap("Discard it")
    finally:
        await stage.close()


if __name__ == "__main__":
    staging.PATIENCE = 300
    gc.freeze()  # as `slowdice run` does
    for entries in map(int, sys.argv[1:] or (5000, 20000)):
        with TemporaryDirectory() as scratch:
            asyncio.run(trip(Path(scratch), entries))
