"""A game's notes: people, places, clues and handouts."""

from typing import Literal

from msgspec import Struct
from peewee import SQL, BooleanField, Field, IntegerField, TextField

from core.media import Media
from core.store.models import JsonField, Row
from core.store.session import GIVEN, Session, prepared
from core.text import Mark

type NoteKind = Literal["person", "place", "clue", "handout", "other"]

MOST_NOTES = 2000
NOTE_LIMIT = 3500  # characters
STAT_LIMIT = 999


class Stats(Struct, frozen=True, omit_defaults=True):
    """What an NPC brings to a fight; 0 where it isn't given. Only GMs are shown them."""

    health: int = 0
    die: int = 0  # its sides
    armour: int = 0


class Version(Struct):
    """A note as it was before its last edit."""

    kind: NoteKind
    title: str
    text: Mark
    media: Media | None
    stats: Stats


class NoteRow(Row):
    """A private note names its readers by user, so that no change of seats passes it on."""

    game = IntegerField(constraints=[SQL('REFERENCES "game" ("id") ON DELETE CASCADE')])
    number = IntegerField()
    kind: Field[NoteKind] = TextField(default="other")  # type: ignore[assignment]
    title = TextField()
    text: JsonField[Mark] = JsonField(Mark, default=lambda: Mark("", []))
    media: JsonField[Media | None] = JsonField(Media | None)  # a person's is their portrait
    stats: JsonField[Stats] = JsonField(Stats, default=Stats)
    seat = IntegerField()  # its author's
    quoted = IntegerField(null=True)  # the seat whose post it keeps
    link = TextField(default="")  # chat/topic/message, of that post
    readers: JsonField[list[int]] = JsonField(list[int], default=list)  # author first; none is all
    removed = BooleanField(default=False)
    before: JsonField[Version | None] = JsonField(Version | None)

    class Meta:
        table_name = "note"
        indexes = ((("game", "number"), True),)

    def is_for(self, reader: int) -> bool:
        return not self.readers or reader in self.readers


NoteRow.add_index(NoteRow.readers, NoteRow.game, name="note_private", where=SQL("readers != '[]'"))

_NAMES_READER = "EXISTS (SELECT 1 FROM json_each(readers) WHERE value = ?)"
_READABLE = f"game = ? AND removed = ? AND (readers = '[]' OR {_NAMES_READER})"
_notes = prepared(
    NoteRow.select()
    .where(SQL(_READABLE), NoteRow.number > GIVEN)
    .order_by(NoteRow.number)
    .limit(GIVEN)
)
_titles = prepared(
    NoteRow.select(NoteRow.number, NoteRow.kind, NoteRow.title).where(SQL(_READABLE))
)


def notes(game: int, reader: int = 0, after: int = 0, most: int = -1) -> list[NoteRow]:
    """Oldest first, to be read only: the table's notes, and the private ones of this user."""
    return Session().hold(NoteRow, _notes(game, False, reader, after, most))


def titles(game: int, reader: int = 0, removed: bool = False) -> list[tuple[int, NoteKind, str]]:
    """The number, kind and title of the same notes, which is far quicker than reading them."""
    return _titles(game, removed, reader)


def games_read_by(user: int) -> list[int]:
    """The games that have a private note for this user, who may have lost their seat there."""
    theirs = SQL(f"readers != '[]' AND {_NAMES_READER}", [user])
    # With DISTINCT, SQLite would pass over the index of private notes.
    return list(dict.fromkeys(NoteRow.select(NoteRow.game).where(theirs).scalars()))
