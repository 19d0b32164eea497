"""Cards as Telegram's HTML and keyboards, within its limits."""

from collections.abc import Iterator
from html import escape
from typing import Any

from core.table.delivery import Keycap
from core.text import Mark, Text, excerpt, parts, plain, short

TEXT_LIMIT, CAPTION_LIMIT, POP_UP_LIMIT = 4096, 1024, 200
MOST_ENTITIES = 100
MOST_ACROSS, MOST_BUTTONS = 8, 100
LAST_TIME = 2**31 - 1
_SUPERGROUPS = -1_000_000_000_000  # their ids count down from here
_TAGS = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strikethrough": "s",
    "spoiler": "tg-spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "expandable_blockquote": "blockquote expandable",
}
_VITAL = ("mention", "spoiler")
# Nothing goes inside code, only styles inside a link, and no quote inside a quote.
_QUOTES = frozenset({"blockquote", "expandable_blockquote"})
_LINKS = frozenset({"link", "mention", "time", "message"})
_BARRED_WITHIN = (
    dict.fromkeys(_QUOTES, _QUOTES)
    | dict.fromkeys(_LINKS, _LINKS | _QUOTES | {"code", "pre"})
    | dict.fromkeys(("code", "pre"), _LINKS.union(_TAGS))
)


def _units(words: str) -> int:
    return len(words.encode("utf-16-le")) // 2


def fit(text: Text, limit: int) -> Text:
    """Too long a text loses its middle: its ends say what it is and whom it waits on."""
    words = plain(text)
    if _units(words) <= limit:
        return text
    tail = len(words) - limit // 8
    tail = words.find("\n", tail) + 1 or tail
    head = limit - _units(words[tail:]) - 3
    head = len(words.encode("utf-16-le")[: head * 2].decode("utf-16-le", "ignore"))
    return [excerpt(text, 0, head), "\n…\n", excerpt(text, tail)]


def pop_up(words: str) -> str:
    return plain(fit(words, POP_UP_LIMIT))


def html(text: Text, limit: int = TEXT_LIMIT, unstyled: bool = False) -> str:
    """Unstyled, it keeps only the marks that matter: mentions and spoilers."""
    text = fit(text, limit)
    room = 0 if unstyled else MOST_ENTITIES - _vital(text)

    def pieces(text: Text, barred: frozenset[str]) -> Iterator[str]:
        nonlocal room
        for part in parts(text):
            if isinstance(part, str):
                yield escape(part, quote=False)
                continue
            tag = "" if part.style in barred else _tag(part)
            if tag and part.style not in _VITAL:
                tag, room = tag * (room > 0), room - 1
            if tag:
                within = barred | _BARRED_WITHIN.get(part.style, frozenset())
                yield from (f"<{tag}>", *pieces(part.parts, within), f"</{tag.split()[0]}>")
            else:
                yield from pieces(part.parts, barred)

    return "".join(pieces(text, frozenset())).strip()


def _vital(text: Text) -> int:
    marks = (part for part in parts(text) if isinstance(part, Mark))
    return sum((part.style in _VITAL) + _vital(part.parts) for part in marks)


def _tag(mark: Mark) -> str:
    match mark.style:
        case "link":
            return f'a href="{escape(mark.value)}"'
        case "mention":
            return f'a href="tg://user?id={escape(mark.value)}"'
        case "time" if 0 < int(mark.value) <= LAST_TIME:
            return f'tg-time unix="{escape(mark.value)}" format="r"'
        case "message":
            chat, topic, message = map(int, mark.value.split("/"))
            path = f"{_SUPERGROUPS - chat}/{f'{topic}/' if topic else ''}{message}"
            return f'a href="https://t.me/c/{path}"' if chat < _SUPERGROUPS else ""
    return _TAGS.get(mark.style, "")


def keyboard(keys: list[list[Keycap]], username: str) -> dict[str, Any]:
    def button(key: Keycap, across: int) -> dict[str, str]:
        drawn = {"text": short(" ".join(key.label.split()) or "…", 30 if across == 1 else 20)}
        if key.style:
            drawn["style"] = key.style
        if key.start:
            return drawn | {"url": f"https://t.me/{username}?start={key.start}"}
        return drawn | {"callback_data": key.data}

    rows = [row[at : at + MOST_ACROSS] for row in keys for at in range(0, len(row), MOST_ACROSS)]
    while sum(map(len, rows)) > MOST_BUTTONS:
        del rows[-2]  # the last row has the way out
    return {"inline_keyboard": [[button(key, len(row)) for key in row] for row in rows]}
