"""Cards as Telegram's HTML and keyboards, within its limits."""

from html import escape
from typing import Any

from telegram.constants import CallbackQueryLimit, InlineKeyboardMarkupLimit, MessageLimit

from core.app.delivery import RenderedButton
from core.cards import ADD_TO_GROUP
from core.text import Mark, Text, excerpt, inside, plain, short

TEXT_LIMIT = int(MessageLimit.MAX_TEXT_LENGTH)
CAPTION_LIMIT = int(MessageLimit.CAPTION_LENGTH)
POP_UP_LIMIT = int(CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
MOST_ENTITIES = int(MessageLimit.MESSAGE_ENTITIES)
MOST_ACROSS = int(InlineKeyboardMarkupLimit.BUTTONS_PER_ROW)
MOST_BUTTONS = int(InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER)
LONGEST_TIME = 31  # UTF-16 units that a formatted time may cover; a longer one stays as written
LAST_TIME = 2**31 - 1
ADMIN_RIGHTS = ("delete_messages", "pin_messages", "manage_tags")  # that we ask for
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

    def write(text: Text, barred: frozenset[str]) -> str:
        nonlocal room
        if isinstance(text, str):
            return escape(text, quote=False)
        style = text.style if isinstance(text, Mark) else ""
        tag = _tag(text) if isinstance(text, Mark) and style and style not in barred else ""
        if tag and style not in _VITAL:
            tag, room = tag * (room > 0), room - 1
        if tag and style in _BARRED_WITHIN:
            barred |= _BARRED_WITHIN[style]
        within = "".join([write(part, barred) for part in inside(text)])
        return f"<{tag}>{within}</{tag.split()[0]}>" if tag else within

    return write(text, frozenset()).strip()


def _vital(text: Text) -> int:
    if isinstance(text, str):
        return 0
    return (isinstance(text, Mark) and text.style in _VITAL) + sum(map(_vital, inside(text)))


def _tag(mark: Mark) -> str:
    match mark.style:
        case "link":
            return f'a href="{escape(mark.value)}"'
        case "mention":
            return f'a href="tg://user?id={escape(mark.value)}"'
        case "time" if 0 < int(mark.value) <= LAST_TIME and _units(plain(mark)) <= LONGEST_TIME:
            return f'tg-time unix="{escape(mark.value)}" format="r"'
        case "message":
            chat, topic, message = map(int, mark.value.split("/"))
            path = f"{_SUPERGROUPS - chat}/{f'{topic}/' if topic else ''}{message}"
            return f'a href="https://t.me/c/{path}"' if chat < _SUPERGROUPS else ""
    return _TAGS.get(mark.style, "")


def keyboard(keys: list[list[RenderedButton]], username: str) -> dict[str, Any]:
    def button(key: RenderedButton, across: int) -> dict[str, str]:
        drawn = {"text": short(" ".join(key.label.split()) or "…", 30 if across == 1 else 20)}
        if key.style:
            drawn["style"] = key.style
        if key.start == ADD_TO_GROUP:
            rights = "+".join(ADMIN_RIGHTS)
            return drawn | {"url": f"https://t.me/{username}?startgroup&admin={rights}"}
        if key.start:
            return drawn | {"url": f"https://t.me/{username}?start={key.start}"}
        return drawn | {"callback_data": key.data}

    rows = [row[at : at + MOST_ACROSS] for row in keys for at in range(0, len(row), MOST_ACROSS)]
    while sum(map(len, rows)) > MOST_BUTTONS:
        del rows[-2]  # the last row has the way out
    return {"inline_keyboard": [[button(key, len(row)) for key in row] for row in rows]}
