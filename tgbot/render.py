"""Cards as Telegram's HTML and keyboards, within its limits."""

from collections.abc import Iterator
from html import escape
from itertools import count
from typing import Any

from core.table.delivery import Key
from core.text import Mark, Text, excerpt, parts, plain, short

TEXT_LIMIT, CAPTION_LIMIT, POP_UP_LIMIT = 4096, 1024, 200
MOST_ENTITIES = 100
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


def html(text: Text, limit: int = TEXT_LIMIT) -> str:
    return "".join(_pieces(fit(text, limit), count()))


def _pieces(text: Text, entities: Iterator[int]) -> Iterator[str]:
    for part in parts(text):
        if isinstance(part, str):
            yield escape(part, quote=False)
        elif (tag := _tag(part)) and next(entities) < MOST_ENTITIES:
            yield from (f"<{tag}>", *_pieces(part.parts, entities), f"</{tag.split()[0]}>")
        else:
            yield from _pieces(part.parts, entities)


def _tag(mark: Mark) -> str:
    match mark.style:
        case "link":
            return f'a href="{escape(mark.value)}"'
        case "mention":
            return f'a href="tg://user?id={escape(mark.value)}"'
        case "time":
            return f'tg-time unix="{escape(mark.value)}" format="r"'
        case "message":
            chat, topic, message = map(int, mark.value.split("/"))
            path = f"{_SUPERGROUPS - chat}/{f'{topic}/' if topic else ''}{message}"
            return f'a href="https://t.me/c/{path}"' if chat < _SUPERGROUPS else ""
    return _TAGS.get(mark.style, "")


def keyboard(keys: list[list[Key]], username: str) -> dict[str, Any]:
    def button(key: Key, across: int) -> dict[str, str]:
        drawn = {"text": short(key.label.strip(), 30 if across == 1 else 20)}
        if key.style:
            drawn["style"] = key.style
        if key.start:
            return drawn | {"url": f"https://t.me/{username}?start={key.start}"}
        return drawn | {"callback_data": key.data}

    return {"inline_keyboard": [[button(key, len(row)) for key in row] for row in keys]}
