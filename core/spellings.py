"""The ways to type a keyword: in English, and in the language in use."""

import re

from core.keywords import vocabulary


def spelt(subject: str, *keywords: str) -> list[str]:
    known = vocabulary(subject).english
    return [*keywords, *(spelling for spelling in known if known[spelling] in keywords)]


def either(subject: str, *keywords: str) -> str:
    """As a group in a regular expression, longest first."""
    words = sorted(spelt(subject, *keywords), key=len, reverse=True)
    return "(?:{})".format("|".join(map(re.escape, words)))
