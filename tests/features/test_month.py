"""A month across both daylight-saving changes, with one player vanishing and two outages."""

import random
import re
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from core.store.models import Clock, PromptRow, Seat, Timer
from core.timing.durations import DAY, HOUR
from tests.table import button

ZONES = [
    "Europe/Berlin",
    "America/Los_Angeles",
    "Asia/Kolkata",
    "Australia/Sydney",
    "Europe/Berlin",
]
START = datetime(2027, 3, 8, 12, tzinfo=UTC).timestamp()  # the clocks change on 14/3, 28/3 and 4/4
VANISHES = 6  # the day on which Greg does
OUTAGES = {10: 30, 21: 7}  # hours, by day


def asleep(zone, at):
    return not 8 <= datetime.fromtimestamp(at, ZoneInfo(zone)).hour < 22


async def check_phone(person, table, chance):
    """Do what the newest cards ask, now and then."""
    is_gm = person is table.gm
    room = person.private if is_gm else person
    for label in ("Play for them", "Skip") if is_gm else ():
        for message in [m for m in room.messages if button(m, label) and not m.deleted]:
            await room.tap(label, on=message)
    for label in ("Narrated", "Next round") if is_gm else ("Roll", "A ·", "Posted"):
        for message in [m for m in table.messages if button(m, label) and person.id in m.mentions]:
            await person.tap(label, on=message)
    if is_gm and chance.random() < 0.3:
        name = chance.choice(["Lucas", "Minerva", "Greg", "Bo"])
        await person.say(f"/action {name} Sneak\n+ Get past\n- Be seen")


async def test_a_month_in_four_zones(table):
    chance, stage = random.Random(5), table.stage
    table.dice.free = True
    await stage.stop_bot()
    await stage.skip(START - stage.now())
    await stage.start_bot()
    await table.bystander.tap("Join")
    zones = dict(zip(table.people, ZONES, strict=True))
    for person, zone in zones.items():
        # Bo never opens the private chat.
        await (person if person is table.bystander else person.private).say(f"/me {zone}")
        if person is not table.gm:
            await person.say("/sheet Sneak 1")
    began = stage.now()
    await table.gm.say("/clock Tide 24 every 12h repeating")
    await table.gm.say("/clock Dawn 24 daily at 02:30 repeating")
    await table.gm.say("/scene The long job.")
    outages, mark = dict(OUTAGES), table.mark()
    while (day := int((stage.now() - began) // DAY)) < 30:
        if hours := outages.pop(day, 0):
            await stage.stop_bot()
            await stage.skip(hours * HOUR)
            await stage.start_bot()
        await table.skip(hours=5)
        for person, zone in zones.items():
            gone = person is table.greg and day >= VANISHES
            if not gone and not asleep(zone, stage.now()) and chance.random() < 0.35:
                await check_phone(person, table, chance)

    sent = [call for call in table.server.calls[mark:] if call.method.startswith("send")]
    for person, zone in zones.items():
        loud = [c for c in sent if not c.params.get("disable_notification")]
        rings = [c for c in loud if c.chat_id in (person.id, table.group.id)]
        assert rings or person is table.bystander  # here someone is nearly always asleep
        assert not [c for c in rings if asleep(zone, c.at)]
    nudges = [c for c in sent if "is waiting on you" in c.params.get("text", "")]
    assert len(nudges) > 10
    assert max(Counter((c.chat_id, c.params["text"], c.at // HOUR) for c in nudges).values()) == 1

    ticks = {clock.name: clock.laps * 24 + clock.filled for clock in Clock.select()}
    assert ticks["Tide"] == (stage.now() - began) // (12 * HOUR)
    berlin = datetime.fromtimestamp(stage.now(), ZoneInfo("Europe/Berlin"))
    mornings = (berlin.date() - datetime.fromtimestamp(began, UTC).date()).days
    assert ticks["Dawn"] == mornings - ((berlin.hour, berlin.minute) < (2, 30))

    # Everyone stops. The GM hears of each player who is still awaited, and then there is silence.
    await table.skip(days=6)
    awaited = {seat for row in PromptRow.select() for seat in row.waits if seat}
    assert awaited
    for seat in Seat.select().where(Seat.number.in_(list(awaited))):
        assert re.search(rf"⏳.*{seat.name}.*n't moved", table.gm.private.text)
    assert not Timer.select().where(Timer.what == "nudge").count()
