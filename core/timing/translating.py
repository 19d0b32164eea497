"""Words about time in the language in use, put into the English that the readers know."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from core.i18n import ENGLISH, Language, language
from core.keywords import Vocabulary, spellings
from core.timing.days import MONTH_NAME, MONTHS, WEEKDAY_NAME, WEEKDAYS

_UNITS = ("minute", "hour", "day", "week", "month", "year")
# Spellings that are English too keep their English meaning, unless a foreign word stands by.
_ALSO_ENGLISH = re.compile(rf"[a-z]|as|at|no|on|to|in|once|{MONTH_NAME}|{WEEKDAY_NAME}", re.I)
# Where word for word isn't enough: "de lunes a viernes", "friday next", "every the days".
_WORD_ORDER = {
    r"^of ": "from ",
    # "dia 5 de março", "até o dia 15"
    rf"(?<!every )\b(?:at )?day (?=\d\d?(?:[/º°]|(?: of)? {MONTH_NAME}\b))": "",
    r"\b(until|from|to|back|at|the)(?: the| at)? day (\d\d?)(?![\w:/])": r"\1 \2th",
    r"^(?:at|the) (?=\d+th\b|weekend$)": "",
    r"^(?:from )?(\d+) in \1 ?(?=[a-z])": r"every \1 ",  # "de 12 em 12 horas"
    r"(?<=\d) ?h(?= [ap]m\b)": "",
    r"\b(at \d\d?) ?hours?\b(?! [ap]m)": r"\1h",
    r"^this night\b": "tonight",
    r"^(for|in) (hour|day|week|month)$": r"\1 1 \2",
    r"\b(the )?(\w+) next$": r"next \2",
    r"^(for |in |at )the (?=next |this )": "",
    r"\bat the (?=\d)": "at ",
    r"^(?:for|at|in) (?=(?:this|next) )": "",
    rf"^(?:at|in|for) (?={WEEKDAY_NAME}\b)": "",
    r"\b(\d\d?)-?(?:го|е|º|°)(?!\w)": r"\1",
}


def _calendar(locale: str) -> Iterator[tuple[str, str]]:
    from babel.dates import get_day_names, get_month_names
    from babel.units import format_unit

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
