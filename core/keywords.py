"""Words that people type in their own language, which the readers know only in English.

data/keywords/ has a file for each subject. A catalog gives each word's spellings, joined by |.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from core.i18n import ENGLISH, Language, language


@cache
def subjects() -> dict[str, dict[str, str]]:
    """Each keyword, with an example for translators."""
    found = sorted((files("slowdice_data") / "keywords").iterdir(), key=lambda each: each.name)
    return {f.name.removesuffix(".toml"): tomllib.loads(f.read_text("utf-8")) for f in found}


def _unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def forms(spelling: str) -> list[str]:
    """In lower case, with its accents and without."""
    return [*dict.fromkeys(filter(None, (spelling.lower(), _unaccented(spelling.lower()))))]


class Vocabulary:
    """One language's spellings of one subject's keywords."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.english: dict[str, str] = {}  # of two keywords with one spelling, the first
        self.spelt: dict[str, list[str]] = {}  # by keyword, the usual spelling first
        for spelling, keyword in pairs:
            self.spelt.setdefault(keyword, []).extend(forms(spelling))
            for form in forms(spelling):
                self.english.setdefault(form, keyword)
        known = "|".join(map(re.escape, sorted(self.english, key=len, reverse=True))) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W\d])(?:{known})(?![^\W\d])", re.I)

    def keyword(self, spelling: str) -> str:
        return self.english.get(spelling.lower(), spelling)

    def to_english(self, words: str) -> str:
        """Every known spelling becomes its keyword, so give it no free text."""
        return self.pattern.sub(lambda found: self.keyword(found[0]), words)


def spellings(subject: str, chosen: Language) -> Iterator[tuple[str, str]]:
    context, translate = f"typed {subject}", chosen.catalog.pgettext
    for keyword in subjects()[subject] if chosen != ENGLISH else ():
        for spelling in translate(context, keyword).split("|"):
            if spelling != keyword:
                yield spelling.strip(), keyword


def vocabulary(subject: str) -> Vocabulary:
    """In the language in use. English has none, and leaves all words as they are."""
    return _vocabulary(subject, language())


@cache
def _vocabulary(subject: str, chosen: Language) -> Vocabulary:
    return Vocabulary(spellings(subject, chosen))


def spelt(subject: str, *keywords: str) -> list[str]:
    """Their spellings in the language in use, the usual one first, and then the English."""
    known = vocabulary(subject).spelt
    return [*(spelling for keyword in keywords for spelling in known.get(keyword, ())), *keywords]
