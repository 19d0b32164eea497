"""Reading a note, or an NPC's numbers, from a message."""

import re
from typing import Any

from core.engine.events import Said
from core.engine.table import Table
from core.features.scenes.prose import Prose, unspoiled
from core.i18n import _
from core.keyword_patterns import pattern
from core.media import Media
from core.refusal import Refusal
from core.store.notebook import STAT_LIMIT, Stats
from core.text import Mark, Text, excerpt, inside, joined, plain
from core.typed import NAME_LIMIT, named, tidy

# The colon of a time of day or a web address ends no title.
_TITLE = re.compile(r"\s*(.*?)(?:(?:(?<!\d):|:(?!\d)|：)(?!//)|\n|$)\s*")
_STAT = (
    r"(?<!\w)(?:<<hp|health>> ?(?P<health>\d{1,9})|1?[dкд](?P<die>\d{1,9})"
    r"|<<armour|armor>> ?(?P<armour>\d{1,9}))[ ,;.]*$"
)


def attachment(said: Said) -> Media | None:
    if said.in_album:
        raise Refusal(_("That takes one attachment, not an album. Send them one at a time."))
    return said.media


def read_note(table: Table, said: Said, replying: bool) -> dict[str, Any]:
    """A note's fields. If `replying`, the message that this one replies to is kept in it."""
    head = _TITLE.match(plain(said.text))
    assert head
    title, text = excerpt(said.text, *head.span(1)), excerpt(said.text, head.end())
    if len(head[1]) > NAME_LIMIT or not _fits_a_title(title):
        title, text = Mark("", []), said.text
    media, fields = attachment(said), dict[str, Any]()
    if post := said.reply if replying else None:
        if media and post.media:
            raise Refusal(_("A note takes one attachment. Reply again without yours."))
        text, media = joined("\n", [t for t in (text, post.text) if plain(t)]), media or post.media
        writer = table.seats.of(post.sender.id) if post.sender else None
        fields["quoted"] = writer and writer.number
        fields["link"] = "" if table.uow.private else f"{said.chat}/{said.topic}/{post.message}"
    name = tidy(unspoiled(title)) or tidy(Prose(text).title) or (media.label if media else "")
    if not name:
        raise Refusal(_("There is nothing in that to keep. Send words or an attachment."))
    return fields | {"title": named(name[:NAME_LIMIT]), "text": text, "media": media}


def _fits_a_title(text: Text) -> bool:
    """A title is plain, so it can hold no spoiler or link."""
    if isinstance(text, Mark) and (text.value or text.style == "spoiler"):
        return False
    return isinstance(text, str) or all(map(_fits_a_title, inside(text)))


def read_stats(words: str) -> tuple[str, Stats]:
    """Take “hp 15 d6 armour 4”, in any order, off the end of some words."""
    last = pattern(_STAT, "npc")
    found: dict[str, int] = {}
    while (stat := last.search(words)) and stat.lastgroup and stat.lastgroup not in found:
        found[stat.lastgroup], words = int(stat[stat.lastgroup]), words[: stat.start()]
    if max(found.values(), default=0) > STAT_LIMIT or found.get("die", 2) < 2:
        raise Refusal(
            _("Numbers go up to {most}, and a die has two sides or more.", most=STAT_LIMIT)
        )
    return words.rstrip(" ,;") if found else words, Stats(**found)
