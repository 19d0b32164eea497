"""A roll's keywords, which are typed in English or in the table's language."""

import re
from collections.abc import Iterable

from core import keyword_patterns, keywords
from core.keywords import forms as forms


def regex(pattern: str) -> re.Pattern[str]:
    return keyword_patterns.pattern(pattern, "rolls")


def spelt(keyword: str) -> list[str]:
    return keywords.spelt("rolls", keyword)


def keyword_of(words: str, known: Iterable[str]) -> str:
    """The one that the words spell, or else the words, in lower case."""
    return next((each for each in known if words.lower() in spelt(each)), words.lower())


def any_of(known: Iterable[str]) -> str:
    """For a pattern."""
    return "|".join(f"<<{keyword}>>" for keyword in known)
