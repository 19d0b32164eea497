"""Nudges, quiet hours, absence and standing orders."""

import pytest

from tests.table import KNIFE, button, labels


@pytest.fixture(autouse=True)
async def rated(table):
    await table.lucas.say("/sheet Assault 1")


def nudges(room):
    return [message for message in room.messages if message.text.startswith("🔔")]


async def test_two_nudges_then_the_gm_is_asked_then_silence(table):
    await table.gm.say(KNIFE)
    for _ in range(2):
        before = nudges(table)
        await table.skip(hours=23.9)
        assert nudges(table) == before
        await table.skip(hours=0.11)
        assert nudges(table) == [table.last] != before
        assert table.last.rang == [table.lucas.id]
    await table.skip(hours=24)
    assert labels(table.last) == [
        "Go on without them",
        "Play for them",
        "Skip",
        "▸ Lucas · Assault",
        "Wait",
    ]
    assert table.last.rang == [table.gm.id]
    offer = table.last
    await table.skip(days=10)
    assert table.last is offer
    table.dice.next(3, 1, 5)
    await table.gm.tap("Play for them")
    assert "Partial (5) Get cut" in table.last.text
    assert "Played automatically for Lucas" in table.last.text
    assert not nudges(table)
    assert not offer.buttons


async def test_several_things_make_one_private_nudge_that_leads_to_the_card(table):
    lucas = table.lucas.private
    await lucas.say("/start")
    await table.gm.say("/scene @lucas Night.")
    await table.skip(hours=2)
    await table.gm.say(KNIFE)
    await table.skip(hours=30)
    assert (len(nudges(lucas)), len(nudges(table))) == (1, 0)
    await lucas.tap("I've posted")
    await lucas.tap("Lucas · Assault")
    table.dice.next(6, 6, 1)
    await lucas.tap("Roll 3d")
    assert "🎲 6 6 1" in table.card("Lucas · Assault").text
    await lucas.tap("A ·")
    assert "Success (6)" in table.last.text


async def test_the_gm_is_nudged_too_and_can_snooze(table):
    await table.lucas.say("/action Assault\n+ Win")
    await table.skip(hours=24.1)
    assert table.last.rang == [table.gm.id]
    await table.gm.tap("Snooze")
    await table.skip(hours=47)
    assert not nudges(table)
    await table.skip(hours=1.1)
    assert len(nudges(table)) == 1


async def test_the_pace_can_skip_weekends_or_be_off(table):
    await table.gm.say("/settings")
    for label in ("Nudges", "Weekends count"):
        await table.gm.tap(label)
    await table.skip(days=4)
    await table.gm.say(KNIFE)
    await table.skip(days=2.9)
    assert not nudges(table)
    await table.skip(days=0.2)
    await table.gm.tap("Off")
    await table.skip(days=30)
    assert len(nudges(table)) == 1


async def test_an_idle_table_is_asked_once_whether_to_pause(table):
    await table.skip(days=90)
    assert table.text.count("Pause the game?") == 1
    await table.gm.tap("Pause the game")
    assert "paused" in table.board.text


async def test_in_quiet_hours_the_group_is_silent_and_the_player_is_rung_on_waking(table):
    for person, city in ((table.lucas, "sydney"), (table.minerva, "Berlin")):
        await person.private.say(f"/me {city}")
    lucas, heard = table.lucas.private, len(table.lucas.rings())
    await table.gm.say(KNIFE)
    await table.gm.say(KNIFE.replace("lucas", "minerva"))
    assert table.last.silent
    assert len(nudges(table.minerva.private)) == 1
    await table.skip(hours=8.9)
    assert len(table.lucas.rings()) == heard
    await table.skip(hours=0.2)
    assert "your move" in lucas.last.text
    assert lucas.last.rang


async def test_a_ring_for_something_since_done_is_never_sent(table):
    await table.lucas.private.say("/me Australia/Sydney")
    await table.gm.say(KNIFE)
    await table.lucas.tap("Back out")
    await table.skip(hours=12)
    assert not nudges(table.lucas.private)


async def test_a_zone_is_set_by_tapping_the_local_time_and_hours_by_typing(table):
    me = table.greg.private
    await me.say("/me")
    for label in ("Time zone", "17:30", "Kolkata", "Quiet hours", "Other"):
        await me.tap(label)
    await me.say("10-8")
    assert "Write it like" in me.last.text
    await me.say("11pm – 7.30")
    assert "Quiet hours: 23:00 to 07:30" in me.last.text


async def test_a_deadline_waits_for_a_waking_chance(table):
    await table.lucas.private.say("/me Sydney")
    await table.gm.say(KNIFE)
    for label in ("More", "Deadline", "Another time"):
        await table.gm.tap(label)
    await table.gm.answer("03/04")
    assert "That could be" in table.last.text
    await table.gm.answer("2h")
    assert "22:00 UTC, so that everyone has a waking hour" in table.last.text
    await table.skip(hours=9.9)
    assert "hasn't moved" not in table.text
    await table.skip(hours=0.2)
    assert "Lucas hasn't moved" in table.last.text


async def test_nobody_waits_on_or_nudges_someone_away(table):
    await table.gm.say("/scene @lucas @minerva Night.")
    await table.lucas.say("/away until friday")
    assert "until Fri 8 Jan, 09:00" in table.last.text
    assert "Lucas is away" in table.board.text
    await table.minerva.tap("Posted")
    assert button(table.last, "Next round")
    await table.gm.tap("Next round")
    await table.skip(days=2.5)
    assert not [message for message in nudges(table) if table.lucas.id in message.rang]
    await table.skip(days=1.5)
    assert "away" not in table.board.text
    assert "Lucas" in table.board.text


async def test_an_ambiguous_date_is_asked_about_and_back_ends_it(table):
    await table.lucas.say("/away until 03/04")
    await table.lucas.tap("4 Mar")
    await table.lucas.say("/back")
    assert "away" not in table.board.text


async def order(person, *labels):
    await person.private.say("/me")
    for label in ("Standing orders", *labels):
        await person.private.tap(label)


async def test_standing_orders_roll_at_once_and_assign(table):
    await order(table.lucas, "At once", "Goal first")
    table.dice.next(3, 1, 5)
    await table.gm.say(KNIFE)
    assert "Partial (5) Take the knife" in table.last.text
    assert "Played automatically" in table.last.text


async def test_standing_orders_wait_for_the_deadline(table):
    await order(table.lucas, "At deadline", "Safety first")
    await table.gm.say(KNIFE)
    for label in ("More", "Deadline", "12 hours"):
        await table.gm.tap(label)
    await table.skip(hours=11.9)
    table.dice.next(3, 1, 6)
    await table.skip(hours=0.2)
    assert "Success (6) Get cut" in table.last.text


async def test_todo_lists_all_my_games_oldest_first(table):
    other = type(table)(table.stage, users=[person.user for person in table.people])
    await other.start()
    await other.gm.say("/scene Elsewhere.")
    await table.skip(hours=1)
    await table.gm.say(KNIFE)
    await table.lucas.private.say("/todo")
    assert labels(table.lucas.private.last)[:3] == [
        "▸ 🎬 Elsewhere.",
        "I've posted",
        "▸ Lucas · Assault",
    ]
    await table.lucas.private.say("/sheet")
    assert "Which game" in table.lucas.private.last.text
    await table.minerva.say("/status")
    assert "Waiting on Lucas to roll" in table.last.text


async def test_several_silent_players_make_one_card_for_the_gm(table):
    await table.gm.say("/scene The docks")
    await table.skip(hours=73)
    assert table.text.count("⏳") == 1
    assert "Lucas, Minerva, Greg haven't moved" in table.last.text
    await table.gm.tap("One by one…")
    await table.gm.tap("Skip Minerva")
    assert "Lucas, Greg haven't moved" in table.last.text


async def test_a_near_deadline_brings_the_nudge_forward(table):
    await table.gm.say("/scene @lucas The docks")
    for label in ("More", "Deadline", "12 hours"):
        await table.gm.tap(label)
    await table.skip(hours=7)
    assert "the table is waiting on you" in table.last.text
    await table.skip(hours=6)
    assert "Skipped: Lucas\nThe round is over." in table.last.text


@pytest.mark.parametrize(
    ("typed", "until"),
    [("this weekend", "Mon 11 Jan"), ("2 weeks, holiday", "Mon 18 Jan"), ("1 jan", "51 weeks")],
)
async def test_away_as_people_say_it(table, typed, until):
    await table.lucas.say(f"/away {typed}")
    assert until in table.last.text


async def test_the_gm_settles_a_tie_between_long_options(table):
    road = "Take the northern road through the"
    await table.greg.say("/away 3d")
    await table.gm.say(f"/vote Which way?\n{road} forest\n{road} marsh")
    assert f"2. {road} marsh" in table.last.text
    await table.lucas.tap("1.")
    await table.minerva.tap("2.")
    assert "Waiting on Greta (GM) to settle the tie" in table.last.text
    await table.gm.tap("2.")
    assert f"Decided: {road} marsh" in table.last.text


async def test_one_tap_goes_on_without_several_silent_players(table):
    await table.gm.say("/scene The docks")
    await table.lucas.tap("Pass")
    await table.skip(days=3)
    assert "Nothing waits for Minerva, Greg" in await table.gm.tap("Go on without them")
    await table.gm.tap("Next round")
    assert "Away: Minerva, Greg" in table.last.text
