"""Long work in short slices, and a snapshot of a game to do it on."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from time import monotonic

from core.store.models import Row, db
from core.store.session import GIVEN, Session

SLICE = 0.004  # seconds


def slices[T](steps: Iterable[T], seconds: float = 0) -> Iterator[list[T]]:
    """As many steps at a time as can be taken without keeping a tap waiting."""
    taken: list[T] = []
    seconds = seconds or SLICE
    until = monotonic() + seconds
    for step in steps:
        taken.append(step)
        if monotonic() >= until:
            yield taken
            taken, until = [], monotonic() + seconds
    yield taken


class Snapshot:
    """One game as it stood at one moment, while play goes on."""

    def __init__(self, connection: sqlite3.Connection, game: int) -> None:
        self.connection, self.game = connection, game

    def rows[R: Row](self, model: type[R], order: str = "id") -> Iterator[R]:
        """The order must be one that an index gives, or SQLite would stop to sort them all."""
        query = model.select().where(getattr(model, "game", model.id) == GIVEN)
        sql = query.order_by(getattr(model, order)).sql()[0]
        for stored in self.connection.execute(sql, [self.game]):
            yield from Session().hold(model, [stored])


@contextmanager
def snapshot(game: int) -> Iterator[Snapshot]:
    """A connection of its own, which sees nothing that is committed after its first query."""
    with closing(sqlite3.connect(db.database)) as connection:
        connection.executescript("BEGIN; SELECT 1 FROM game LIMIT 1")
        yield Snapshot(connection, game)
