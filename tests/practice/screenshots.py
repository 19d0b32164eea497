"""Pictures of the cards at 360 px, taken from the practice table.

python -m tests.practice.screenshots          remakes the README's, in docs/
python -m tests.practice.screenshots FOLDER   makes contact sheets of every kind of card
"""

import asyncio
import io
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from PIL import Image

from tests.practice.browser import become, phone
from tests.table import Person, ScriptedDice
from tgbot.practice.routes import Site
from tgbot.practice.server.http import serve

# Who (with a dot for their private chat), then what they type, `>` tap or `<` answer.
TOUR = """
lucas >More | lucas >Close | lucas >Change action | lucas >Sneak | lucas >Roll if approved
mara >More | mara >Edit stakes | mara >Get cut | mara >Done | mara >Approve | lucas >Other
lucas >Start over | lucas >A · | theo >Act | theo <I pick the strongroom lock | theo >Tinker
mara /action | mara >Moth | mara >Grasp | mara /action @theo Sneek Slip by\\n- Seen (clock: Alram)
nadia >Ask GM | nadia <Is there a back door? | mara /scene | mara /next The lamp goes out.
mara /clock | mara /clock Tide 8 daily at 9am | mara >More | mara /clock Tide 3 | theo /clocks
mara /clock Alarm +6 | lucas /sheet | lucas >Ratings | lucas /sheet rope | mara /sheet
theo /vote Which way out? the roof, the river | theo /roll 4d6kh3+2 strength | theo /roll
theo /status | theo /help | theo >Playing | mara /settings | mara >Nudges | mara /gm | mara /undo
mara /check @nadia Diplomacy Talk him down | mara >8 | nadia >d8 | nadia >Advantage | nadia >Roll if
mara >Approve | mara /sheet Moth help dice 1 | mara /check @nadia @lucas Diplomacy 12
mara /check @nadia Diplomacy 8 | nadia >Roll d8 | mara /check @nadia Diplomacy vs Clerk d6
mara /encounter @theo Exploit Crack the relay (risk high) | theo >2 | theo >1 asset | theo >Roll 3d
mara /organize @theo Security Hold the pier | mara /downtime @theo | mara /export | mara /endgame
lucas. /todo | lucas. /recap | lucas. /me | lucas. >Time zone | lucas. >Back | lucas. >Standing
lucas. /away | lucas. /lines | mara. /scene The quay at dawn. | mara. /whisper Wick He knows.
mara. /roll d20 | mara. +25 | mara. +49 | nadia /x
"""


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
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index * (picture.width + gap), 0))
    return sheet


async def shot(page, what=None):
    await page.wait_for_timeout(350)
    return Image.open(io.BytesIO(await (what or page).screenshot()))


async def for_the_readme():
    async with heist() as (page, stage, people):
        pictures = [await shot(page)]
        stage.dice.next(2, 5, 1, 3)
        for label in ("Roll", "A ·"):
            await people["lucas"].tap(label)
            pictures.append(await shot(page))
    side_by_side(pictures).quantize(256).save("docs/a-roll.png", optimize=True)


async def contact_sheets(folder):
    columns = [[]]
    async with heist() as (page, stage, people):
        stage.dice.next(2, 5, 1, 3, 6, 3, 5, 4, 4, 2)
        for step in TOUR.strip().replace("\n", " | ").split(" | "):
            who, act = step.replace("\\n", "\n").split(" ", 1)
            person = people[who.rstrip(".")]
            person = person.private if who.endswith(".") else person
            await become(page, person.user.name)
            if who.endswith("."):
                await page.locator("#other").click()
            began = stage.now()
            if act[0] == "+":
                await stage.skip(3600 * int(act))
            else:
                await {">": person.tap, "<": person.answer}.get(act[0], person.say)(
                    act.lstrip("><")
                )
            newest = max(person.messages, key=lambda message: message.edited_at or message.at)
            card = person.last if person.last.at > began else newest
            picture = await shot(page, page.locator(f"#message-{card.id}"))
            if sum(each.height for each in columns[-1]) + picture.height > 2500:
                columns.append([])
            columns[-1].append(picture)
    strips = []
    for column in columns:
        strips.append(strip := Image.new("RGB", (720, 2700), "white"))
        top = 0
        for picture in column:
            strip.paste(picture, (0, top))
            top += picture.height + 16
    for first in range(0, len(strips), 5):
        side_by_side(strips[first : first + 5]).reduce(2).save(
            folder / f"cards-{first // 5 + 1}.png"
        )


if __name__ == "__main__":
    asyncio.run(contact_sheets(Path(sys.argv[1])) if sys.argv[1:] else for_the_readme())
