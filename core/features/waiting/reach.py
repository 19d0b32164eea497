"""When a message of ours can ring someone's phone."""

from functools import lru_cache

from core.engine import quiet
from core.engine.table import Table
from core.store.models import Person
from core.timing.durations import DAY, HOUR
from core.timing.hours import Quiet

CHANCE = HOUR  # awake and unbroken, which everyone gets between a warning and a deadline
STEP = HOUR / 4  # by which an earlier time is looked for


def _silencers(table: Table, person: Person) -> frozenset[Quiet]:
    """Their own quiet hours in private chat, and everyone's in the group."""
    return frozenset([quiet.hours(person)] if person.reachable else quiet.sleepers(table.game.chat))


def next_ring(table: Table, person: Person, since: float) -> float | None:
    """The first moment at which a nudge would ring. None if someone is always asleep."""
    return _all_awake(_silencers(table, person), since)


@lru_cache(maxsize=64)
def _all_awake(sleepers: frozenset[Quiet], since: float) -> float | None:
    at = since
    while at < since + 2 * DAY:
        latest = max((each.wakes(at) for each in sleepers), default=at)
        if latest == at:
            return at
        at = latest
    return None


def chance_ends(person: Person, since: float) -> float:
    """The end of their first unbroken waking hour."""
    return _chance_ends(quiet.hours(person), since)


def _chance_ends(hours: Quiet, since: float) -> float:
    start = hours.wakes(since)
    if hours.after(start, CHANCE - 1) > start + CHANCE:
        start = hours.wakes(start + CHANCE)
    return start + CHANCE


def warning_time(table: Table, person: Person, wanted: float, deadline: float) -> float:
    """The time nearest to `wanted` at which a warning rings, and leaves a chance to move."""
    sleepers, now = _silencers(table, person), table.uow.now
    return _warning_time(sleepers, quiet.hours(person), now, max(wanted, now), deadline)


@lru_cache(maxsize=64)
def _warning_time(
    sleepers: frozenset[Quiet], own: Quiet, now: float, wanted: float, deadline: float
) -> float:
    if _all_awake(sleepers, wanted) is None:
        return wanted
    for steps in range(int(min(wanted - now, DAY) / STEP) + 1):
        at = _all_awake(sleepers, wanted - steps * STEP)
        if at and _chance_ends(own, at) <= deadline:
            return at
    return now


def unreachable(table: Table) -> list[int]:
    """Those whom only the group can ring, at a table where quiet hours silence it."""
    seats = table.seats
    closed = [
        seat.number
        for seat in seats.seated
        if any(not person.reachable for person in seats.people(seat.number))
    ]
    return closed if closed and quiet.sleepers(table.game.chat) else []
