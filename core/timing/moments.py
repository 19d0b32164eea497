"""Times of day and moments to come, as people type and read them."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from core.refusal import Refusal
from core.timing.days import MONTHS, WEEKDAYS, as_days
from core.timing.durations import YEAR, as_duration, phrase, read_duration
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
        raise Refusal(f'I can\'t read "{phrase(words)}" as a time of day. Try 9am, 21:30 or noon.')
    return minutes


def say_time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_moment(words: str, now: float, zone: str) -> list[float]:
    """Every future moment that the words may mean, earliest first. Several are for asking about."""
    words = phrase(words)
    length = re.sub(r"^after | from now$", "", words)
    readings = set()
    # A bare number goes this way too, to be asked for its unit.
    if as_duration(length) is not None or re.fullmatch(r"((in|for) )?\d{1,3}", words):
        readings.add(now + read_duration(length))
    # 12h is a length of time, but 21h30 may as well be a time of day.
    if not readings or re.fullmatch(r"\d\d?h\d\d", words):
        readings |= _on_calendar(words, now, zone)
    if not readings:
        raise Refusal(
            f'I can\'t find a day or time in "{words}". '
            "Try 3 days, tomorrow, fri 9am, 21:30 or 4 March."
        )
    if max(readings) <= now:
        passed = say_moment(max(readings), zone) if max(readings) > now - YEAR else "That day"
        raise Refusal(f"{passed} has passed. Give a later day or time.")
    if coming := sorted(at for at in readings if now < at <= now + YEAR):
        return coming
    raise Refusal("That is more than a year ahead, which is the limit. Give an earlier day.")


def say_moment(at: float, zone: str) -> str:
    wall = local(at, zone)
    weekday, month = WEEKDAYS[wall.weekday()][:3].title(), MONTHS[wall.month - 1][:3].title()
    # A zone with no abbreviation calls itself +04 or +0545.
    name = re.sub(r"^([+-])0?(\d\d?)(\d\d)?$", r"UTC\1\2:\3", f"{wall:%Z}").rstrip(":")
    return f"{weekday} {wall.day} {month}, {wall:%H:%M} {name}"


def _on_calendar(words: str, now: float, zone: str) -> set[float]:
    words = re.sub(r"^(until|untill|till|'?til|to|by) ", "", words)
    words = " ".join(re.sub(r",|(?<=\d)t(?=\d\d:)", " ", words).split())
    rest, _, last = words.rpartition(" ")
    if rest and (zones := abbreviated_zones(last)):
        # The speaker's own zone settles an abbreviation that several share.
        own = last == f"{local(now, zone):%Z}".lower()
        return {at for meant in ([zone] if own else zones) for at in _in_zone(rest, now, meant)}
    return set(_in_zone(words, now, zone))


def _in_zone(words: str, now: float, zone: str) -> Iterator[float]:
    today = local(now, zone).date()
    words = re.sub(r"\bthis (?=morning|afternoon|evening)", "today ", words)
    words = re.sub(r"\btonight\b", "today night", words)
    for minutes in _times(words):
        yield next_showing(minutes, now, zone)
    if days := as_days(words, today):
        yield from (instant(day, MORNING, zone) for day in days)
        return
    for space in re.finditer(" ", words):
        before, after = words[: space.start()], words[space.end() :]
        yield from _on_day(before, after, today, zone)
        yield from _on_day(after, before, today, zone)


def _on_day(day_words: str, time_words: str, today: date, zone: str) -> Iterator[float]:
    rest, _, part_of_day = day_words.rpartition(" ")
    if part_of_day not in ("morning", "afternoon", "evening", "night"):
        rest, part_of_day = day_words, ""
    for minutes in _times(time_words, part_of_day):
        # Friday midnight is the end of Friday.
        late = minutes == 0 and re.search(r"midnight|\b24", time_words)
        for day in as_days(rest, today):
            yield instant(day + timedelta(1 if late and day < date.max else 0), minutes, zone)


def _times(words: str, part_of_day: str = "") -> list[int]:
    """An hour on its own, as in "friday at 7", may be in either half of the day."""
    minutes = as_time_of_day(words)
    if minutes is None:
        return []
    if part_of_day and 60 <= minutes < 12 * 60 and not re.search(r"\d ?a", words):
        return [minutes if part_of_day == "morning" else minutes + 12 * 60]
    if re.fullmatch(r"(at )?([1-9]|1[01])( ?o'?clock)?", words):
        return [minutes, minutes + 12 * 60]
    return [minutes]
