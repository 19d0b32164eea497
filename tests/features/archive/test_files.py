import gzip
import json
import random
import re
from codecs import BOM_UTF8

import pytest

from core.app.features import REGISTRY
from core.features.archive.format import MOST_DOWNLOADED, SECTIONS
from core.features.archive.reading import GameFile
from core.refusal import Refusal
from core.store.models import Clock, Entry, Game, PromptRow, Seat, Timer
from tests.features.archive.campaign import sealed, send_file
from tests.features.archive.hostile import HOSTILE
from tests.released.make import RELEASES

SMALL = [name for name in HOSTILE if "million" not in name]


def check(data):
    return list(GameFile(data).check(REGISTRY))


def edited(data, path, value):
    """The game with one value changed. A step of the path may pick a row by a word in it."""
    game = at = json.loads(data)
    *steps, last = path.split()
    for step in steps:
        at = at[step] if isinstance(at, dict) else next(r for r in at if step in json.dumps(r))
    at[last] = value
    return game


def everything():
    played = PromptRow.select().where(PromptRow.number.is_null(False))
    return [
        list(q.tuples()) for q in (played, *(m.select() for m in (Game, Seat, Clock, Timer, Entry)))
    ]


RESAVED = {
    "packed": gzip.compress,
    "with a byte order mark": lambda data: BOM_UTF8 + data,
    "with Windows line ends": lambda data: data.replace(b"\n", b"\r\n"),
    "indented and escaped": lambda data: json.dumps(json.loads(data), indent=4).encode(),
    "with its keys sorted": lambda data: json.dumps(json.loads(data), sort_keys=True).encode(),
    "with every number a float": lambda data: json.dumps(
        json.loads(data, parse_int=float)
    ).encode(),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
async def test_a_file_that_was_only_saved_again_loads(table, sample, resave):
    assert "is ready" in await send_file(table.gm, resave(sample))


BAD = {
    "cut short": lambda data: data[: len(data) // 2],
    "over 20 MB": lambda data: data + b" " * MOST_DOWNLOADED,
    "newer format, version 3": lambda data: b'{"format": "slowdice", "version": 3, "worlds": []}',
    "checksum": lambda data: data.replace(b"coal chute", b"front door"),
    "no seat 99": lambda data: json.dumps(edited(data, "journal chute seat", 99)).encode(),
    "can't be played": lambda data: sealed(edited(data, "prompts stairs state roll seat", 99)),
    "isn't JSON": lambda data: b"<!doctype html>",
}


@pytest.mark.parametrize("cause", BAD)
async def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(table, sample, cause):
    before = everything()
    assert cause in await send_file(table.gm, BAD[cause](sample))
    assert everything() == before


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", "other", "isn't a Slowdice game file"),
        ("version", "one", "no format version"),
        ("journal", {}, "at journal.\nThat part is missing, unknown or of the wrong type"),
        ("notes", "mine", "at notes.\nThat part is missing, unknown"),
        ("game system", "chess", "no dice system called “chess”"),
        ("game title", "x" * 65, "length <= 64 - at title"),
        ("game exporter", 4, "It has no GM"),
        ("game numbered", 5, "“number” can't be 6"),
        ("game house zone", "../x", "no time zone"),
        ("game house pace", 0.001, "“pace” can't be 0.001"),
        ("seats Lucas user", 7, "seats[3].\nObject contains unknown field user"),
        ("seats Lucas number", 1, "Number 1 is used twice"),
        ("seats Lucas sheet ratings actions.sneak", 90, "can't be 90"),
        ("seats Lucas sheet ratings actions.fly", 1, "no trait"),
        ("seats Lucas sheet counters stress", -1, "can't be -1"),
        ("seats Lucas sheet notes cut level", 9, "“level” can't be 9"),
        ("clocks Alarm filled", 7, "“filled” can't be 7"),
        ("clocks Alarm size", 1000, "<= 24"),
        ("clocks Alarm schedule every", 0, "“every” can't be 0"),
        ("prompts Cellar kind", "import", "can't be a “import”"),
        ("prompts Cellar state options", 3, "Expected array"),
        ("prompts stairs scene", 7, "Its scene is missing"),
        ("prompts Cellar state options", ["x"] * 99, "more than 10 in “options”"),
        ("prompts customs state cast", [4] * 2000, "more than 1,000 in “cast”"),
        ("prompts customs state title", "x" * 9000, "more than 8,192 in “title”"),
        ("prompts customs state round", 10**30, "“round” can't be"),
        ("game house", None, "at game"),
        ("prompts lobby kind", "board", "can't be a “board”"),
        ("timers tick subject", 10, "no clock 10"),
        ("journal chute at", 1e30, "at journal["),
        ("journal chute prompt", 2, "no prompt 2"),
        ("journal luck luck chance chance", 2, "“chance” can't be 2"),
        pytest.param("journal chute text", ["x" * 300_000], "longer than 256 KB", id="long"),
    ],
)
def test_an_inconsistent_file_is_refused_even_with_its_checksum_put_right(
    sample, path, value, cause
):
    with pytest.raises(Refusal, match=re.escape(cause)):
        check(sealed(edited(sample, path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("prompts stairs state command", "fly"),
        ("prompts stairs state roll stage", "won"),
        ("prompts clerk state roll parts stat sides", 10**6),
    ],
)
async def test_a_roll_that_its_system_could_not_have_made_is_refused(table, sample, path, value):
    assert "damaged, at prompts[" in await send_file(table.gm, sealed(edited(sample, path, value)))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_row_of_any_shape_is_read_or_refused(release):
    chance, sample = random.Random(1), (release / "game.json").read_bytes()
    refused = 0
    for _ in range(300):
        game = json.loads(sample)
        holder, key = (
            game,
            chance.choice(["game", "prompts", "prompts", *filter(game.get, SECTIONS)]),
        )
        while (inner := holder[key]) and isinstance(inner, dict | list) and chance.random() < 0.85:
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            holder, key = inner, chance.choice(keys)
        holder[key] = chance.choice([None, -7, 1e300, "", "\ud800", [], [[]], {}, {"a": 1}, True])
        try:
            check(json.dumps(game).encode())
        except Refusal:
            refused += 1
    assert refused > 250


@pytest.mark.parametrize("name", SMALL)
async def test_a_hostile_file_is_refused(table, sample, name):
    make, cause = HOSTILE[name]
    before = everything()
    assert cause in await send_file(table.gm, make(sample))
    assert everything() == before


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"null", b"\xff\xfe{\0", b"[" * 9999, b'{"a":' * 9999], ids=len
)
def test_what_is_no_game_file_is_refused(data):
    with pytest.raises(Refusal):
        check(data)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_cut_anywhere_is_refused_as_cut_short(sample, pack):
    sample = pack(sample)
    for end in range(2, len(sample) - 1, 7):
        with pytest.raises(Refusal, match="cut short"):
            check(sample[:end])


async def test_a_download_that_is_refused_is_reported(table, sample):
    table.server.fail("getFile", 400, "wrong file_id")
    assert "couldn't download" in await send_file(table.gm, sample)
    assert "is ready" in await send_file(table.gm, sample)
