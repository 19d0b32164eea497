"""Absences as people type them: an end, perhaps a start, and perhaps a reason."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from difflib import get_close_matches
from math import inf

from msgspec import Struct

from core.i18n import _
from core.refusal import Refusal
from core.text import short
from core.timing.days import MONTH_NAME, RELATIVE_DAYS, WEEKDAY_NAME, WEEKDAYS
from core.timing.durations import DAY, YEAR, phrase, read_duration
from core.timing.moments import (
    MORNING,
    Reading,
    as_length,
    as_moments,
    check_coming,
    is_coming,
    on_calendar,
)
from core.timing.translating import foreign_words, in_english
from core.timing.wall import instant, local
from core.typed import PHRASE_LIMIT

# A word like one of these belongs to the dates, and is never taken for part of a reason.
_ABOUT_TIME = re.compile(
    rf"""\d | \b(?: {WEEKDAY_NAME}s? | (?!may[ ][a-z]){MONTH_NAME} | {"|".join(RELATIVE_DAYS)}
    | (?:minute|hour|day|week|weekend|fortnight|month|year)s? | mins | hrs? | wks?
    | tonight | noon | midday | midnight | morning | afternoon | evening
    | inclusive | onwards? | indefinitely | further[ ]notice )\b""",
    re.I | re.X,
)
_NEARBY = 4  # words such as "for a couple of" and "from now", which go with those above
_WORD = re.compile(r"""[\w"'.+@-][^\s,;()]*""")
_QUOTED = re.compile(r'"([^"]*)"')
# How the dates begin when a reason comes first, as in "sick until friday".
_OPENING = re.compile(r"(?:until|till|for|from|between|back)\b", re.I)
# A reason that begins like this was meant to go on with the dates.
_GOES_ON = re.compile(
    r"(?:untill?|'?till?|to|through|thru|or|from|back (?:on|in|at|by|after))\b|\+", re.I
)
# In "friday, 2 exams" the 2 is no hour.
_COUNTS = re.compile(r"(?:day|morrow),? \d\d?$", re.I)

_UNTIL = r"(?:up )?(?:untill?|'?till?|to)"
_BACK = r"(?:(?:and|then) )?(?:(?:i'm|i'll be) )?(?:back|returning)(?: by)?"
_FROM = r"(?:starting from|starting|leaving|from|since|between)"
_NEXT = r"(?:for |over )?(?:the )?next(?= \d| [a-z ]+ [a-z]+s$)"
_LINK = re.compile(
    rf" ?(?:->?|→|\.\.+) ?(?:{_BACK} )?"
    rf"|[,;.]? (?:{_UNTIL}|{_BACK}|(?P<through>through|and)|(?P<lasts>for)) "
)
_REWORDINGS = {
    r"\bthru\b": "through",
    rf"^(.*)(?:\b{_UNTIL} |- ?)(.+?),? \(?inclusive\)?$": r"\1 through \2",
    r"^ ?through ": "now through ",
    r"^between (.+) and ": r"\1 to ",
    r" onwards?$": " until further notice",
    rf"^(?:for )?(.+?),? {_FROM} (?!now$)(.+)": r"\2 for \1",
    r"  ": " ",
}
_OPEN_ENDED = re.compile(r"(?:until )?further notice|indefinitely")
_DAY_NUMBER = re.compile(r"(?:the )?(\d\d?)(?:st|nd|rd|th|\.)?")
_WITH_MONTH = re.compile(rf"\b{MONTH_NAME}\b|\d[./-]\d")
_RELATIVE = re.compile(rf"\b(?:next|this|tonight|{'|'.join(RELATIVE_DAYS)})\b")
_BEGUN = 31 * DAY  # how long ago a first date may have been


class Absence(Struct, frozen=True, order=True):
    start: float  # 0 if it starts at once
    until: float  # infinite until further notice


def read_absence(words: str, now: float, zone: str) -> tuple[list[Absence], str]:
    """Every absence that the words may mean, and the reason given.

    Several are for asking about. There are none if the words are only a reason.
    """
    words = " ".join(words.split())
    quoted = _QUOTED.findall(words)
    if is_about_time(rest := _QUOTED.sub(" ", words)):
        words = " ".join(rest.split())
    else:
        quoted = []
    for before, dates, after in _divisions(words):
        if absences := set(_absences(phrase(dates), now, zone)):
            return _coming(absences, now, zone), _reason(before, after, *quoted)
    if not (is_about_time(words) or _goes_on(words)):
        return [], _reason(words)
    raise Refusal(
        _(
            'I can\'t read all of "{words}" as an absence. Try 3 days, until friday or '
            "Jan 8 - Jan 15, with any reason after it. If the reason has a number or a day in it, "
            "put it in quotes.",
            words=short(words, 80),
        )
    )


def is_about_time(words: str) -> bool:
    return bool(_timely(words))


def _timely(words: str) -> list[re.Match[str]]:
    # As in English, a number in words is no date by itself: "tengo un examen".
    worded = (pair for pair in foreign_words(words) if not pair[1][0].isdecimal())
    foreign = [found for found, keyword in worded if _ABOUT_TIME.search(keyword)]
    return sorted([*_ABOUT_TIME.finditer(words), *foreign], key=re.Match.start)


def _divisions(words: str) -> Iterator[tuple[str, str, str]]:
    """The ways to cut out the dates that leave nothing about time outside, longest first."""
    timely = _timely(words)
    if not timely:
        return
    found = list(_WORD.finditer(words))
    starts = [word.start() for word in found if word.start() <= timely[0].start()]
    ends = [word.end() for word in found if word.end() >= timely[-1].end()]
    for start in starts[-_NEARBY - 1 :]:
        before = words[:start].strip()
        opens = _OPENING.match(in_english(words[start : start + 40])) and before.lower() != "not"
        if not before or before[-1] in ",:;.(-" or opens:
            for end in reversed(ends[: _NEARBY + 1]):
                dates, after = words[start:end].rstrip(":"), words[end:]
                counts = after.startswith(" ") and _COUNTS.search(dates)
                # "El 5 de marso" has a misspelt month, not a reason.
                month = dates[-1:].isdecimal() and in_english(after[:40]).startswith(" of ")
                if not (_goes_on(after) or counts or month):
                    yield before, dates, after


def _goes_on(rest: str) -> bool:
    """Also true of a misspelt day, as in "monday - fridy"."""
    rest = in_english(rest.lstrip(" ,;:(-")[:40]) if _timely(rest) else rest.lstrip(" ,;:(-")
    first = rest[:20].lower().partition(" ")[0]
    return bool(_GOES_ON.match(rest) or get_close_matches(first, [*WEEKDAYS, "tomorrow"], 1, 0.75))


def _reason(*pieces: str) -> str:
    bare = [re.sub(r"^[,;:.-](?: |$)|^,|(?:[,;:]| -| \()$", "", each.strip()) for each in pieces]
    reason = ", ".join(re.sub(r"^\((.*)\)$|^\)$", r"\1", each.strip()) for each in bare if each)
    if len(reason) > PHRASE_LIMIT:
        raise Refusal(
            _(
                "That reason has {length} characters and the limit is {most}. Shorten it.",
                length=len(reason),
                most=PHRASE_LIMIT,
            )
        )
    return reason.strip(" ,")


def _coming(absences: set[Absence], now: float, zone: str) -> list[Absence]:
    if not any(each.until == inf for each in absences):
        check_coming([each.until for each in absences], now, zone)
    elif later := [each.start for each in absences if each.start > now]:
        check_coming(later, now, zone)
    return sorted(
        {
            Absence(each.start if each.start > now else 0, each.until)
            for each in absences
            if each.until == inf or is_coming(each.until, now)
        }
    )


def _absences(words: str, now: float, zone: str) -> Iterator[Absence]:
    today = local(now, zone).date()
    if periods := _periods(words, today):
        for leaves, back in periods:
            yield Absence(instant(leaves, 0, zone), instant(back, MORNING, zone))
        return
    if _OPEN_ENDED.fullmatch(words):
        yield Absence(0, inf)
        return

    end = re.sub(rf"^(?:{_UNTIL}|{_BACK}|{_NEXT}) ", "", words)
    yield from (Absence(0, at) for at in as_moments(end, now, zone))

    for pattern, plain in _REWORDINGS.items():
        words = re.sub(pattern, plain, words)
    span = re.sub(rf"^{_FROM} ", "", words)
    if span != words:
        yield from (Absence(start.at(0), inf) for start in _starts(span, now, zone))
    for link in list(_LINK.finditer(span))[:6]:
        first, last = span[: link.start()].rstrip(" ,"), span[link.end() :]
        if link["lasts"]:
            yield from _lasting(first, last, now, zone)
        else:
            yield from _between(first, last, bool(link["through"]), now, zone)


def _periods(words: str, today: date) -> list[tuple[date, date]]:
    """For words such as "this week": the first day away, and the day of coming back."""
    if words in ("week", "day"):  # as lengths of time
        return []
    words = re.sub(r"^(?:for |over |on )?(?:all |(?:the )?rest of )?(?:the |this )?", "", words)
    monday = today + timedelta(7 - today.weekday())
    days = {
        "week": [(-7, 0)],
        "next week": [(0, 7)],
        "weekend": [(-2, 0)],
        "next weekend": [(5, 7)] if today.weekday() > 4 else [(-2, 0), (5, 7)],
    }
    if words in ("today", "day"):
        return [(today, today + timedelta(1))]
    return [(monday + timedelta(a), monday + timedelta(b)) for a, b in days.get(words, [])]


def _starts(words: str, now: float, zone: str) -> frozenset[Reading]:
    length = as_length(words) if words.startswith("in ") else None
    if words == "now" or length:
        wall = local(now + (read_duration(length) if length else 0), zone)
        return frozenset([Reading(wall.date(), wall.hour * 60 + wall.minute, zone)])
    return on_calendar(words, now, zone)


def _lasting(start_words: str, length_words: str, now: float, zone: str) -> Iterator[Absence]:
    if length := as_length(length_words):
        for start in _starts(start_words, now, zone):
            seconds, begins = read_duration(length), max(start.at(0), now)
            if start.minutes is None and not seconds % DAY:
                yield Absence(begins, start.days_later(int(seconds // DAY)).at(MORNING))
            else:
                yield Absence(begins, (begins if start.minutes is None else start.at(0)) + seconds)


def _between(first: str, last: str, inclusive: bool, now: float, zone: str) -> Iterator[Absence]:
    # In "August 10 - 22" and "10 - 22 August", the month is for both days.
    if (number := _DAY_NUMBER.fullmatch(last)) and _WITH_MONTH.search(first):
        last = f"{number[1]}th"
    if (number := _DAY_NUMBER.fullmatch(first)) and _WITH_MONTH.search(last):
        for end in on_calendar(last, now, zone):
            earlier = (Reading(end.day, None, zone).days_later(-days) for days in range(1, 32))
            if start := next((each for each in earlier if each.day.day == int(number[1])), None):
                yield Absence(start.at(0), _return(end, inclusive))
    elif not (first.isdecimal() or last.isdecimal()):
        starts = _starts(first, now, zone)
        if _WITH_MONTH.search(first) or _DAY_NUMBER.fullmatch(first):
            starts |= on_calendar(first, now - _BEGUN, zone)
        for start in starts:
            ends = _ends(last, start, inclusive, now, zone)
            yield from (Absence(start.at(0), until) for until in ends if until > start.at(0))


def _ends(words: str, start: Reading, inclusive: bool, now: float, zone: str) -> list[float]:
    """A day is the first of its name from the start. "Tomorrow" is still counted from today."""
    if _OPEN_ENDED.fullmatch(words):
        return [inf]
    if words.startswith("in "):
        return list(as_moments(words, now, zone))
    if not abs(start.at(0) - now) < 2 * YEAR:
        return []
    ends = on_calendar(words, now if _RELATIVE.search(words) else start.at(0), zone)
    later = [end for end in ends if end.day != start.day or end.minutes is not None]
    # "Friday to Friday" is a week, and "8 Jan to 8 Jan" is that whole day.
    return [_return(end, inclusive or not later) for end in later or ends]


def _return(end: Reading, inclusive: bool) -> float:
    """The morning of the last day named, or if that day is included, the morning after."""
    return end.days_later(inclusive and end.minutes is None).at(MORNING)
