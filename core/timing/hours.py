"""Time that doesn't count: quiet hours and weekends."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from datetime import datetime
from math import floor

from msgspec import Struct

from core.i18n import _
from core.refusal import Refusal
from core.timing.durations import DAY, MINUTE, phrase
from core.timing.moments import read_time_of_day, say_time_of_day
from core.timing.wall import local, offset

QUIET_LIMIT = 20  # hours a day


class Quiet(Struct, frozen=True):
    """Minutes after midnight, from `start` up to `end`. They are equal for no quiet hours."""

    zone: str
    start: int
    end: int

    def covers(self, now: float) -> bool:
        return self.start != self.end and not self._awake(local(now, self.zone))

    def wakes(self, now: float) -> float:
        """The first waking moment, which is `now` for someone awake."""
        return self.after(now, 0)

    def after(self, now: float, seconds: float) -> float:
        """When that much waking time has passed. It is never within the quiet hours."""
        if self.start == self.end:
            return now + seconds
        return _after(now, seconds, self.zone, (self.start, self.end), self._awake)

    def _awake(self, wall: datetime) -> bool:
        minutes = wall.hour * 60 + wall.minute
        return (minutes - self.start) % 1440 >= (self.end - self.start) % 1440


def read_quiet_hours(words: str) -> tuple[int, int]:
    """The start and the end, in minutes after midnight. Both are 0 for "off"."""
    words = phrase(words)
    if words in ("off", "none", "no"):
        return 0, 0
    ends = re.split(r" ?- ?| (?:to|until|till|and|at) ", re.sub("^(from|between) ", "", words))
    if len(ends) != 2:
        raise Refusal(_("Give a start and an end, such as 23:00-07:30, or say off."))
    start, end = map(read_time_of_day, ends)
    # 11-7 and 11:30-7:00 are nights, though they read as starting in the morning.
    twelve_hour = ends[0].isdecimal() or re.fullmatch(r"[\d:.]+-[1-9].*", "-".join(ends))
    too_long = not 0 < (end - start) % (24 * 60) <= QUIET_LIMIT * 60
    if too_long or (twelve_hour and end < start < 13 * 60):
        raise Refusal(
            _(
                "Do you mean from {start}? "
                "Write it like 22:00-08:00 or 10pm-8am, for up to {most} hours.",
                start=say_time_of_day(start),
                most=QUIET_LIMIT,
            )
        )
    return start, end


def after_weekdays(now: float, seconds: float, zone: str) -> float:
    """When that much time has passed outside Saturdays and Sundays. It is never on one."""
    return _after(now, seconds, zone, (0,), lambda wall: wall.weekday() < 5)


def _after(
    now: float,
    seconds: float,
    zone: str,
    turns: tuple[int, ...],
    counts: Callable[[datetime], bool],
) -> float:
    """`counts` may change its answer only at the times of day in `turns`."""
    while True:
        end = min(_turns(floor(now), zone, turns))
        if counts(local(floor(now), zone)):
            if now + seconds < end:
                return now + seconds
            seconds = max(seconds - (end - now), 0)
        now = end


def _turns(now: int, zone: str, turns: tuple[int, ...]) -> Iterator[float]:
    """When the wall clock next shows each of these times, or is changed before it does."""
    ahead = offset(now, zone)
    for minutes in turns:
        wait = int((minutes * MINUTE - now - ahead) % DAY or DAY)
        if offset(now + wait, zone) != ahead:
            wait = bisect_left(range(wait), True, key=lambda s: offset(now + s, zone) != ahead)
        yield float(now + wait)
