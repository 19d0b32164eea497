"""A campaign that uses all that a game can store, in the game file and in the chronicle."""

import json
import re
from html import unescape
from typing import get_args

import pytest

from core.app.features import REGISTRY
from core.features.archive import format
from core.i18n import using
from core.sheets import Profile
from core.store.models import Foe, Game, Row
from core.store.notebook import NoteRow
from tests.features.archive.campaign import but_for_time, claim, export, restore, sealed, send_file
from tests.features.archive.test_book import embedded, picture
from tests.locales.pseudo import pseudo
from tests.table import Table

# What belongs to one server, one chat or one person, and so is no part of a game file.
LOCAL_TABLES = "fact seen person place message job unindexed indexed searchkey"
LOCAL_COLUMNS = {
    "game": "chat topic cut_off active_at",
    "seat": "user acted_at held_since barred reported_at unreachable invited read_to",
    "clock": "topic",
    "note": "link removed before",
    "prompt": "key revision stakes open topic chat source typed expires",
    "timer": "due tries",
    "entry": "link",
}
SAVED_AS = {"benched_until": "benched", "readers": "private"}
LOCAL_TIMERS = "idle back excuse refresh close narrate supersede snooze renudge"


def test_every_column_travels_or_is_listed_as_local():
    shapes = {model: shape for shape, model in format.MODELS.items()} | {Game: format.SavedGame}
    staying = {}
    for model in Row.__subclasses__():
        table = model._meta.table_name
        if table not in LOCAL_TABLES.split():
            saved = {"id", "game", *getattr(shapes.get(model), "__struct_fields__", ())}
            staying[table] = {f for f in model._meta.fields if SAVED_AS.get(f, f) not in saved}
    listed = {table: set(names.split()) for table, names in LOCAL_COLUMNS.items()}
    assert {table: names for table, names in staying.items() if names} == listed


def test_every_timer_travels_or_is_listed_as_local():
    assert REGISTRY.timers.keys() - set(get_args(format.GameTimer)) == set(LOCAL_TIMERS.split())


@pytest.fixture
async def campaign(table):
    gm, lucas = table.gm, table.lucas
    await gm.say("/settings")
    for label in ("Stress", "Tidy and menus", "Tidy"):
        await gm.tap(label)
    await lucas.say("/join Wick")
    await lucas.say("/sheet Assault 2")
    await lucas.say("/sheet description: A thief with a cough")
    await lucas.say("/sheet", photo=picture(200))
    await lucas.say("/sheet item: Rope: Fifty feet of it")
    await lucas.say("/macro axe d20+Assault")
    await gm.say("/npc Odalys: keeps the Lantern", photo=picture())
    await gm.say("/note Brass key: opens the customs house")
    await gm.private.say("/npc Zspy: in the cellar")
    await lucas.private.say("/note Zdiary: I trust nobody")
    await gm.say("/scene The Lantern\nRain.")
    await gm.say("/as Odalys You are late.")
    table.dice.next(13)
    await lucas.say("I duck. [[d20+4]]", reply_to=table.card("🎬"))
    await gm.say("/fight Docker x2 hp 15 d6, Bouncer hp 937 d8 armour 4, hidden")
    return table


async def test_all_of_it_survives_the_trip(campaign, stage):
    first = await export(campaign.gm.private)
    game = json.loads(first)
    assert all(game[section] for section in format.SECTIONS if section != "clocks")
    assert game["game"]["settings"] == {"tidy": False, "options": ["stress"]}
    assert game["profiles"][0]["profile"].keys() == set(Profile.__struct_fields__)
    assert b"Zdiary" not in first
    story = await export(campaign.gm, "md")

    there = await restore(stage, first)
    await claim(there, "Wick", "Minerva", "Greg")
    assert but_for_time(await export(there.gm.private)) == but_for_time(first)
    assert await export(there.gm, "md") == re.sub(rb"\[(.*?)\]\(https://t.me.*?\)", rb"\1", story)
    assert "Bouncer" in there.card("⚔").text
    assert "937" not in there.shown
    assert [foe.size for foe in Foe.select()] == [15, 15, 937] * 2
    assert [note.readers for note in NoteRow.select().where(NoteRow.title == "Zspy")] == [
        [campaign.gm.id],
        [there.gm.id],
    ]
    there.dice.next(10)
    await there.lucas.say("/r axe")
    assert "[10] + 2 = 12" in there.last.text
    await there.lucas.say("/find customs")
    assert "Brass key" in there.lucas.last.text


async def test_the_book_has_its_npcs_and_notes_and_no_secret(campaign):
    for reader in (campaign.gm.private, campaign.lucas.private):
        page = await export(reader, "html")
        assert not re.search("Zspy|Zdiary|937", re.sub('src="[^"]*"', "", page.decode()))
        assert [each.width for each in embedded(page)] == [128, 128, 200, 300]
    story = (await export(campaign.lucas, "md")).decode()
    for words in ("**Odalys**\n\nYou are late.", "## People\n\n### Odalys", "### Brass key", "17"):
        assert words in story
    assert "### Wick\n\n🖼 Picture\n\nA thief with a cough" in story


def values(saved):
    if isinstance(saved, dict | list):
        inner = saved.values() if isinstance(saved, dict) else saved
        return [value for each in inner for value in values(each)]
    return [str(saved)]


async def test_a_table_of_any_other_game_travels_with_its_values_and_an_open_call(stage):
    table = await Table(stage).start("any")
    await table.lucas.say("/sheet Stealth +3")
    await table.gm.say("/call @lucas d20+Stealth vs 15 Slip by")
    there = await restore(stage, first := await export(table.gm.private))
    await claim(there)
    assert but_for_time(await export(there.gm.private)) == but_for_time(first)
    there.dice.next(12)
    await there.lucas.tap("Roll", on=there.card("Slip by"))
    assert "[12] + 3" in there.card("Slip by").text


@pytest.mark.parametrize("form", ["html", "md"])
async def test_the_books_own_words_are_all_translated(campaign, stage, form):
    data = await export(campaign.gm.private)
    await stage.stop_bot()
    with using(pseudo()):
        await stage.start_bot()
        book = (await export(campaign.gm.private, form)).decode()
    shown = unescape(re.sub(r"(?s)<style>.*</style>|<[^>]+>|\(https://\S+\)", " ", book))
    theirs = " ".join(values(json.loads(data)))
    words = re.compile("[A-Za-z]{2,}").findall
    assert not set(words(shown)) - set(words(theirs))


WRONG_ROWS = [
    ("notes", {"text": ["x" * 3501]}, "3,500"),
    ("notes", {"stats": {"health": 1000}}, "“health”"),
    ("notes", {"seat": 99}, "no seat 99"),
    ("notes", {"number": 4}, "used twice"),
    ("foes", {"filled": 16}, "“filled”"),
    ("foes", {"die": 7}, "“die”"),
    ("foes", {"fight": 0}, "fight is missing"),
    ("profiles", {"profile": {"description": "x" * 501}}, "<= 500"),
    ("profiles", {"seat": 99}, "no seat 99"),
    ("journal", {"speaker": "x" * 65}, "<= 64"),
]


async def test_its_rows_are_checked(campaign):
    data = await export(campaign.gm.private)
    for section, change, why in WRONG_ROWS:
        game = json.loads(data)
        game[section][0] |= change
        assert why in await send_file(campaign.gm, sealed(game))


@pytest.mark.parametrize("limit", ["MOST_DOWNLOADED", "MOST_UNPACKED", "MOST_ROWS", "MOST_PROMPTS"])
async def test_a_gm_is_warned_of_a_file_too_large_to_import(table, monkeypatch, limit):
    await export(table.gm.private)
    assert "too large" not in table.gm.private.last.text
    monkeypatch.setattr(format, limit, 1)
    await export(table.gm.private)
    assert "too large for /import" in table.gm.private.last.text
