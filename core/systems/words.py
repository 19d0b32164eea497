"""A roll's keywords, which are typed in English or in the table's language."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from core.i18n import Language, language
from core.keywords import Vocabulary, spellings

_PLACE = re.compile(r"(?<!\?P)<([a-z][a-z ]*)>")


def regex(pattern: str) -> re.Pattern[str]:
    """In any letter case. A keyword in angle brackets, such as <harm>, stands for its spellings."""
    return _regex(pattern, language())


def spelt(keyword: str) -> list[str]:
    """The table's spellings, the usual one first, and then the English."""
    return [*_translations(language()).get(keyword, ()), keyword]


def keyword_of(words: str, keywords: Iterable[str]) -> str:
    """The one that the words spell, or else the words, in lower case."""
    return next((each for each in keywords if words.lower() in spelt(each)), words.lower())


def any_of(keywords: Iterable[str]) -> str:
    """For a pattern."""
    return "|".join(f"<{keyword}>" for keyword in keywords)


@cache
def forms(spelling: str) -> list[str]:
    """In lower case, with its accents and without."""
    return list(Vocabulary([(spelling, "")]).english)


@cache
def _translations(chosen: Language) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for spelling, keyword in spellings("rolls", chosen):
        found.setdefault(keyword, []).extend(forms(spelling))
    return found


@lru_cache(1024)
def _regex(pattern: str, chosen: Language) -> re.Pattern[str]:
    def either(place: re.Match[str]) -> str:
        known = [*_translations(chosen).get(place[1], ()), place[1]]
        return f"(?:{'|'.join(map(re.escape, sorted(known, key=len, reverse=True)))})"

    return re.compile(_PLACE.sub(either, pattern), re.I)
