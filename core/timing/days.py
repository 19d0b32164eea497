"""Days of the calendar, as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta

# Not the calendar module's names, which follow the machine's locale.
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAY_NAME = f"(?:{'|'.join([*WEEKDAYS, *[day[:3] for day in WEEKDAYS]])}|tues|weds|thurs?)"
MONTH_NAME = f"(?:{'|'.join([*MONTHS, *[month[:3] for month in MONTHS]])}|sept)"
_DAYS_AHEAD = {
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "tommorow": 1,
    "tomorow": 1,
    "tmr": 1,
    "tmrw": 1,
    "day after tomorrow": 2,
}
RELATIVE_DAYS = [words for words in _DAYS_AHEAD if " " not in words]
_YEAR = r"(?:[ ./-]+(?P<year>\d{4}))?"
_ANY_YEAR = r"(?P<year>\d{4}|\d\d)"
# The words are read in every way that fits, so 03/04 gives two days.
_DATES = (
    r"(?P<year>\d{4})[./-](?P<month>\d\d?)[./-](?P<day>\d\d?)",
    r"(?P<day>\d\d?)[ ./-]*(?P<month>[a-z]+)\.?" + _YEAR,
    r"(?P<month>[a-z]+)[ ./-]*(?P<day>\d\d?)" + _YEAR,
    rf"(?P<day>\d\d?)(?:[/-]|\. ?)(?P<month>\d\d?)(?:(?:[/-]|\. ?){_ANY_YEAR}|\.)?",
    rf"(?P<month>\d\d?)[/-](?P<day>\d\d?)(?:[/-]{_ANY_YEAR})?",
    rf"(?P<month>\d\d?)\.(?P<day>1[3-9]|[23]\d)\.{_ANY_YEAR}",
)


def as_days(words: str, today: date) -> list[date]:
    """Every day that a lower-case phrase may mean."""
    words = re.sub(r"\b(on|the|of) ", "", words)
    if words in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[words])]
    if words == "next week":
        return [today + timedelta(7 - today.weekday())]
    if words in ("weekend", "this weekend"):
        words = "this saturday"
    if weekdays := _as_weekdays(words, today):
        return weekdays
    first, _, rest = words.partition(" ")
    if (weekday := _position(first, WEEKDAYS)) is not None:
        days = _as_dates(rest, today)
        agreed = [day for day in days if day.weekday() == weekday]
        return agreed or [each for day in days[:1] for each in _either(day, weekday, today)]
    return _as_dates(words, today)


def _either(day: date, weekday: int, today: date) -> list[date]:
    """For a date that isn't the weekday named: that date, and that weekday on each side of it."""
    if not today < day < today + timedelta(365):
        return []
    after = day + timedelta((weekday - day.weekday()) % 7)
    return [each for each in (after - timedelta(7), day, after) if each >= today]


def _position(word: str, names: tuple[str, ...]) -> int | None:
    word = word.rstrip(".").replace("weds", "wed")
    return next((i for i, name in enumerate(names) if word[2:] and name.startswith(word)), None)


def _as_weekdays(words: str, today: date) -> list[date]:
    if words.endswith(" next week"):
        which, name = "next week", words.removesuffix(" next week")
    else:
        which, _, name = words.rpartition(" ")
    weekday = _position(name, WEEKDAYS)
    if weekday is None:
        return []
    soonest = (weekday - today.weekday()) % 7
    next_week = weekday - today.weekday() + 7
    ahead = {
        "": {soonest, soonest or 7},
        "this": {soonest},
        "next": {soonest or 7, next_week},
        "next week": {next_week},
    }
    return [today + timedelta(days) for days in sorted(ahead.get(which, ()))]


def _as_dates(words: str, today: date) -> list[date]:
    if ordinal := re.fullmatch(r"(\d\d?)(st|nd|rd|th)", words):
        coming = (today + timedelta(days) for days in range(62))
        return [day for day in coming if day.day == int(ordinal[1])][:1]
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", words)
    readings = (re.fullmatch(pattern, words) for pattern in _DATES)
    return sorted({day for found in readings if found and (day := _date(found, today))})


def _date(found: re.Match[str], today: date) -> date | None:
    """Without a year, it is the next such day."""
    year, month = found["year"], found["month"]
    index = int(month) - 1 if month.isdecimal() else _position(month, MONTHS)
    if index is None:
        return None
    years = [int(year if len(year) == 4 else "20" + year)] if year else []
    for number in years or range(today.year, today.year + 5):
        with suppress(ValueError):
            day = date(number, index + 1, int(found["day"]))
            if year or day >= today:
                return day
    return None
