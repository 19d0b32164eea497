"""Times of day and moments to come, as people type and read them."""

import re
from collections.abc import Collection, Iterator
from datetime import date
from functools import lru_cache

from msgspec import Struct

from core.i18n import _
from core.refusal import Refusal
from core.text import redrawable
from core.timing.days import as_days
from core.timing.durations import YEAR, as_duration, as_typed, phrase, read_duration
from core.timing.names import say_month, say_weekday
from core.timing.wall import instant, local, next_showing
from core.timing.zones import abbreviated_zones

MORNING = 9 * 60

_NAMED_HOURS = {
    "morning": 9,
    "noon": 12,
    "midday": 12,
    "afternoon": 15,
    "evening": 19,
    "night": 21,
    "midnight": 0,
}
_TIME = re.compile(r"(\d\d?)(?:(?:[:.h]| h )?([0-5]\d)(?::00)?)? ?(?:h|hrs|([ap])\.? ?m?\.?)?")
_HALVES = {
    r" ?o'?clock": "",
    r"(?<=\d) (in the morning)$": "am",
    r"(?<=\d) (in the afternoon|in the evening)$": "pm",
    r"^12(:00)? ?(?=noon|midnight)": "",
}
_PARTS_OF_DAY = {  # the hours of each, where those past 24 are the next morning's
    "morning": range(13),
    "afternoon": range(12, 19),
    "evening": range(16, 25),
    "night": range(18, 30),
}
_RECURRING = re.compile(r"(?:every|each|once|twice|per)\b|[a-z]+ly$")


class Reading(Struct, frozen=True):
    """One meaning of a typed day or time. `minutes` is None if no time of day was given."""

    day: date
    minutes: int | None
    zone: str

    def at(self, default: int) -> float:
        return instant(self.day, default if self.minutes is None else self.minutes, self.zone)

    def days_later(self, days: int) -> Reading:
        ordinal = min(max(self.day.toordinal() + days, 1), date.max.toordinal())
        return Reading(date.fromordinal(ordinal), self.minutes, self.zone)


@lru_cache
def as_time_of_day(words: str) -> int | None:
    words = re.sub(r"^(at |@ ?)", "", phrase(words))
    for pattern, plain in _HALVES.items():
        words = re.sub(pattern, plain, words)
    if words in _NAMED_HOURS:
        return _NAMED_HOURS[words] * 60
    found = _TIME.fullmatch(words)
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour * 60 + minute > 24 * 60 or (hour, half) == (0, "p") or (hour > 12 and half == "a"):
        return None
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour % 24 * 60 + minute


def read_time_of_day(words: str) -> int:
    """Minutes after midnight."""
    minutes = as_time_of_day(words)
    if minutes is None:
        raise Refusal(
            _(
                'I can\'t read "{words}" as a time of day. Try 9am, 21:30 or noon.',
                words=as_typed(words),
            )
        )
    return minutes


def say_time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_moment(words: str, now: float, zone: str) -> list[float]:
    """Every future moment that the words may mean, earliest first. Several are for asking about."""
    moments = as_moments(phrase(words), now, zone)
    if not moments:
        raise Refusal(
            _(
                'I can\'t find a day or time in "{words}". '
                "Try 3 days, tomorrow, fri 9am, 21:30 or 4 March.",
                words=as_typed(words),
            )
        )
    check_coming(moments, now, zone)
    return sorted(at for at in moments if is_coming(at, now))


def as_moments(words: str, now: float, zone: str) -> set[float]:
    """Every moment that a lower-case phrase may mean, past or future."""
    length = as_length(words)
    moments = {now + read_duration(length)} if length else set()
    # 12h is a length of time, but 21h30 may as well be a time of day.
    if not moments or re.fullmatch(r"\d\d?h\d\d", words):
        words = re.sub(r"^(until|untill|till|'?til|to|by) ", "", words)
        moments |= {reading.at(MORNING) for reading in on_calendar(words, now, zone)}
    return moments


def as_length(words: str) -> str | None:
    """The words for `read_duration`, if these are one stretch of time, as in "3 days from now"."""
    length = re.sub(r"^after | from now$", "", words)
    # A bare number counts too, to be asked for its unit.
    if as_duration(length) is not None or re.fullmatch(r"((in|for) )?\d{1,3}", words):
        return None if _RECURRING.match(length) else length
    return None


def is_coming(at: float, now: float) -> bool:
    return now < at <= now + YEAR


def check_coming(moments: Collection[float], now: float, zone: str) -> None:
    """Refuse unless at least one of them is within the year to come."""
    if any(is_coming(at, now) for at in moments):
        return
    if max(moments) > now:
        raise Refusal(_("That is more than a year ahead, which is the limit. Give an earlier day."))
    if max(moments) <= now - YEAR:
        raise Refusal(_("That day has passed. Give a later day or time."))
    passed = say_moment(max(moments), zone)
    raise Refusal(_("{moment} has passed. Give a later day or time.", moment=passed))


@redrawable
def say_moment(at: float, zone: str) -> str:
    wall = local(at, zone)
    # A zone with no abbreviation calls itself +04 or +0545.
    name = re.sub(r"^([+-])0?(\d\d?)(\d\d)?$", r"UTC\1\2:\3", f"{wall:%Z}").rstrip(":")
    clock = f"{wall:%H:%M}"
    return _("{day}, {time} {zone}", day=say_day(at, zone), time=clock, zone=name)


def say_day(at: float, zone: str) -> str:
    wall = local(at, zone)
    return _(
        "{weekday} {day} {month}", weekday=say_weekday(wall), day=wall.day, month=say_month(wall)
    )


@lru_cache  # an absence is cut up in several ways, which share their pieces
def on_calendar(words: str, now: float, zone: str) -> frozenset[Reading]:
    """Every meaning of a day, a time of day or both, perhaps with a zone's abbreviation."""
    words = " ".join(re.sub(r",|(?<=\d)t(?=\d\d:)", " ", words).split())
    rest, _space, last = words.rpartition(" ")
    if rest and (zones := abbreviated_zones(last)):
        # The speaker's own zone settles an abbreviation that several share.
        own = last == f"{local(now, zone):%Z}".lower()
        meant = [zone] if own else zones
        return frozenset(reading for each in meant for reading in _in_zone(rest, now, each))
    return frozenset(_in_zone(words, now, zone))


def _in_zone(words: str, now: float, zone: str) -> Iterator[Reading]:
    words = re.sub(r"\bthis (?=morning|afternoon|evening)", "today ", words)
    words = re.sub(r"\btonight\b", "today night", words)
    for minutes in _times(words):
        yield Reading(local(next_showing(minutes, now, zone), zone).date(), minutes, zone)
    if days := as_days(words, local(now, zone).date()):
        yield from (Reading(day, None, zone) for day in days)
        return
    for space in re.finditer(" ", words):
        before, after = words[: space.start()], words[space.end() :]
        yield from _on_day(before, after, now, zone)
        yield from _on_day(after, before, now, zone)


def _on_day(day_words: str, time_words: str, now: float, zone: str) -> Iterator[Reading]:
    rest, _space, part_of_day = day_words.rpartition(" ")
    if part_of_day not in _PARTS_OF_DAY:
        rest, part_of_day = day_words, ""
    today = local(now, zone).date()
    for minutes in _times(time_words, part_of_day):
        if minutes == 0 and re.search(r"midnight|\b24", time_words):
            minutes = 24 * 60  # Friday midnight is the end of Friday
        for day in as_days(rest, today):
            reading = Reading(day, minutes % (24 * 60), zone).days_later(minutes // (24 * 60))
            # By the afternoon, "today at 8:15" can only be the evening.
            if day == today and reading.at(0) <= now and _either_half(time_words):
                reading = Reading(day, minutes % (12 * 60) + 12 * 60, zone)
            yield reading


def _either_half(time_words: str) -> bool:
    return bool(re.fullmatch(r"(at )?([1-9]|1[01])[:.]\d\d", time_words))


def _times(words: str, part_of_day: str = "") -> list[int]:
    """An hour on its own, as in "friday at 7", may be in either half of the day."""
    minutes = as_time_of_day(words)
    if minutes is None:
        return []
    if part_of_day:
        exact = minutes >= 13 * 60 or re.search(r"\d ?[ap]|noon|mid|morning|evening|night", words)
        meanings = range(minutes, 30 * 60, (24 if exact else 12) * 60)
        return [each for each in meanings if each // 60 in _PARTS_OF_DAY[part_of_day]][:1]
    if re.fullmatch(r"(at )?([1-9]|1[01])( ?o'?clock)?", words):
        return [minutes, minutes + 12 * 60]
    return [minutes]
