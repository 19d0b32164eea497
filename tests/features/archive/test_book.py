"""The chronicle's pictures, voices and appendices."""

import json
import random
import re
import sqlite3
from base64 import b64decode
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from core.store.models import Entry
from tests.features.archive.campaign import export, restore, sealed
from tests.practice.browser import phone
from tests.released.make import HERE
from tgbot.pictures import embedding


def picture(side=300, seed=0):
    """Noise, which doesn't compress."""
    noise = random.Random(seed).randbytes(side * side)
    Image.frombytes("L", (side, side), noise).save(packed := BytesIO(), "PNG")
    return packed.getvalue()


def embedded(page):
    found = re.findall(rb'src="data:image/jpeg;base64,([^"]+)"', page)
    return [Image.open(BytesIO(b64decode(each))) for each in found]


async def post(person, words="", **how):
    await person.say(words, reply_to=person.table.card("🎬"), **how)


async def test_pictures_are_scaled_and_one_that_is_lost_is_named(table):
    await table.gm.say("/scene The docks")
    await post(table.lucas, photo=picture(1500))
    await post(table.minerva, document=("map.png", picture()))
    await post(table.greg, document=("torn.png", b"no picture"))
    page = await export(table.lucas, "html")
    assert [each.size for each in embedded(page)] == [(1280, 1280), (300, 300)]
    assert b"torn.png</a>" in page

    table.server.fail("getFile", 400, "wrong file_id or the file is temporarily unavailable")
    page = await export(table.lucas, "html")
    assert len(embedded(page)) == 1
    assert "🖼 Picture</a>" in page.decode()


@pytest.mark.parametrize(("room", "shown"), [(150_000, 6), (30_000, 2)])
async def test_pictures_share_the_room_that_there_is(table, monkeypatch, room, shown):
    monkeypatch.setattr(embedding, "ROOM", room)
    await table.gm.say("/scene The docks")
    for seed in range(6):
        await post(table.lucas, photo=picture(400, seed))
    page = await export(table.lucas, "html")
    assert room / 2 < len(page) <= room
    assert len(embedded(page)) >= shown
    assert len(embedded(page)) + page.decode().count("🖼 Picture</a>") == 6


async def test_a_spoiler_picture_is_covered_and_never_the_cover(table, tmp_path):
    await table.gm.say("/scene The vault", photo=picture(), spoiler=True)
    await post(table.lucas, photo=picture(seed=1))
    (file := tmp_path / "story.html").write_bytes(await export(table.lucas, "html"))
    async with phone(file.as_uri()) as page:
        assert await page.locator("img:visible").count() == 1
        await page.get_by_text("Spoiler").click()
        assert await page.locator("img:visible").count() == 2
        assert await page.locator("img").last.evaluate("each => each.naturalWidth") == 300


async def test_bookkeeping_stays_out_of_the_story(stage, sample, table):
    await table.lucas.say("/leave")
    old = await restore(stage, sample)
    for story in (await export(table.gm, "md"), await export(old.gm, "md")):
        assert not re.search(rb"joined|/join|left the game", story)
    assert b"Assault 1" not in story.partition(b"## Characters")[0]
    assert b"Alarm +2" in story


async def test_each_post_keeps_its_voice_and_a_kept_character_its_place(table):
    gm, lucas = table.gm, table.lucas
    await lucas.say("/join Wick")
    await gm.say("/scene The docks")
    await post(gm, "Fog rolls in.")
    await post(lucas, "I wait.")
    await gm.say("/gm @lucas")
    for label in ("Hand the game over", "Hand over, stay as a player"):
        await gm.tap(label)
    await gm.say("/join Marlowe")
    await lucas.say("/gm @lucas")
    await lucas.tap("No longer a player")
    await post(lucas, "A bell rings.")
    await post(gm, "I run.")
    story = (await export(gm, "md")).decode()
    assert re.findall(r"^\*\*(\w+)\*\*\n\n(\w+ \w+)", story, re.M) == [
        ("GM", "Fog rolls"),
        ("Wick", "I wait"),
        ("GM", "A bell"),
        ("Marlowe", "I run"),
    ]
    assert "### Wick" in story


# Seat 1 founded the released game, and 4 and 5 are Lucas and Minerva. A post's text is its voice.
OLD_JOURNAL = [
    (1, "post", ""),
    (4, "post", "Lucas"),
    (4, "table", "Lucas is now called Wick."),
    (1, "table", "Wick now runs the game."),
    (1, "table", "Greta joined."),
    (4, "post", ""),
    (1, "post", "Greta"),
    (4, "table", "Minerva is now a co-GM."),
    (5, "post", ""),
    (4, "table", "Minerva is no longer a GM."),
    (5, "post", "Minerva"),
]
VOICES = ["Lucas", *(words for _seat, kind, words in OLD_JOURNAL if kind == "post")]


def speakers():
    return [each.speaker for each in Entry.select().where(Entry.kind == "post").order_by(Entry.id)]


async def test_a_version_1_file_gets_its_voices(stage):
    game = json.loads((HERE / "0.1.0" / "game.json").read_bytes())
    game["journal"] += [{"at": 0, "seat": s, "kind": k, "text": [t]} for s, k, t in OLD_JOURNAL]
    await restore(stage, sealed(game))
    assert speakers() == VOICES


async def test_the_first_releases_database_gets_its_voices(stage, tmp_path):
    await stage.stop_bot()
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database, database:
        database.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
        database.execute("DELETE FROM message")
        database.executemany(
            "INSERT INTO entry VALUES(NULL, 1, 0, ?, ?, 0, ?, '', '', '[]', '[]', '[]', 0)",
            [(s, k, json.dumps({"style": "", "parts": [t]})) for s, k, t in OLD_JOURNAL],
        )
    await stage.start_bot()
    assert speakers() == VOICES


async def test_making_characters_stays_out_and_a_change_is_told_once(table):
    await table.lucas.say("/sheet item: Rope")
    await table.gm.say("/scene @all The docks")
    await table.lucas.say("/give @minerva Rope")
    await table.gm.say("/sheet @all xp +1")
    story = (await export(table.lucas, "md")).decode().partition("## Characters")[0]
    assert story.count("Rope") == story.count("Greg: xp") == 1


async def test_a_gm_who_claims_a_character_keeps_the_gms_secrets(table, stage):
    await table.gm.private.say("/whisper @lucas The seal is forged")
    restored = await restore(stage, await export(table.gm.private))
    await restored.gm.say("/join Minerva")
    await restored.gm.private.say("/find seal")
    assert "is forged" in restored.gm.private.last.text
