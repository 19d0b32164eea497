"""What a Telegram app makes of **bold**, __italic__ and the like when a message is sent."""

import re

from tgbot.practice.server.entities import units
from tgbot.practice.server.wire import Json

STYLES = {"**": "bold", "__": "italic", "~~": "strikethrough", "||": "spoiler", "`": "code"}
MARKED = re.compile(r"(?<!\w)(\*\*|__|~~|\|\||`)(.+?)\1(?!\w)", re.DOTALL)


def composed(typed: str) -> tuple[str, list[Json]]:
    text, entities, at = "", [], 0
    for found in MARKED.finditer(typed):
        text += typed[at : found.start()]
        style, words = STYLES[found[1]], found[2]
        entities.append({"type": style, "offset": units(text), "length": units(words)})
        text, at = text + words, found.end()
    return text + typed[at:], entities
