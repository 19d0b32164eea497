"""The rows that one move has in hand. Whatever it changed is saved at its end.

Building a query costs peewee forty times more than running it, so each is built once.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from sqlite3 import Connection, Cursor
from typing import Any, cast

from peewee import SQL, Query

from core.store.models import Fact, Row, db
from core.store.rows import Column, shape_of
from core.text import Mark

GIVEN = SQL("?")  # a value that is given when the query runs
_FIXED = (Mark, str, int, float)
_PLACE = attrgetter("at")


def execute(sql: str, values: Sequence[object]) -> Cursor:
    """Past peewee's wrapping, which costs as much as a small query. The errors are sqlite3's."""
    connection: Connection = db.connection()
    return connection.execute(sql, values)


def prepared(query: Query) -> Callable[..., list[tuple[Any, ...]]]:
    """Every value in the query must be GIVEN or literal SQL."""
    sql, bound = query.sql()
    assert not bound, sql
    return lambda *values: list(execute(sql, values))


class Savepoint:
    """Always of one name, so that SQLite prepares it once."""

    def __enter__(self) -> None:
        execute("SAVEPOINT work", ())

    def __exit__(self, error: object, *details: object) -> None:
        if error:
            execute("ROLLBACK TO work", ())
        execute("RELEASE work", ())


@cache
def _select(model: type[Row], names: tuple[str, ...], nulls: tuple[str, ...] = ()) -> str:
    query = model.select()
    for name in names:
        query = query.where(getattr(model, name) == GIVEN)
    for name in nulls:
        query = query.where(getattr(model, name).is_null())
    return query.sql()[0]


@cache
def _insert(model: type[Row]) -> str:
    return model.insert(dict.fromkeys(shape_of(model).columns, GIVEN)).sql()[0]


@cache
def _update(model: type[Row], columns: tuple[Column, ...]) -> str:
    return model.update({each.name: GIVEN for each in columns}).where(model.id == GIVEN).sql()[0]


@cache
def _delete(model: type[Row]) -> str:
    return model.delete().where(model.id == GIVEN).sql()[0]


class Session:
    def __init__(self) -> None:
        self._held: dict[tuple[type[Row], int], Any] = {}
        self._found: dict[object, list[Any]] = {}

    def find[R: Row](self, model: type[R], **where: object) -> list[R]:
        """Oldest first. The conditions are tested on what was stored, not on unsaved changes."""
        columns = shape_of(model).columns
        given = {name: columns[name].adapt(it) for name, it in where.items() if it is not None}
        nulls = tuple([name for name in where if name not in given])
        query = _select(model, tuple(given), nulls), tuple(given.values())
        key = query, db.connection().total_changes  # an answer stands until anything is written
        if key not in self._found:
            self._found[key] = self.hold(model, sorted(execute(*query)))
        return self._found[key].copy()

    def one[R: Row](self, model: type[R], **where: object) -> R | None:
        found = self.find(model, **where)
        return found[0] if found else None

    def get[R: Row](self, model: type[R], id: int) -> R | None:
        if (model, id) not in self._held:
            self.hold(model, execute(_select(model, ("id",)), (id,)))
        return self._held.get((model, id))

    def hold[R: Row](self, model: type[R], found: Iterable[tuple[Any, ...]]) -> list[R]:
        """Take in whole rows, as a prepared query returns them."""
        row, hold = shape_of(model).row, self._held.setdefault
        return [hold((model, stored[0]), row(stored)) for stored in found]

    def add[R: Row](self, model: type[R], **values: object) -> R:
        shape = shape_of(model)
        stored = shape.defaults.copy()
        for column, value in shape.changes(values, stored).items():
            stored[column.at] = value
        stored[0] = id = cast(int, execute(_insert(model), stored).lastrowid)
        row: R = shape.row(stored)
        # The caller may go on changing what it gave, unless that is a text or a plain value.
        vars(row).update({name: it for name, it in values.items() if not isinstance(it, _FIXED)})
        self._held[model, id] = row
        return row

    def drop(self, row: Row) -> None:
        model = type(row).__bases__[0]
        execute(_delete(model), (row.id,))
        self._held.pop((model, row.id), None)

    def save(self) -> None:
        for (model, id), row in self._held.items():
            if changed := shape_of(model).changes(vars(row), row.stored):
                columns = tuple(sorted(changed, key=_PLACE))  # as peewee orders them
                execute(_update(model, columns), [*map(changed.get, columns), id])
                row.stored = [*row.stored]
                for column, value in changed.items():
                    row.stored[column.at] = value


def recall(name: str) -> Any:
    fact = Session().one(Fact, name=name)
    return fact.value if fact else None


_remember = prepared(Fact.insert(name=GIVEN, value=GIVEN).on_conflict_replace())


def remember(name: str, value: object) -> None:
    _remember(name, Fact.value.db_value(value))
