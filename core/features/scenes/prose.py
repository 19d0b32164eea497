"""What the GM writes for a scene."""

import re

from msgspec import Struct

from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.table import Table
from core.media import Media
from core.text import Mark, plain, short


class Prose(Struct, omit_defaults=True):
    text: Mark
    media: Media | None = None
    message: int = 0  # the GM's own, if it stands in the group already

    @property
    def title(self) -> str:
        first = plain(unspoiled(self.text)).strip().partition("\n")[0]
        sentence = re.match(r".{12,48}?[.!?](?= )", first) if len(first) > 48 else None
        return sentence[0].rstrip(".") if sentence else short(first, 48) or "A new scene"


def unspoiled(text: Mark) -> Mark:
    kept = [part if isinstance(part, str) else unspoiled(part) for part in text.parts]
    return Mark("", ["…"] if text.style == "spoiler" else kept)


def read_prose(table: Table, said: Said) -> tuple[list[int], Prose | None, str]:
    """The cast, the prose and its title. A reply to the GM's own post takes that as the prose."""
    named = addressed(table, said.text, bare_names=False)
    named.require_known()
    text, source, title = named.rest, said, ""
    own = said.reply and said.reply.sender and said.reply.sender.id == table.uow.user
    if said.reply and own and not said.media and len(named.words) <= 48:
        text, source, title = said.reply.text, said.reply, named.words.replace("\n", " ")
    if not plain(text).strip() and not source.media:
        return named.seats, None, ""
    return named.seats, Prose(text, source.media, source.message * (said.chat < 0)), title
