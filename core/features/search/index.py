"""The full-text index, on FTS5.

A term is a hash of a game's key, an audience and the start of a word. So a search reads only what
its reader may see, a prefix costs what a word does, and typed text never reaches FTS5's parser.
FTS5 keeps deleted terms until it next merges them, but once their key is gone they say nothing.
Forcing merges instead would rewrite every game's index, and on SQLite 3.40 some two thousand
forced merges corrupt it.
"""

import secrets
from hashlib import blake2s
from time import monotonic

from peewee import SQL

from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.notes.keeping import reader
from core.features.search.words import words_of
from core.store.models import Entry, Job, db
from core.store.notebook import NoteRow
from core.store.search import GAME_SPAN, NOTE_BASE, Indexed, Search, SearchKey, Unindexed
from core.store.session import GIVEN, Session, prepared
from core.text import plain

SLICE = 0.004  # seconds
QUEUED_AT_ONCE = 1000
EVERYONE = "all"

_queued = prepared(
    Unindexed.select()
    .where(Unindexed.id.between(GIVEN, GIVEN))
    .order_by(Unindexed.id.desc())
    .limit(SQL("1"))
)
_unqueue = prepared(Unindexed.delete().where(Unindexed.id == GIVEN))
_insert = prepared(Search.insert(rowid=GIVEN, terms=GIVEN))
_DELETE = 'INSERT INTO "search" ("search", rowid, "terms") VALUES (\'delete\', ?, ?)'
_matching = prepared(
    Search.select(Search.rowid)
    .where(Search.match(GIVEN), Search.rowid > GIVEN, Search.rowid < GIVEN)
    .order_by(Search.rowid.desc())
    .limit(GIVEN)
)


def _term(salt: str, start: str) -> str:
    return blake2s(f"{salt} {start}".encode(), digest_size=6).hexdigest()


def _terms(indexed: Indexed) -> str:
    starts = {word[:end] for word in indexed.words.split() for end in range(1, len(word) + 1)}
    return " ".join(_term(salt, start) for salt in indexed.salts.split() for start in starts)


def _span(game: int) -> tuple[int, int]:
    """The first and last ids of a game's documents. 0 stands for every game."""
    return (game * GAME_SPAN, (game + 1) * GAME_SPAN - 1) if game else (0, 2**63 - 1)


def document(session: Session, id: int) -> Entry | NoteRow | None:
    """None if it is deleted, removed or undone."""
    is_note, row = divmod(id % GAME_SPAN, NOTE_BASE)
    if is_note:
        return session.one(NoteRow, id=row, removed=False)
    return session.one(Entry, id=row, undone=False)


def catch_up(game: int = 0) -> bool:
    """Index one slice of what is queued, for one game or for any. True if more is left."""
    span, until = _span(game), monotonic() + SLICE
    while queued := _queued(*span):
        _index(Session(), queued[0][0])
        if monotonic() > until:
            return bool(_queued(*span))
    return False


def start_job(uow: UnitOfWork) -> None:
    """Have every game's queue worked off beside play, unless that is under way."""
    if _queued(*_span(0)) and not uow.session.one(Job, what="index", detail="0"):
        uow.job("index", 0, "0")


def index_next(uow: UnitOfWork, id: int) -> bool:
    """The next step of an index job, whose detail is a game's id or 0."""
    job = uow.session.get(Job, id)
    return job is not None and catch_up(int(job.detail))


def _index(session: Session, id: int) -> None:
    _unqueue(id)
    if old := session.get(Indexed, id):
        db.execute_sql(_DELETE, (id, _terms(old)))
        session.drop(old)
    match row := document(session, id):
        case None:
            return
        case NoteRow():
            name, audiences = row.title, [f"user{user}" for user in row.readers]
        case Entry():
            name, audiences = row.speaker, [f"seat{seat}" for seat in row.audience]
    words = words_of(f"{name} {plain(row.text)} {row.media.name if row.media else ''}")
    key = session.one(SearchKey, game=row.game) or session.add(
        SearchKey, game=row.game, key=secrets.token_hex(16)
    )
    salts = " ".join(key.key + audience for audience in audiences or [EVERYONE])
    _insert(id, _terms(session.add(Indexed, id=id, salts=salts, words=" ".join(words))))


def rekey(game: int, after: int) -> int:
    """Drop a game's key, and queue some of its documents again. Gives where to go on, or 0."""
    first, last = _span(game)
    if not after:
        SearchKey.delete().where(SearchKey.game == game).execute()
    rest = Indexed.select(Indexed.id).where(Indexed.id > (after or first), Indexed.id <= last)
    some = rest.order_by(Indexed.id).limit(QUEUED_AT_ONCE)
    Unindexed.insert_from(some, [Unindexed.id]).on_conflict_ignore().execute()
    return max(some.scalars(), default=0)


def search(table: Table, words: list[str], most: int) -> list[int]:
    """The documents with all these words that may be shown here: notes first, then newest first."""
    key = table.uow.session.one(SearchKey, game=table.game.id)
    if key is None or not words:
        return []
    (first, last), (seats, since) = _span(table.game.id), table.journal.reader()
    audiences = {EVERYONE: 0} | {f"seat{seat}": since for seat in seats}
    audiences |= {f"user{user}": 0} if (user := reader(table)) else {}
    found: set[int] = set()
    for audience, after in audiences.items():
        query = " ".join(_term(key.key + audience, word) for word in words)
        found.update(id for (id,) in _matching(query, first + after, last, most))
    return sorted(found, reverse=True)[:most]
