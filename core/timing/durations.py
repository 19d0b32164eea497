"""Lengths of time, as people type and read them."""

import re
from collections.abc import Callable

from core.i18n import _
from core.refusal import Refusal
from core.text import redrawable, short
from core.timing.names import Unit, say_amounts
from core.timing.translating import in_english

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY

_UNITS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1.0,
        "m mn min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d dy day days": DAY,
        "w wk wks week weeks": WEEK,
        "fortnight fortnights": 2 * WEEK,
        "mo month months": 30 * DAY,
        "y yr yrs year years": YEAR,
    }.items()
    for name in names.split()
}
_ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_ONE_TO_TWELVE.split(), 1)} | {
    "fourteen": 14,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "sixty": 60,
    "ninety": 90,
    "other": 2,
    "a": 1,
    "an": 1,
}
# Applied in order, these turn a phrase into plain amounts and units.
_REWORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^(every|each|once every|once per|once|per|for|in) ": "",
    r"^daily$": "1d",
    r"^(hour|week|fortnight|month|year)ly$": r"1 \1",
    r"^twice (a day|per day|daily)$": "12h",
    r"^twice (a week|per week|weekly)$": "3.5d",
    r"^(a )?half[ -](an? )?": "0.5 ",
    r"^(a )?couple (of )?": "2 ",
    rf"\b({'|'.join(_NUMBERS)})\b(?! half)": lambda word: str(_NUMBERS[word[0]]),
    r"\b([2-9])0[ -]([1-9])\b": r"\1\2",
    r"^(\d+) ?([a-z]*) and a half": r"\1.5 \2",
    r"^([a-z]+)$": r"1 \1",
    r"(?<=[1-9]),(?=\d{3}\b)": "",
    r"(?<=\d),(?=\d)": ".",
    r"(?<=\d)h ?([0-5]\d)$": r"h \1m",
}
_PART = re.compile(r"(\d+(?:\.\d+)?|\.\d+)[ -]*([a-z]+)(?:\. )?(?:[ ,+&]*(?:and )?(?=[\d.])|$)")
_SIZES: dict[Unit, float] = {"day": DAY, "hour": HOUR, "minute": MINUTE}


def as_typed(words: str) -> str:
    """For quoting. Nothing readable is long, so the length is cut."""
    return short(" ".join(words.lower().split()).strip("\"'").rstrip(".,!? "), 80)


def phrase(words: str) -> str:
    """Words about time in one spelling, and in English."""
    return in_english(as_typed(words))


def as_duration(words: str) -> float | None:
    """The seconds that these words spell, with no limits applied."""
    words = phrase(words)
    if re.search(r"\dd\d+ ", words):  # 1d6 hours is dice, though 1d6h is a length
        return None
    for pattern, plain in _REWORDINGS.items():
        words = re.sub(pattern, plain, words)
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in _UNITS for amount, unit in parts):
        return None
    return round(sum(float(amount) * _UNITS[unit] for amount, unit in parts), 0)


def read_duration(words: str) -> float:
    seconds = as_duration(words)
    if seconds is None:
        if bare := re.fullmatch(r"(?:[a-z]+ )?(\d+(?:[.,]\d+)?)", phrase(words)):
            raise Refusal(
                _(
                    "{number} what? Add a unit: {number} min, {number}h or {number} days.",
                    number=bare[1],
                )
            )
        raise Refusal(
            _(
                'I can\'t read "{words}" as a length of time. Try 90 min, 12h, 1d 6h or 2 weeks.',
                words=as_typed(words),
            )
        )
    if not MINUTE <= seconds <= YEAR:
        raise Refusal(
            _("A length of time can be from 1 minute to 1 year. Try 90 min, 12h, 1d 6h or 2 weeks.")
        )
    return seconds


@redrawable
def say_duration(seconds: float) -> str:
    """To the nearest minute."""
    left = max(int(seconds / MINUTE + 0.5), 0) * MINUTE
    if not left:
        return _("less than a minute")
    if not left % WEEK:
        return say_amounts({"week": int(left // WEEK)})
    amounts: dict[Unit, int] = {}
    for unit, size in _SIZES.items():
        number, left = divmod(left, size)
        if number:
            amounts[unit] = int(number)
    return say_amounts(amounts)


@redrawable
def say_age(seconds: float) -> str:
    """Briefly, in the largest unit that fits."""
    for unit, size in _SIZES.items():
        if seconds >= size:
            return say_amounts({unit: int(seconds // size)}, "narrow")
    return "<" + say_amounts({"minute": 1}, "narrow")
