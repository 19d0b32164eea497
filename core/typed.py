"""Reading what people type on phones."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import groupby

from core.i18n import _
from core.refusal import Refusal
from core.text import Mark, Text, mark, plain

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
    """One line that is neither empty nor over the limit. `what` is a translated label for it."""
    words = " ".join(words.split())
    if not words:
        raise Refusal(
            _("{what}: this is missing. Send it again with a few words for it.", what=what)
        )
    if len(words) > limit:
        raise Refusal(
            _(
                "{what}: that has {count} characters and the limit is {limit}. Shorten it.",
                what=what,
                count=len(words),
                limit=limit,
            )
        )
    return words


def named(words: str, what: str = "") -> str:
    words = words.strip()
    quoted = len(words) > 2 and words[0] == words[-1] == '"'
    return limited(words[1:-1] if quoted else words, what or _("Name"), NAME_LIMIT)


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


def spoilers(text: Mark) -> list[str]:
    """The tidied words of each spoiler, for `covered`."""
    if text.style == "spoiler":
        return [" ".join(tidy(plain(text)).split())]
    return [each for part in text.parts if isinstance(part, Mark) for each in spoilers(part)]


def covered(words: str, hidden: Iterable[str]) -> Text:
    """A piece of a typed message, with whatever was a spoiler there covered again."""
    under = {at for spoiler in hidden for span in _overlaps(words, spoiler) for at in span}
    if not under:
        return words
    runs = groupby(enumerate(words), lambda each: each[0] in under)
    pieces = [(inside, "".join(letter for _at, letter in run)) for inside, run in runs]
    return [mark("spoiler", piece) if inside else piece for inside, piece in pieces]


def _overlaps(words: str, spoiler: str) -> Iterator[range]:
    """A spoiler may lie within the piece, hold all of it, or run over either end."""
    if words in spoiler:
        yield range(len(words))
    yield from (range(*found.span()) for found in re.finditer(re.escape(spoiler), words))
    for cut in re.finditer(r"\b", spoiler):
        head, tail = spoiler[: cut.start()], spoiler[cut.start() :]
        if words.endswith(head):
            yield range(len(words) - len(head), len(words))
        if words.startswith(tail):
            yield range(len(tail))


def take_notes(line: str, read: Callable[[str], bool]) -> str:
    """Offer each bracketed note to `read`, and return the line without those that it took."""

    def untaken(bracket: re.Match[str]) -> str:
        notes = re.split("[,;]", bracket[1])
        left = [note for note in notes if not read(note.strip())]
        if len(left) == len(notes):
            return bracket[0]
        return f"({','.join(left).strip()})" if left else ""

    return " ".join(_NOTE.sub(untaken, line).split())
