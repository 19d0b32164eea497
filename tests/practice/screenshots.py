"""Remakes the README's picture from the practice table: python -m tests.practice.screenshots"""

import asyncio
import io
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from PIL import Image

from tests.practice.browser import phone
from tests.table import Person, ScriptedDice
from tgbot.practice.routes import Site
from tgbot.practice.server.http import serve


@asynccontextmanager
async def heist():
    """The page on the heist, with its people, and dice that can be lined up."""
    with tempfile.TemporaryDirectory() as folder:
        table = Site(Path(folder))
        await table.open()
        rehearsal, stage = table.rehearsal, table.rehearsal.stage
        await stage.stop_bot()
        stage.dice = ScriptedDice()
        stage.dice.free = True
        await stage.start_bot()
        room = SimpleNamespace(server=stage.server, settle=stage.settle)
        people = {
            name: Person(room, user, rehearsal.group) for name, user in rehearsal.people.items()
        }
        runner = await serve(table.app(), 0)
        async with phone(f"http://127.0.0.1:{runner.addresses[0][1]}/", scale=2) as page:
            yield page, stage, people
        await runner.cleanup()
        await table.close()


def side_by_side(pictures, gap=24):
    width = sum(picture.width + gap for picture in pictures) - gap
    sheet = Image.new("RGB", (width, max(picture.height for picture in pictures)), "white")
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + gap
    return sheet


async def shot(
    page,
):
    await page.wait_for_timeout(350)
    return Image.open(io.BytesIO(await page.screenshot()))


async def for_the_readme():
    async with heist() as (page, stage, people):
        pictures = [await shot(page)]
        stage.dice.next(2, 6, 1, 4)
        for labels in (["Roll"], ["Take the key", "Get cut"]):
            for label in labels:
                await people["lucas"].tap(label)
            pictures.append(await shot(page))
    side_by_side(pictures).quantize(256).save("docs/a-roll.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(for_the_readme())
