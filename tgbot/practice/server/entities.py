"""What Telegram does to any formatted text: trim it, drop what can't stand, spot commands."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tgbot.practice.server.people import User
from tgbot.practice.server.wire import Json, bad

MAX_ENTITIES = 100
SPOTTED = {
    "bot_command": re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@\w{3,32})?(?![\w/<>])"),
    "mention": re.compile(r"(?<![\w@])@[A-Za-z0-9_]{2,32}(?!\w)"),
}
VERBATIM = ("code", "pre")
LINKS = ("text_link", "text_mention", "url", *SPOTTED)
QUOTES = ("blockquote", "expandable_blockquote")
URL = re.compile(r"(?:https?://)?[^\s/:]+\.[^\s/]+(?:/\S*)?|tg://\S+")
USER_URL = re.compile(r"tg://user\?id=([0-9]+)")


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def covered(text: str, entity: Json) -> str:
    start = entity["offset"] * 2
    return text.encode("utf-16-le")[start : start + entity["length"] * 2].decode("utf-16-le")


def check_entities(text: str, entities: Iterable[Json]) -> None:
    for entity in entities:
        try:
            fits = entity["type"] and 0 <= entity["offset"] <= units(text) - entity["length"]
            covered(text, entity)
        except KeyError, TypeError, UnicodeError:
            fits = False
        if not fits:
            raise bad(f"can't parse entities: {entity} doesn't fit the text")


def tidy(text: str, entities: Iterable[Json], users: Mapping[int, User]) -> tuple[str, list[Json]]:
    cut = len(text) - len(text.lstrip(" \n"))
    text = text[cut:].rstrip()
    size = units(text)
    placed = []
    for entity in entities:
        start = max(entity["offset"] - cut, 0)
        length = min(entity["offset"] + entity["length"] - cut, size) - start
        if length > 0 and (known := _resolved(entity, users)):
            placed.append(known | {"offset": start, "length": length})
    del placed[MAX_ENTITIES:]
    placed += [new for new in _spotted(text) if not any(_cross(new, old) for old in placed)]
    # Of two on the same words, the quote and then the style go outside the code.
    placed.sort(
        key=lambda e: (e["offset"], -e["length"], e["type"] not in QUOTES, e["type"] == "code")
    )
    return text, list(_well_nested(placed))


def _resolved(entity: Json, users: Mapping[int, User]) -> Json | None:
    """A link to nowhere, or a mention of a stranger, silently becomes plain text."""
    if entity["type"] == "text_mention":
        user = users.get(entity.get("user", {}).get("id"))
    elif entity["type"] != "text_link":
        return entity
    elif found := USER_URL.fullmatch(entity.get("url", "")):
        user = users.get(int(found[1]))
    else:
        return entity if URL.fullmatch(entity.get("url", "")) else None
    return {"type": "text_mention", "user": user.json()} if user else None


def _spotted(text: str) -> Iterator[Json]:
    for kind, pattern in SPOTTED.items():
        for found in pattern.finditer(text):
            yield {"type": kind, "offset": units(text[: found.start()]), "length": units(found[0])}


def _cross(*pair: Json) -> bool:
    """Whether each of the two sticks out of the other."""
    (start, end), (later, last) = sorted((e["offset"], e["offset"] + e["length"]) for e in pair)
    return bool(start < later < end < last)


def _well_nested(entities: list[Json]) -> Iterator[Json]:
    """Nothing stands inside code, no link inside a link, and no quote inside a quote."""
    ends = dict.fromkeys((VERBATIM, LINKS, QUOTES), 0)
    for entity in entities:
        family = next((kinds for kinds in ends if entity["type"] in kinds), None)
        if entity["offset"] >= max(ends[VERBATIM], ends[family or VERBATIM]):
            if family:
                ends[family] = entity["offset"] + entity["length"]
            yield entity
