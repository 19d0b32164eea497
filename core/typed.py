"""Reading what people type on phones."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from core.refusal import Refusal

NAME_LIMIT = 64
PHRASE_LIMIT = 300

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−－•◦‣⁃", "-")
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\t", " ")
    | dict.fromkeys("\u200b\u2060\ufeff\r", "")
    | dict(zip("＋（）：，！０１２３４５６７８９", "+():,!0123456789", strict=True))
    | {"➕": "+", "➖": "-"}
)
_NOTE = re.compile(r"[(\[]([^()\[\]]*)(?:[)\]]|$)")  # the last bracket is often left open


def tidy(words: str) -> str:
    """The same words in plain punctuation and single spaces. Lines are kept."""
    lines = (" ".join(line.split()) for line in words.translate(_PLAIN).split("\n"))
    return "\n".join(lines).strip()


def limited(words: str, what: str, limit: int = PHRASE_LIMIT) -> str:
    """One line that is neither empty nor over the limit."""
    words = " ".join(words.split())
    if not words:
        raise Refusal(f"The {what} is missing. Send it again with a few words for it.")
    if len(words) > limit:
        raise Refusal(
            f"That {what} has {len(words)} characters and the limit is {limit}. Shorten it."
        )
    return words


def named(words: str, what: str = "name") -> str:
    words = words.strip()
    quoted = len(words) > 2 and words[0] == words[-1] == '"'
    return limited(words[1:-1] if quoted else words, what, NAME_LIMIT)


def same(words: str, names: Iterable[str]) -> str | None:
    """The name that these words spell, in any letter case."""
    folded = words.strip(' "').casefold()
    return next((name for name in names if name.casefold() == folded), None)


def alike(words: str, names: Iterable[str], closeness: float = 0.7) -> list[str]:
    """Near misses, best first. They are for asking about, never for assuming."""
    words, folded = words.casefold(), {name.casefold(): name for name in names}
    close = get_close_matches(words, folded, cutoff=closeness)
    begun = [name for name in folded if len(words) >= 4 and f" {words}" in f" {name}"]
    return [folded[name] for name in dict.fromkeys([*close, *begun[:3]])]


def leading(words: str, names: Iterable[str]) -> tuple[str | None, str]:
    """The longest name that the words start with, and what follows it."""
    for name in sorted(names, key=len, reverse=True):
        rest = words[len(name) :]
        if words[: len(name)].casefold() == name.casefold() and not rest[:1].isalnum():
            return name, rest.lstrip(" ,:")
    return None, words


def take_notes(line: str, read: Callable[[str], bool]) -> str:
    """Offer each bracketed note to `read`, and return the line without those that it took."""

    def untaken(bracket: re.Match[str]) -> str:
        notes = re.split("[,;]", bracket[1])
        left = [note for note in notes if not read(note.strip())]
        if len(left) == len(notes):
            return bracket[0]
        return f"({','.join(left).strip()})" if left else ""

    return " ".join(_NOTE.sub(untaken, line).split())
