"""What the GM writes for a scene or a round."""

import re
from collections.abc import Iterator

from msgspec import Struct

from core.engine.addressing import addressed
from core.engine.events import LONGEST_MESSAGE, SENT_TOGETHER, Said
from core.engine.table import Table
from core.features.dice import inline
from core.i18n import N_, _
from core.media import Media
from core.refusal import Refusal
from core.text import Mark, Text, excerpt, inside, plain, short

TITLE_LIMIT = 48
EDITABLE = 200  # the latest journal entries, in which a message's own is looked for
UNSUPPORTED = N_(
    "I can't pass on polls, locations, contacts, dice or several pictures in one message. "
    "Send words, or one picture, recording or file."
)


class Split(Struct, frozen=True):
    """Marks a long text or an album, whose other parts may follow as messages of their own."""

    seat: int
    at: float
    private: bool
    album: bool

    def goes_on_in(self, table: Table, said: Said) -> bool:
        same = (table.actor.number, table.uow.private, said.in_album)
        return (self.seat, self.private, self.album) == same and said.at - self.at <= SENT_TOGETHER


class Prose(Struct, omit_defaults=True):
    text: Mark
    media: Media | None = None
    message: int = 0  # the GM's own, if it stands in the group already
    split: Split | None = None

    @property
    def title(self) -> str:
        first = unspoiled(self.text).strip().partition("\n")[0]
        sentence = re.match(r".{12,48}?[.!?](?= )", first) if len(first) > TITLE_LIMIT else None
        return sentence[0].rstrip(".") if sentence else short(first, TITLE_LIMIT)


def unspoiled(text: Text) -> str:
    """For titles and buttons, which can't cover a spoiler."""
    if isinstance(text, Mark) and text.style == "spoiler":
        return "…"
    return text if isinstance(text, str) else "".join(map(unspoiled, inside(text)))


def pieces(text: Text, most: int = LONGEST_MESSAGE) -> Iterator[Mark]:
    """A text of any length as messages, each cut at a line or a word where it can be."""
    words, start = plain(text), 0
    while words[start:].strip():
        units = words[start:].encode("utf-16-le")[: 2 * most]
        size = len(piece := units.decode("utf-16-le", "ignore"))
        if start + size < len(words):
            size = piece.rfind("\n", size // 2) + 1 or piece.rfind(" ", size // 2) + 1 or size
        yield excerpt(text, start, start + size)
        start += size


def scene_name(title: str) -> str:
    return title or _("A new scene")


def prose_of(table: Table, said: Said, text: Mark) -> Prose:
    """Its dice are rolled, unless it is an edit or is in the story already."""
    if "[[" in plain(text) and not said.edited:
        told = (e.text for e in table.journal.latest(EDITABLE) if said.link and e.link == said.link)
        text = next(told, None) or inline.roll(table, text)
    return Prose(text, said.media, 0 if table.uow.private else said.message, split_of(table, said))


def split_of(table: Table, said: Said) -> Split | None:
    split = Split(table.actor.number, said.at, table.uow.private, said.in_album)
    return split if said.in_album or said.may_continue else None


def read_prose(table: Table, said: Said) -> tuple[list[int], Prose | None, str]:
    """The cast, the prose and its title.

    Sent as a reply to the GM's own post, a command with no words takes that post as its prose. So
    does /scene with a few, which are then the title.
    """
    named = addressed(table, said.text, bare_names=False)
    named.require_known()
    post, room = said.reply, TITLE_LIMIT if said.command == "scene" else 0
    own = post and post.sender and post.sender.id == table.uow.user
    if post and own and not (post.words.startswith("/") or said.media or len(named.words) > room):
        if post.unsupported and table.uow.private:
            raise Refusal(_(UNSUPPORTED))
        if post.in_album and table.uow.private:
            raise Refusal(
                _("A reply reaches one picture only. Make the command the album's caption.")
            )
        prose, title = prose_of(table, post, post.text), " ".join(unspoiled(named.rest).split())
    else:
        prose, title = prose_of(table, said, named.rest), ""
    return named.seats, prose if plain(prose.text).strip() or prose.media else None, title


def under_foes(text: Mark) -> tuple[Mark, Mark]:
    """What /fight is sent with: its foes and, after an empty line, any prose."""
    gap = re.search(r"\n\s*\n", plain(text))
    return (
        (excerpt(text, 0, gap.start()), excerpt(text, gap.end())) if gap else (text, Mark("", []))
    )


def read_fight(table: Table, said: Said) -> tuple[list[int], Mark, Prose]:
    """The cast, the foes as typed, and the prose, which may be empty."""
    named = addressed(table, said.text, bare_names=False)
    named.require_known()
    foes, words = under_foes(named.rest)
    told = plain(words).strip() or said.media
    return named.seats, foes, prose_of(table, said, words) if told else Prose(words)
