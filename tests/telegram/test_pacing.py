"""Flood limits, people's limits, and the alarm."""

import asyncio
import time

import pytest

from core.app import receipts
from core.engine.events import Said, Sender
from core.store.models import db
from tests.table import KNIFE, Table, button, with_ephemerals
from tests.telegram.fault_run import until
from tgbot import outbox, pacing
from tgbot.pacing import COMMANDS_A_MINUTE, TAPS_A_MINUTE, PersonalLimits
from tgbot.tasks import Tasks


@pytest.fixture
async def paced(table, monkeypatch):
    """Turn on both sides' limits. The overall one runs on real time, so it is left out."""
    monkeypatch.setattr(outbox, "OVERALL", 10_000)
    table.stage.rate_limit = table.server.flood_limits = True
    await table.restart()
    await table.stage.skip(61)
    yield table
    assert not [call for call in table.server.calls if "retry after" in (call.error or "")]


async def test_six_people_tap_120_times_in_a_minute(paced):
    table, server = paced, paced.server
    six = [*table.players, table.bystander]
    users = [person.user for person in six] + [server.user("Ida"), server.user("Jo")]
    for user in (*users[3:], server.user("Kit")):
        table.group.say(user, "/join")
    await table.gm.say("/scene The docks")
    await table.stage.skip(61)
    card, mark, taps = table.card("The docks"), table.mark(), []
    keys = [button(card, label)["callback_data"] for label in ("Posted", "Pass")]
    for number in range(120):
        taps.append(table.group.tap(users[number % 6], card, keys[number // 6 % 2]))
        await table.stage.skip(0.5)
    assert {tap.text for tap in taps} == {"Posted.", "Passed."}
    await table.stage.skip(61)
    assert "Passed: Lucas, Minerva, Greg, Bo, Ida, Jo" in card.text
    assert len(table.calls_since(mark)) <= 25


@with_ephemerals
async def test_tapping_through_menus_for_two_minutes_never_waits_even_in_a_busy_group(paced):
    paced.dice.free = True
    for _ in range(25):
        paced.group.say(paced.minerva.user, "/roll d6")
    await paced.lucas.say("/help")
    for label in ["Playing", "Back"] * 50:
        before = paced.lucas.with_button(label).text
        await paced.lucas.tap(label)
        await paced.stage.skip(1.2)
        assert before not in paced.lucas.text


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_a_public_menu_slows_down_and_never_freezes(paced):
    await paced.lucas.say("/help")
    menu, waits = paced.last, []
    for label in ["Playing", "Back"] * 15:
        before, began = menu.text, paced.stage.now()
        await paced.lucas.tap(label)
        while menu.text == before:
            await paced.stage.skip(1)
        waits.append(paced.stage.now() - began)
        await paced.stage.skip(1.2)
    assert max(waits) < 8


@with_ephemerals
async def test_ephemeral_messages_count_against_a_group_after_one_429(paced):
    paced.server.ephemerals_count = True
    await paced.lucas.say("/help")
    menu = paced.last
    for label in ["Playing", "Back"] * 20:
        await paced.lucas.tap(label)
        await paced.stage.skip(1.2)
        while button(menu, label):
            await paced.stage.skip(5)
    assert len([call for call in paced.server.calls if "retry after" in (call.error or "")]) == 1
    paced.server.calls.clear()


async def test_a_tapped_card_is_redrawn_before_others_that_changed_with_it(table):
    await table.gm.say("/action @lucas Grift + First")
    await table.gm.say("/action @lucas Grift + Second")
    mark = table.mark()
    await table.lucas.tap("1", on=table.card("Second"))
    edits = [call.params["text"] for call in table.calls_since(mark)]
    assert ["Second" in text for text in edits] == [True, False]


async def test_the_board_is_refreshed_at_most_once_a_minute(paced):
    mark = paced.mark()
    await paced.gm.say("/clock Alarm 24")
    for _ in range(12):
        await paced.gm.tap("+1", on=paced.card("Alarm"))
        await paced.stage.skip(10)
    await paced.stage.skip(60)
    calls = paced.server.calls[mark:]
    times = [call.at for call in calls if call.params.get("text", "").startswith("📌")]
    assert len(times) == 3
    assert times[1] - times[0] >= 60 <= times[2] - times[1]
    assert "Alarm 12/24" in paced.board.text


async def test_a_noisy_person_is_limited_and_starves_nobody(paced):
    paced.dice.free = True
    await paced.stage.skip(61 - paced.stage.now() % 60)
    for _ in range(COMMANDS_A_MINUTE + 10):
        paced.group.say(paced.bystander.user, "/roll d6")
    await paced.stage.skip(30)
    await paced.gm.say(KNIFE)
    assert "Take the knife" in paced.last.text
    await paced.stage.skip(180)
    assert paced.text.count("Bo · d6") == COMMANDS_A_MINUTE
    assert paced.text.count(f"over {COMMANDS_A_MINUTE} commands") == 1


def test_a_command_counts_once_however_often_a_full_disk_makes_us_read_it():
    limits, said = PersonalLimits(), Said(-1, sender=Sender(1, "Bo"), command="roll")
    assert not any(limits.excess(7, said, 0) for _ in range(COMMANDS_A_MINUTE + 1))


async def test_taps_are_limited_for_each_person(paced):
    await paced.stage.skip(61 - paced.stage.now() % 60)
    card = paced.with_button("Join")
    join = button(card, "Join")["callback_data"]
    taps = [paced.group.tap(paced.lucas.user, card, join) for _ in range(TAPS_A_MINUTE + 1)]
    assert "You are in" in await paced.bystander.tap("Join")
    assert ["too many" in tap.text for tap in taps[-2:]] == [False, True]


async def test_a_nudge_waiting_for_its_chats_budget_is_dropped_once_the_move_is_made(paced):
    await paced.gm.say(KNIFE)
    paced.server.fail("sendMessage", retry_after=7200)
    await paced.skip(hours=25)
    paced.server.calls.clear()
    paced.dice.next(3, 1, 5)
    await paced.lucas.tap("Roll 3d")
    await paced.skip(hours=2)
    assert paced.with_button("A · Take")
    assert "waiting on you" not in paced.text


async def test_so_is_one_waiting_for_the_overall_budget(paced):
    await paced.gm.say(KNIFE)
    await paced.skip(hours=23)
    service, card = paced.stage.service, paced.last
    paced.dice.next(3, 1, 5)
    async with service.outbox._turnstile:
        paced.stage.offset += 7200
        service.scheduler.wake()
        await until(lambda: service.outbox._backlog)
        service.outbox.wake([paced.group.id])
        await paced.group.tap(
            paced.lucas.user, card, button(card, "Roll 3d")["callback_data"]
        ).answer()
    await paced.stage.skip(10)
    assert "waiting on you" not in paced.text


async def test_so_is_one_whose_move_is_made_as_it_is_marked_sent(table, monkeypatch):
    await table.gm.say(KNIFE)
    table.dice.next(3, 1, 5)
    commits, card = table.stage.service.commits, table.last
    write = commits.write

    async def overtaken(work):
        if getattr(work, "func", None) is receipts.sending_once:
            data = button(card, "Roll 3d")["callback_data"]
            await table.group.tap(table.lucas.user, card, data).answer()
        return await write(work)

    monkeypatch.setattr(commits, "write", overtaken)
    await table.skip(hours=25)
    assert table.with_button("A · Take")
    assert "waiting on you" not in table.text


async def test_over_thirty_chats_at_once_are_spread_over_more_than_a_second(stage):
    stage.rate_limit, began = True, stage.now()
    await stage.stop_bot()
    chats = [stage.server.private(stage.server.user("Someone")) for _ in range(40)]
    for chat in chats:
        chat.say(chat.user, "/help")
    await stage.start_bot()
    assert all(chat.messages[-1].from_bot for chat in chats)
    assert sorted(chat.messages[-1].at for chat in chats)[30] > began + 1


async def test_the_alarm_rings_by_itself(table):
    """A nudge, and then its retry, with nothing to wake the bot but its own alarm."""
    await table.gm.say(KNIFE)
    due = table.stage.service.next_due()
    await table.stage.stop_bot()
    table.stage.offset = due - time.time() - 0.5
    table.server.fail("sendMessage")
    await table.stage.start_bot()
    await until(lambda: "waiting on you" in table.text)
    assert due <= table.last.at < due + 2


async def test_an_idle_bot_runs_no_query_per_game(stage):
    async def idle():
        queries = []
        db.connection().set_trace_callback(queries.append)
        stage.offset += 60
        stage.server.updates.end_poll()
        await stage.settle()
        stage.service.scheduler.wake()
        await stage.settle()
        db.connection().set_trace_callback(None)
        return len(queries)

    counts = []
    for games in (1, 5):
        for _ in range(games):
            table = Table(stage)
            await table.add_bot()
            await table.gm.say("/newgame")
            await table.gm.say("/clock Alarm 8 every 12h")
        counts.append(await idle())
    assert 0 < counts[0] == counts[1] < 20


async def test_slow_drawings_take_turns_with_other_work_and_a_newcomer_goes_next(monkeypatch):
    monkeypatch.setattr(pacing, "SLICE", 0.001)
    tasks, done = Tasks(), []
    gate = pacing.DrawingGate(tasks)

    async def draw(name):
        await gate.enter()
        with gate.timed():
            time.sleep(0.002)
        done.append(name)

    for chat in range(10):
        tasks.start(draw(chat))
    while len(done) < 3:
        await asyncio.sleep(0)
    tasks.start(draw("tapped"))
    await tasks.finish(5)
    assert (done.index("tapped"), len(done)) == (3, 11)
