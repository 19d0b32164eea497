"""Words about time in the language in use, put into the English that the readers know."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

lazy from babel.dates import get_day_names, get_month_names
lazy from babel.units import format_unit

from core.i18n import ENGLISH, Language, language
from core.keywords import Vocabulary, spellings
from core.timing.days import MONTH_NAME, MONTHS, WEEKDAY_NAME, WEEKDAYS

_UNITS = ("minute", "hour", "day", "week", "month", "year")
# Spellings that are English too keep their English meaning, unless a foreign word stands by.
_ALSO_ENGLISH = re.compile(rf"[a-z]|as|at|no|on|to|in|once|{MONTH_NAME}|{WEEKDAY_NAME}", re.I)
# Where word for word isn't enough. They are applied in order.
_WORD_ORDER = {
    r"^of ": "from ",  # "de lunes a viernes"
    r"^(?:from )?(\d+) in \1 ?(?=[a-z])": r"every \1 ",  # "de 12 em 12 horas"
    r"\b([23])0 (?:and )?([1-9])(?= (?:minute|hour|day))": r"\1\2",  # "vinte e cinco dias"
    r"^(for|in) (hour|day|week|month)$": r"\1 1 \2",  # "на неделю"
    r"^(for |in |)(hour|day|week|month) and a half": r"\g<1>1 \2 and a half",  # "hora y media"
    r"\bdecember(?= (?:minute|hour|day|week)s)|(?<=at )december\b": "10",  # "dez" is both
    # Times of day
    r"\bat the (?=\d)": "at ",  # "a las 9"
    r"\b(\d\d?) hours? (?=morning|evening|day$)": r"\1 ",  # "в 9 часов утра"
    r"(?<![\d:.])((?:[1-9]|1[01])(?::\d\d)?) morning\b": r"\1am",
    r"(?<![\d:.])((?:[4-9]|1[01])(?::\d\d)?) evening\b": r"\1pm",
    r"\b(at (?:[1-5]|12)(?::\d\d)?) day$": r"\1pm",  # "в 3 дня"
    r"(?<=\d) ?(?:h|hours?)(?= [ap]m\b)": "",  # "9h da noite"
    r"\b(at \d\d?(?::\d\d)?) ?hours?\b": r"\1h",  # "às 21 horas"
    r"\b(at \d\d?)h? and a half\b": r"\1:30",  # "às nove e meia"
    r"\bthis night\b": "tonight",
    # Days of the month
    r"\b(\d\d?)(?:-?(?:го|е|º|°)(?: числа)?| числа)(?!\w)": r"\1th",
    rf"(?<!every )\b(?:at )?day (?=\d\d?(?:/|th|(?: of)? {MONTH_NAME}\b))": "",  # "dia 5 de março"
    r"\b(until|from|to|back|at|the)(?: the| at)? day (\d\d?)(?![\w:/])": r"\1 \2th",  # "até dia 15"
    rf"\bthe ({WEEKDAY_NAME} )?(\d\d?)(?=$| at )": r"the \1\2th",  # "hasta el viernes 15"
    # Small words that English does without
    r"\b(the )?(\w+) next$": r"next \2",  # "semana que vem"
    r"^(?:at|the) (?=\d+th\b|weekend$)": "",
    r"^(for |in |at )the (?=next |this )": "",
    rf"^(?:at|in|for) (?={WEEKDAY_NAME}\b|next |this )": "",
    rf"(?<=back )at (?={WEEKDAY_NAME}|next |this )": "",
}


def _calendar(locale: str) -> Iterator[tuple[str, str]]:
    for width in ("wide", "abbreviated"):
        for context in ("format", "stand-alone"):
            for number, name in get_month_names(width, context, locale).items():
                yield name.rstrip("."), MONTHS[number - 1]
            for number, name in get_day_names(width, context, locale).items():
                for form in (name.rstrip("."), name.partition("-")[0], name.replace("-", " ")):
                    yield form, WEEKDAYS[number]
    for unit in _UNITS:
        for length in ("long", "short"):
            for count in (1, 2, 5):
                said = format_unit(count, f"duration-{unit}", length, locale=locale)
                if (
                    len(word := said.removeprefix(str(count)).strip(" .\xa0")) > 1
                    or not word.isascii()
                ):
                    yield word, unit if count == 1 else f"{unit}s"


@cache
def _vocabulary(chosen: Language) -> Vocabulary:
    calendar = () if chosen == ENGLISH else _calendar(chosen.locale)
    return Vocabulary(chain(spellings("time", chosen), calendar))


def foreign_words(words: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each word that isn't English, with its keyword."""
    known = _vocabulary(language())
    for found in known.pattern.finditer(words):
        if not _ALSO_ENGLISH.fullmatch(found[0]):
            yield found, known.keyword(found[0])


def in_english(words: str) -> str:
    if not any(found[0].lower() != keyword for found, keyword in foreign_words(words)):
        return words
    # The dot of an abbreviation, as in "3 дн." or "4 янв., 9:00", goes with it.
    words = _vocabulary(language()).to_english(re.sub(r"(?<=[^\W\d]{2})\.(?=[, ]|$)", "", words))
    for pattern, plain in _WORD_ORDER.items():
        words = re.sub(pattern, plain, words)
    return words
