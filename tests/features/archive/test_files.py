import json
import re
from codecs import BOM_UTF8

import pytest

from core.app.features import REGISTRY
from core.features.archive.format import MOST_DOWNLOADED
from core.features.archive.reading import GameFile
from core.refusal import Refusal
from core.store.models import Clock, Entry, Game, PromptRow, Seat, Timer
from tests.features.archive.campaign import sealed, send_file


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
    "newer format, version 3": lambda data: b'{"format": "slowdice", "version": 2, "worlds": []}',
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
        ("journal", {}, "In its outline: Expected array"),
        ("notes", "mine", "unknown field notes"),
        ("game system", "chess", "no dice system called “chess”"),
        ("game title", "x" * 65, "length <= 64 - at title"),
        ("game exporter", 4, "it has no GM"),
        ("game numbered", 5, "hasn't been given out"),
        ("game settings zone", "../x", "no time zone"),
        ("game settings pace", 0.001, "no such pace"),
        ("seats Lucas user", 7, "seats, row 4: Object contains unknown field user"),
        ("seats Lucas number", 1, "number 1 is used twice"),
        ("seats Lucas sheet ratings actions.sneak", 90, "can't be 90"),
        ("seats Lucas sheet ratings actions.fly", 1, "no trait"),
        ("seats Lucas sheet counters stress", -1, "can't be -1"),
        ("seats Lucas sheet notes cut level", 9, "no level 9"),
        ("clocks Alarm filled", 7, "a clock of 6 can't be at 7"),
        ("clocks Alarm size", 1000, "<= 24"),
        ("clocks Alarm schedule every", 0, "no such schedule"),
        ("prompts Cellar kind", "import", "no kind of prompt"),
        ("prompts Cellar state options", 3, "Expected array"),
        ("prompts stairs scene", 7, "its scene is missing"),
        ("prompts stairs state command", "fly", "no roll called"),
        ("prompts stairs state roll stage", "won", "Invalid enum value"),
        ("prompts clerk state roll parts stat sides", 10**6, "no d1000000"),
        ("prompts lobby kind", "vote", "can't be a vote"),
        ("timers tick subject", 10, "no clock 10"),
        ("journal chute at", 1e30, "journal, row"),
        ("journal chute prompt", 2, "no prompt 2"),
        ("journal luck luck chance chance", 2, "no such odds"),
        pytest.param("journal chute text", ["x" * 300_000], "longer than 256 KB", id="long"),
    ],
)
def test_an_inconsistent_file_is_refused_even_with_its_checksum_put_right(
    sample, path, value, cause
):
    with pytest.raises(Refusal, match=re.escape(cause)):
        check(sealed(edited(sample, path, value)))


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"null", b"\xff\xfe{\0", b"[" * 9999, b'{"a":' * 9999], ids=len
)
def test_what_is_no_game_file_is_refused(data):
    with pytest.raises(Refusal):
        check(data)


def test_a_file_cut_anywhere_is_refused_as_cut_short(sample):
    for end in range(2, len(sample) - 1, 7):
        with pytest.raises(Refusal, match="cut short"):
            check(sample[:end])


async def test_a_download_that_is_refused_is_reported(table, sample):
    table.server.fail("getFile", 400, "wrong file_id")
    assert "couldn't download" in await send_file(table.gm, sample)
    assert "is ready" in await send_file(table.gm, sample)
