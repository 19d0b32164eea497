"""One absent player never sets the pace, and a deadline means what it says."""

import pytest

from tests.features.waiting.test_waiting import nudges, order
from tests.table import KNIFE, Table, labels, with_ephemerals


async def deadline(table, words):
    await table.gm.tap("More", on=table.card("Waiting on"))
    for label in ("Deadline…", "Another time…"):
        await table.gm.tap(label)
    await table.gm.answer(words)


@pytest.fixture
async def knife(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    return table


def asked_about(history):
    return [message for message in history if "hasn't moved" in message.text]


async def test_after_the_first_round_none_waits_for_the_absent_player(table, history):
    await table.gm.say("/scene The docks")
    for round_ in range(5):
        began = table.stage.now()
        await table.skip(hours=11)
        for player in (table.lucas, table.minerva):
            await player.say("I look around.", reply_to=table.with_button("Pass"))
        if round_ == 0:
            await table.skip(hours=61.1)
            await table.gm.tap(labels(table.last)[0])
        await table.gm.tap("Next round")
        assert round_ == 0 or table.stage.now() - began < 12 * 3600
    await table.skip(days=5)
    # By now the GM is asked about the others too, on one card that may name them one by one.
    about_greg = ["Greg" in m.text for m in history if "n't moved" in m.text]
    assert about_greg == [True, False]
    assert "Lucas, Minerva haven't moved" in table.text
    assert "Greg is away" in table.board.text


@with_ephemerals
async def test_a_benched_player_is_told_and_comes_back_by_any_move(table):
    await table.greg.private.say("/start")
    await table.gm.say("/scene @Greg The docks")
    await table.skip(hours=72.1)
    await table.gm.tap("Go on without them")
    assert "goes on without you" in table.greg.private.last.text
    await table.gm.tap("Next round")
    await table.greg.say("I'm here.", reply_to=table.card("The docks"))
    assert "away" not in table.board.text
    assert "Greg was skipped" in table.greg.text


async def test_someone_silent_until_a_deadline_is_offered_for_the_bench_once(table, history):
    await table.gm.say("/scene @lucas The docks")
    for _ in range(2):
        await deadline(table, "12h")
        await table.skip(hours=12.1)
        await table.gm.tap("Next round")
    assert len(asked_about(history)) == 1
    assert labels(asked_about(history)[0])[0] == "Go on without them"


async def test_snoozing_doesnt_keep_the_gm_from_being_asked(knife, history):
    await knife.skip(hours=24.1)
    await knife.lucas.tap("Snooze")
    await knife.skip(hours=47)
    assert not nudges(knife)
    await knife.skip(hours=1)
    assert asked_about(history)


async def test_standing_orders_dont_wait_for_a_gm_who_is_away(knife):
    await order(knife.lucas, "At deadline", "Safety first")
    await knife.gm.say("/away 2 weeks")
    knife.dice.next(3, 1, 6)
    await knife.skip(hours=72.1)
    assert "Played automatically" in knife.last.text


async def test_a_long_deadline_outranks_the_pace_and_is_shown_until_the_result(knife):
    await order(knife.lucas, "At deadline", "Safety first")
    await deadline(knife, "7d")
    await knife.skip(days=6.9)
    await knife.lucas.private.say("/todo")
    await knife.gm.say("/status")
    for message in (
        nudges(knife.lucas.private)[-1],
        knife.lucas.private.last,
        knife.gm.last,
        knife.board,
    ):
        assert "Deadline: Mon 11 Jan, 12:00" in message.text
    knife.dice.next(3, 1, 6)
    await knife.skip(days=0.11)
    assert "Played automatically" in knife.last.text
    assert "Deadline" not in knife.last.text + knife.board.text


async def test_a_deadline_set_late_gets_a_last_nudge_and_its_full_time(knife, history):
    await knife.skip(hours=72.1)
    await knife.gm.tap("Wait")
    await deadline(knife, "12h")
    earlier, asked = nudges(knife), len(asked_about(history))
    await knife.skip(hours=11.9)
    assert nudges(knife) != earlier
    assert len(asked_about(history)) == asked
    assert not [label for label in labels(nudges(knife)[-1]) if "Snooze" in label]
    await knife.skip(hours=0.2)
    assert len(asked_about(history)) == asked + 1


async def test_a_moved_deadline_leaves_an_hour_after_waking(knife):
    await knife.lucas.private.say("/me Berlin")
    await knife.skip(hours=8.5)
    await deadline(knife, "10 min")
    assert "Deadline: Tue 5 Jan, 08:00 UTC" in knife.card("Waiting on").text


async def test_one_private_nudge_serves_all_of_a_persons_games(table):
    other = await Table(table.stage, users=[person.user for person in table.people]).start()
    await table.lucas.private.say("/start")
    await table.gm.say("/scene @lucas The docks")
    await table.skip(hours=5)
    await other.gm.say("/scene @lucas The roof")
    heard = len(table.lucas.rings())
    await table.skip(hours=30)
    assert len(table.lucas.rings()) == heard + 1
    (nudge,) = nudges(table.lucas.private)
    assert "The docks" in nudge.text and "The roof" in nudge.text


async def test_a_nudge_in_the_group_waits_for_an_hour_when_it_rings(table):
    await table.minerva.private.say("/me Tokyo")
    await table.skip(hours=2)
    await table.gm.say("/scene @Greg The docks")
    await table.skip(hours=32.9)
    assert not nudges(table)
    await table.skip(hours=0.2)
    assert nudges(table)[-1].rang == [table.greg.id]


async def test_the_gm_hears_once_of_someone_whom_nothing_can_ring(table):
    for person, city in (
        (table.gm, "Berlin"),
        (table.lucas, "Los Angeles"),
        (table.minerva, "Tokyo"),
    ):
        await person.private.say(f"/me {city}")
    await table.gm.say("/scene @Greg The docks")
    assert "private chat: Greg" in table.board.text
    await table.skip(hours=60)
    assert not nudges(table)
    assert table.gm.private.text.count("I can't reach Greg") == 1
    assert "https://t.me/slowdice_bot?start=todo" in table.gm.private.text
    await table.greg.tap("Pass")
    assert table.greg.with_button("Open private chat").order > table.card("The docks").order - 2
    await table.greg.private.say("/start todo")
    assert "Can't be rung" not in table.board.text
