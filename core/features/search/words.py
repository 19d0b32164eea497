"""Cutting text of any script into words, without case or accents."""

import re
import unicodedata
from bisect import bisect
from itertools import accumulate

LONGEST_WORD = 32
GRAM = 3  # characters that stand for a word, where a script has no spaces

# Thai, Lao, Tibetan, Burmese, Khmer, kana and Han.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005-\u31ff\u3400-\u9fff\U00020000-\U0003ffff"
_RUN = re.compile(f"([{_UNSPACED}]+)|[^ {_UNSPACED}]+")
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}


class _Folding(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        self[code] = unicodedata.normalize("NFC", "".join(map(_folded, parts)))
        return self[code]


def _folded(character: str) -> str:
    category = unicodedata.category(character)
    if unicodedata.combining(character) or category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return " " * (character == "\u200b")
    if category == "So":  # an emoji is a word
        return f" {character} "
    return _PLAIN_LETTERS.get(character, character) if category[0] in "LNM" else " "


_FOLDING = _Folding()


def words_of(text: str) -> list[str]:
    """Each one once. In a script without spaces, a word starts at every character."""
    found: list[str] = []
    for run in _RUN.finditer(text.translate(_FOLDING)):
        if run[1]:
            found += (run[1][at : at + GRAM] for at in range(len(run[1])))
        else:
            found.append(run[0][:LONGEST_WORD])
    return list(dict.fromkeys(found))


def locate(word: str, text: str) -> tuple[int, int] | None:
    """The span of the first match for one of `words_of`."""
    for run in _RUN.finditer(text.translate(_FOLDING)):
        at = run[0].find(word)
        if at == 0 or (at > 0 and run[1]):
            ends = list(accumulate(len(_FOLDING[ord(character)]) for character in text))
            start = run.start() + at
            return bisect(ends, start), bisect(ends, start + len(word) - 1) + 1
    return None
