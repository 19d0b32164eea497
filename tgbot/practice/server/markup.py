"""Telegram's HTML, read into plain text and entities. Any slip refuses the whole message."""

import re
from collections.abc import Callable

from tgbot.practice.server.entities import units
from tgbot.practice.server.wire import ApiError, Json, bad

STYLES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "span": "spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "a": "text_link",
    "tg-time": "date_time",
    "tg-emoji": "custom_emoji",
}
ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
NAME = re.compile(r"<(/?)([^\s>]*)")
ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([a-zA-Z0-9.-]+)))?""")
TAG_END = re.compile(r"\s*>")
TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")

Fail = Callable[[str], ApiError]


def parse_html(source: str) -> tuple[str, list[Json]]:
    def fail(what: str) -> ApiError:
        offset = len(source[:at].encode())
        return bad("can't parse entities: " + what.replace("\0", f"at byte offset {offset}"))

    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    at = size = 0
    while tag := NAME.search(source, at):
        pieces.append(_unescaped(source[at : tag.start()]))
        size += units(pieces[-1])
        at, end, closing, name = tag.start(), tag.end(), tag[1], tag[2].lower()
        if not closing and name not in STYLES:
            raise fail(f'Unsupported start tag "{name}" \0')
        attributes = {}
        while not closing and (found := ATTRIBUTE.match(source, end)):
            attributes[found[1]] = _unescaped(found[2] or found[3] or found[4] or "")
            end = found.end()
        if not (tag_end := TAG_END.match(source, end)):
            raise fail(f"Unclosed {'end' if closing else 'start'} tag \0")
        if not closing:
            entities.append({"offset": size, **_entity(name, attributes, fail)})
            opened.append((name, entities[-1]))
        elif not opened:
            raise fail("Unexpected end tag \0")
        else:
            expected, entity = opened.pop()
            if name not in (expected, ""):
                raise fail(f'Unmatched end tag \0, expected "</{expected}>", found "</{name}>"')
            entity["length"] = size - entity["offset"]
            language = entity.pop("class", "")
            if language.startswith("language-") and opened and opened[-1][0] == "pre":
                opened[-1][1]["language"] = language.removeprefix("language-")
        at = tag_end.end()
    if opened:
        raise fail(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return "".join(pieces) + _unescaped(source[at:]), entities


def _entity(name: str, attributes: dict[str, str], fail: Fail) -> Json:
    entity: Json = {"type": STYLES[name]}
    match name:
        case "a":
            entity["url"] = attributes.get("href", "")
        case "blockquote" if "expandable" in attributes:
            entity["type"] = "expandable_blockquote"
        case "code":
            entity["class"] = attributes.get("class", "")
        case "span" if attributes.get("class") != "tg-spoiler":
            raise fail('Tag "span" must have class "tg-spoiler" \0')
        case "tg-emoji":
            entity["custom_emoji_id"] = attributes.get("emoji-id", "")
        case "tg-time":
            unix, form = attributes.get("unix", ""), attributes.get("format", "")
            if not re.fullmatch("[0-9]{1,10}", unix) or not TIME_FORMAT.fullmatch(form):
                raise fail("Invalid date or date format \0")
            entity |= {"unix_time": int(unix), "date_time_format": form}
    return entity


def _unescaped(text: str) -> str:
    # Not html.unescape: Telegram knows four names, and shows the likes of &nbsp; as typed.
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return ESCAPES[found[1]]
        code = int(found[2]) if found[2] else int(found[3], 16)
        return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x10FFFF else found[0]

    return ESCAPE.sub(character, text)
