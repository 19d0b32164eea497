"""The full-text index's tables.

Each goes by a document's id, which holds its game, whether it is a note, and its row's id. So a
game's documents are one range, with its notes above its entries.
"""

from peewee import SQL, IntegerField, TextField
from playhouse.sqlite_ext import FTS5Model, SearchField

from core.store.models import Row, db

GAME_SPAN = 2**40
NOTE_BASE = 2**39


class Unindexed(Row):
    """A document that is new, changed or gone. Triggers on `entry` and `note` add these."""

    id = IntegerField(primary_key=True)


class Indexed(Row):
    """What a document's terms were made from, which FTS5 needs in order to remove them."""

    id = IntegerField(primary_key=True)
    salts = TextField()
    words = TextField()


class SearchKey(Row):
    """The random key with which a game's terms are hashed."""

    game = IntegerField(
        unique=True, constraints=[SQL('REFERENCES "game" ("id") ON DELETE CASCADE')]
    )
    key = TextField()


class Search(FTS5Model):  # type: ignore[misc]
    terms = SearchField()

    class Meta:
        database = db
        options = {"content": "", "columnsize": 0, "detail": "none", "tokenize": "ascii"}  # noqa: RUF012
