"""Add a number, a die, a date or a word to a command, and the answer accounts for it."""

import random

import pytest

from core.store.models import Game
from core.timing.durations import HOUR
from tests.table import Table


def extras(seed, count=4):
    chance = random.Random(seed)
    for _ in range(count // 4):
        yield f"{chance.choice('+-')}{chance.randint(11, 99)}"
        yield f"{chance.randint(2, 9)}d{chance.choice([8, 12, 20])}"
        yield f"{chance.choice(['Feb', 'Mar'])} {chance.randint(10, 28)}"
        yield "".join(chance.choices("bdfgklmp", k=7))


def answer(table, mark):
    return " ".join(str(call.params.get("text", "")) for call in table.server.calls[mark:])


@pytest.mark.parametrize(
    "valid",
    [
        "/join",
        "/join as Wick",
        "/gm",
        "/gm @lucas",
        "/export",
        "/export md",
        "/pause",
        "/resume",
        "/settings",
        "/leave",
        "/endgame",
        "/forgetme",
    ],
)
async def test_what_is_added_to_a_command_is_used_or_named(table, valid):
    person = table.lucas if valid.startswith(("/join", "/leave")) else table.gm
    for extra in extras(valid):
        mark = table.mark()
        await person.say(f"{valid} {extra}")
        until = " ".join(reversed(extra.split())) + ", "  # a date that was understood
        assert extra in answer(table, mark) or (valid == "/pause" and until in table.last.text)
        assert not table.last.file
        if valid == "/pause":
            await person.say("/resume")


@pytest.mark.parametrize("valid", ["/newgame", "/newgame glitch", "/newgame checks: Tides"])
async def test_what_is_added_to_a_new_game_is_in_its_title(stage, valid):
    for extra in extras(valid):
        table = Table(stage)
        await table.add_bot()
        await table.gm.say(f"{valid} {extra}")
        assert Game.get(chat=table.group.id).title.endswith(extra)


@pytest.mark.parametrize(
    ("typed", "system", "title"),
    [
        ("Checks and Balances", "checks", "Checks and Balances"),
        ("Any Port", "outcomes", "Any Port"),
        ("any Port", "any", "Port"),
        ("Any game: Port", "any", "Port"),
        ("Glitch Relay", "glitch", "Relay"),
    ],
)
async def test_a_title_may_begin_with_a_systems_name(stage, typed, system, title):
    table = Table(stage)
    await table.add_bot()
    await table.gm.say(f"/newgame {typed}")
    assert (Game.get().system, Game.get().title) == (system, title)


@pytest.mark.parametrize(
    ("taps", "valid"), [(["Nudges", "Other…"], "36h"), (["Time zone"], "Berlin"), (["Title"], "X")]
)
async def test_what_is_added_to_a_setting_is_used_or_changes_nothing(table, taps, valid):
    for extra in extras(valid):
        before = Game.get().settings
        await table.gm.say("/settings")
        for label in taps:
            await table.gm.tap(label)
        if not table.last.force_reply:
            await table.gm.tap("Type")
        await table.gm.answer(f"{valid} {extra}")
        game = Game.get()
        assert game.settings.pace != 36 * HOUR
        assert game.settings == before
        assert taps != ["Title"] or game.title == f"X {extra}"


async def test_a_second_name_after_gm_is_not_dropped(table):
    await table.gm.say("/gm @lucas @minerva")
    assert "I haven't acted on “@lucas @minerva”" in table.last.text


async def test_a_hand_over_says_that_the_old_gm_is_out(table):
    await table.gm.say("/gm @lucas")
    await table.gm.tap("Hand the game over…")
    await table.gm.tap("Hand it over")
    assert "Greta had no character, and can /join to play." in table.text
