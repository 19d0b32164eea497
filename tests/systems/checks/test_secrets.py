"""A secret difficulty shows nowhere in the group until the result is final."""

import re

import pytest

from tests.systems.checks.play import award, more, roll
from tests.table import Table, labels


def seen(table, mark):
    """Each call to the group, with its buttons' data less the card's random key."""
    return [
        (
            call.method,
            call.params.get("text"),
            [
                (each["text"], each["callback_data"].partition(":")[2])
                for row in (call.params.get("reply_markup") or {}).get("inline_keyboard", [])
                for each in row
            ],
        )
        for call in table.calls_since(mark)
    ]


async def by_chart(table, number):
    await table.gm.say("/check @lucas Diplomacy")
    await table.gm.tap("Secret")
    await table.gm.tap({4: "4 very easy", 20: "20 exceptional"}[number])


async def by_keypad(table, number):
    await table.gm.say("/check @lucas Diplomacy secret")
    await table.gm.tap("Other number")
    for digit in str(number):
        await table.gm.tap(digit, on=table.last)
    await table.gm.tap("Set")


async def in_private(table, number):
    await table.gm.private.say(f"/check @lucas Diplomacy {number}")


@pytest.mark.parametrize("enter", [by_chart, by_keypad, in_private])
async def test_two_games_that_differ_in_the_secret_look_the_same(stage, enter):
    games, users = [], None
    for number in (4, 20):
        table = await Table(stage, users=users).start("checks")
        users = [each.user for each in table.people]
        await table.lucas.say("/sheet Diplomacy d6")
        await award(table.minerva)
        await award(table.greg)
        mark = table.mark()
        await enter(table, number)
        assert f"is {number} " in await more(table.gm, "👁 Secret")
        await table.greg.tap("Back them up")
        await table.gm.tap("Lower it")
        await table.gm.tap("Cancel")
        await table.gm.tap("Keep it")
        await roll(table.lucas, 5)
        await roll(table.minerva, 2, label="Help")
        assert "for the GM" in await table.lucas.tap("👁 Secret")
        games.append(seen(table, mark))
        await table.lucas.tap("Accept")
        assert f"Difficulty {number} " in table.last.text
        await table.gm.say("/endgame")
        await table.gm.tap("End", on=table.last)
    assert games[0] == games[1]
    assert not any("Odds" in (text or "") for _, text, _ in games[0])


@pytest.mark.parametrize("words", ["13 secret", "secret 13 Pry", "(secret, 13)", "Pry 13 secret"])
async def test_a_number_typed_in_the_group_is_no_secret(table, words):
    await table.gm.say(f"/check @lucas Diplomacy {words}")
    assert "no secret" in table.last.text
    assert "Keep 13, known" in labels(table.last)
    await table.gm.tap("6 easy")
    assert "Difficulty: secret" in table.last.text
    await roll(table.lucas, 5)
    assert "Failure by 1" in table.last.text


@pytest.mark.parametrize("words", ["Research 13 old ledgers", "Stealth 13", "Reserch 13"])
async def test_a_doubtful_private_number_never_reaches_the_group(table, words):
    mark = table.mark()
    await table.gm.private.say(f"/check @lucas {words}")
    assert re.search("13|Difficulty: secret", table.gm.private.last.text)
    assert not any("13" in (text or "") for _, text, _ in seen(table, mark))


async def test_the_gm_can_reveal_it(table):
    await table.gm.private.say("/check @lucas Diplomacy 8")
    await table.gm.tap("More")
    await table.gm.tap("Difficulty…")
    await table.gm.tap("Reveal")
    assert "Odds: 14%" in table.last.text


async def test_an_edit_in_private_changes_the_secret_and_shows_nothing(table):
    command = await table.gm.private.say("/check @lucas Diplomacy dc 937 Bluff")
    await table.gm.private.edit(command, "/check @lucas Diplomacy dc 938 Bluff him")
    await table.gm.private.edit(command, "/check @lucas Diplomacy dc 938 939 Bluff him")
    assert "about the difficulty" in table.gm.private.last.text
    assert "is 938 " in await table.gm.tap("👁 Secret", on=table.card("Bluff him"))
    assert "93" not in table.shown


async def test_a_difficulty_sent_in_private_under_an_open_check_is_secret(table):
    await table.lucas.say("/check Diplomacy Talk")
    await table.gm.private.say("/todo")
    await table.gm.private.tap("Lucas · Diplomacy")
    await table.gm.private.say("937")
    assert "Difficulty: secret" in table.last.text
    assert "937" not in table.shown


@pytest.mark.parametrize("note", ["Betrayal", "clock: Betrayal"])
async def test_a_secret_clock_in_a_private_check_is_not_named(table, note):
    await table.gm.private.say("/clock Betrayal 4 secret")
    await table.gm.private.say(f"/check @lucas Diplomacy 8 Bluff ({note})")
    said = await table.gm.private.tap("Keep as text")
    assert "secret clock" in said
    assert "Betray" not in table.shown
