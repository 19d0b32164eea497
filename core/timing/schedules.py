"""When a clock ticks by itself."""

import re
from datetime import timedelta

from msgspec import Struct

from core.i18n import N_, _
from core.refusal import Refusal
from core.timing.durations import (
    DAY,
    HOUR,
    WEEK,
    as_duration,
    as_typed,
    phrase,
    read_duration,
    say_duration,
)
from core.timing.moments import as_time_of_day, say_time_of_day
from core.timing.wall import instant, local, next_showing

_ADVERBS = {HOUR: N_("hourly"), DAY: N_("daily"), WEEK: N_("weekly")}
_ADVERBS_WITH_TIME = {
    HOUR: N_("hourly from {time}"),
    DAY: N_("daily at {time}"),
    WEEK: N_("weekly at {time}"),
}


class Schedule(Struct, frozen=True):
    """`every` is in seconds, and `at` in minutes after midnight in the table's zone.

    A period of whole days keeps to `at` as the clocks change. Any other only starts there.
    """

    every: float
    at: int | None = None

    def first(self, now: float, zone: str) -> float:
        return now + self.every if self.at is None else next_showing(self.at, now, zone)

    def catch_up(self, due: float, now: float, zone: str) -> tuple[int, float]:
        """How many ticks are owed from `due` through `now`, and when the next is due."""
        if now < due:
            return 0, due
        # An estimate from below: changes of the clocks, or a pause, move a tick by under two days.
        slack = 2 * DAY if self.keeps_to_wall else 0
        owed = max(int((now - due - slack) // self.every), 1)
        while (following := self._tick(due, owed, zone)) <= now:
            owed += 1
        return owed, following

    def say(self) -> str:
        length = say_duration(self.every)
        if self.at is None:
            return _(_ADVERBS.get(self.every) or N_("every {length}"), length=length)
        time = say_time_of_day(self.at)
        if self.every in _ADVERBS_WITH_TIME:
            return _(_ADVERBS_WITH_TIME[self.every], time=time)
        if self.keeps_to_wall:
            return _("every {length} at {time}", length=length, time=time)
        return _("every {length} from {time}", length=length, time=time)

    @property
    def keeps_to_wall(self) -> bool:
        return self.at is not None and not self.every % DAY

    def _tick(self, due: float, number: int, zone: str) -> float:
        if self.at is None or not self.keeps_to_wall:
            return due + number * self.every
        # `due` belongs to the day whose tick is nearest, even if it was moved past midnight.
        day = (local(due, zone) + timedelta(hours=12, minutes=-self.at)).date()
        return instant(day + timedelta(seconds=number * self.every), self.at, zone)


def read_schedule(typed: str) -> Schedule:
    words = phrase(typed)
    if _is_period(words) or re.fullmatch(r"((every|each) )?\d{1,3}", words):
        return Schedule(read_duration(words))
    if (at := as_time_of_day(re.sub(r"^(every|each) (?=[a-z])", "", words))) is not None:
        return Schedule(DAY, at)
    for gap in re.finditer(r",? (?:starting at |starting |from )?", words):
        before, after = words[: gap.start()], words[gap.end() :]
        for period, time in (before, after), (after, before):
            at = as_time_of_day(time)
            # In "every 2 days 6" the 6 may as well be hours.
            clear = not time.isdecimal() or len(time) == 4 or gap[0].strip(", ")
            if at is not None and clear and _is_period(period):
                return Schedule(read_duration(period), at)
    raise Refusal(
        _(
            'I can\'t read "{words}" as a schedule. '
            "Try every 12h, weekly, daily at 9am or every 2 days at 21:30.",
            words=as_typed(typed),
        )
    )


def _is_period(words: str) -> bool:
    """Not "in 3 days" or "for 3 days", which happen once."""
    return as_duration(words) is not None and not words.startswith(("in ", "for "))
