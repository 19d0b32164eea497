"""Reading what a message holds: its formatted text or rich blocks, and its media."""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from core.media import Media, MediaKind
from core.text import Mark, Text, joined, mark, plain
from tgbot.updates.wire import Attachments, Block, Entity, Span

_MEDIA_KINDS: tuple[MediaKind, ...] = get_args(MediaKind)  # a GIF is a document too, so is earlier
_PLAIN_STYLES = ("bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre")
_QUOTES = ("blockquote", "expandable_blockquote")
# Telegram's types of entity, and of rich text or block, as our styles.
_STYLES = {style: style for style in (*_PLAIN_STYLES, *_QUOTES)} | {"text_mention": "mention"}
_ENTITY_STYLES = _STYLES | {"text_link": "link"}
_RICH_STYLES = _STYLES | {
    "url": "link",
    "marked": "underline",
    "heading": "bold",
    "footer": "italic",
    "pullquote": "blockquote",
    "details": "expandable_blockquote",
}


def media_of(holder: Attachments, spoiler: bool) -> Media | None:
    for kind in _MEDIA_KINDS:
        if found := getattr(holder, kind):
            file = found[-1] if kind == "photo" else found
            name = "" if kind == "animation" else file.file_name or file.emoji
            return Media(kind, file.file_id, spoiler, name)
    return None


def _outermost(entity: Entity) -> tuple[int, int, bool, bool]:
    """Of several on the same words, a quote goes outside and code inside."""
    kind = entity.type
    return entity.offset, -entity.length, kind not in _QUOTES, kind in ("code", "pre")


def formatted(text: str, entities: list[Entity]) -> Mark:
    """Entities nest, and count UTF-16 units."""
    styled = [entity for entity in entities if entity.type in _ENTITY_STYLES]
    if not styled:
        return Mark("", [text])
    units, whole, at = text.encode("utf-16-le"), Mark("", []), 0
    within = [(whole, len(units) // 2)]

    def read_to(end: int) -> None:
        nonlocal at
        if end > at:
            within[-1][0].parts.append(units[at * 2 : end * 2].decode("utf-16-le", "replace"))
            at = end

    for entity in sorted(styled, key=_outermost):
        while len(within) > 1 and within[-1][1] <= entity.offset:
            read_to(within[-1][1])
            within.pop()
        read_to(entity.offset)
        inner = Mark(_ENTITY_STYLES[entity.type], [], _target(entity))
        within[-1][0].parts.append(inner)
        within.append((inner, min(entity.offset + entity.length, within[-1][1])))
    while within:
        read_to(within[-1][1])
        within.pop()
    return whole


def _target(link: Entity | Span) -> str:
    return str(link.user.id) if link.user else link.url


def blocks_in(block: Block) -> Iterator[Block]:
    """The block, and all that it holds, in reading order."""
    yield block
    for inner in (*block.blocks, *block.items):
        yield from blocks_in(inner)


def rich_text(block: Block) -> Mark:
    """A block as lines, whatever its type, so that one newer than we know keeps its words."""
    lines: list[Text] = [
        "———" if block.type == "divider" else block.expression,
        _inline(block.summary),
        _inline(block.text),
        *map(rich_text, block.blocks),
        *map(_list_item, block.items),
        *(joined(" | ", map(_inline, row)) for row in (*block.cells, block.buttons)),
        _inline(block.caption),
        _inline(block.credit),
    ]
    return mark(_RICH_STYLES.get(block.type, ""), joined("\n", filter(plain, lines)).parts)


def _list_item(item: Block) -> Text:
    box = ("☑" if item.is_checked else "☐") * item.has_checkbox
    return joined(" ", [item.label, box, rich_text(item)])


def _inline(text: str | list[Any] | Span) -> Text:
    if isinstance(text, str):
        return text
    if isinstance(text, list):
        return mark("", [_inline(msgspec.convert(part, str | list | Span)) for part in text])
    words = [text.alternative_text, text.expression, _inline(text.button or text.text)]
    credit = ["\n", _inline(text.credit)] if text.credit else []
    return mark(_RICH_STYLES.get(text.type, ""), [*filter(None, words), *credit], _target(text))
