"""Deadlines among random nudges, snoozes, absences, pauses, zones and outages."""

import random
import re

import pytest

from core.store.models import Entry, Seat
from core.timing.durations import MINUTE
from tests.table import KNIFE, Table, matching

ZONES = ["", "Berlin", "Los Angeles", "Tokyo", "Sydney"]
SHOWN = re.compile(r'Deadline: <tg-time unix="(\d+)"')


async def set_up(stage, chance):
    table = await Table(stage).start()
    stage.dice.free = True
    for person in (table.gm, *table.players):
        where = chance.choice([person, person.private])
        if zone := chance.choice(ZONES):
            await where.say(f"/me {zone}")
    await table.lucas.say("/sheet Assault 1")
    await table.lucas.say("/me")
    for label in ("Standing orders", "At deadline", "Safety first", "Done"):
        await table.lucas.tap(label)
    await table.gm.say("/settings")
    for label in ("Nudges", chance.choice(["6 hours", "Daily", "3 days", "Off"]), "Done"):
        await table.gm.tap(label)
    await table.skip(hours=chance.uniform(0, 24))
    await table.gm.say(chance.choice([KNIFE, "/scene Night.", "/vote Rest here?"]))
    return table


async def set_deadline(table, chance):
    cards = [m for m in table.messages if matching(m, "More") and "Waiting on" in m.text]
    if cards and "(GM)" not in cards[-1].text:
        await table.gm.tap("More", on=cards[-1])
        for label in ("Deadline…", "Another time…"):
            await table.gm.tap(label)
        await table.gm.answer(chance.choice(["1h", "5h", "12h", "30h", "3d", "7d"]))


async def snooze(table, chance):
    player = chance.choice(table.players)
    for room in (player, player.private):
        for nudge in [m for m in room.messages if m.text.startswith("🔔")][-1:]:
            for button in [b for b in nudge.buttons if "snooze" in b["callback_data"]][:1]:
                await room.press(nudge, button["callback_data"])


async def go_away(table, chance):
    await chance.choice(table.players).say(f"/away {chance.choice([3, 20, 50])}h")


async def pause(table, chance):
    await table.gm.say("/pause")
    await table.skip(hours=chance.uniform(1, 60))
    await table.gm.say("/resume")


async def outage(table, chance):
    await table.stage.stop_bot()
    await table.skip(hours=chance.uniform(1, 60))
    await table.stage.start_bot()


@pytest.mark.parametrize("seed", range(8))
async def test_nobody_is_passed_over_early_or_unwarned(stage, history, seed):
    chance = random.Random(seed)
    table = await set_up(stage, chance)
    await set_deadline(table, chance)
    for _ in range(5):
        await table.skip(hours=chance.uniform(0, 12))
        await chance.choice([set_deadline, snooze, snooze, go_away, pause, outage])(table, chance)
    await table.skip(days=10)

    done_for = Entry.select().where(Entry.kind.in_(["skip", "result"]))
    assert done_for
    for entry in done_for:
        calls = [c for c in stage.server.calls if c.at < entry.at and c.chat_id == table.group.id]
        texts = [call.params.get("text", "") for call in calls]
        shown = [
            found[1] for text in texts if text[:1] not in "🔔📌" and (found := SHOWN.search(text))
        ]
        assert entry.at >= int(shown[-1])
        if entry.kind == "skip":
            seat = Seat.get(Seat.number == entry.seat)
            before = [m for m in history if m.at < entry.at - 50 * MINUTE]
            rung = any(m.text.startswith("🔔") and seat.user in m.rang for m in before)
            told = any(f"I can't reach {seat.name}" in m.text for m in history)
            assert rung or told
