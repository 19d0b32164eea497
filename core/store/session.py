"""The rows that one move has in hand. Whatever it changed is saved at its end.

Building a query costs peewee forty times more than running it, so each is built once.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import itemgetter
from sqlite3 import Connection, Cursor
from typing import Any, cast

from msgspec import Raw
from peewee import SQL, BooleanField, Query

from core.store.internals import fields_of, row_of, values_of
from core.store.models import Fact, JsonField, Row, db

GIVEN = SQL("?")  # a value that is given when the query runs


def execute(sql: str, values: Sequence[object]) -> Cursor:
    """Past peewee's wrapping, which costs as much as a small query. The errors are sqlite3's."""
    connection: Connection = db.connection()
    return connection.execute(sql, values)


def prepared(query: Query) -> Callable[..., list[tuple[Any, ...]]]:
    """Every value in the query must be GIVEN or literal SQL."""
    sql, bound = query.sql()
    assert not bound, sql
    return lambda *values: list(execute(sql, values))


class _Shape:
    def __init__(self, model: type[Row]) -> None:
        fields = fields_of(model)
        self.names = [field.name for field in fields]
        self.adapt: dict[str, Callable[[object], object]] = {
            field.name: field.db_value for field in fields
        }
        self.defaults = [(field.name, field.default) for field in fields]
        self.values = itemgetter(*self.names)
        self.writers = [(at, f.db_value) for at, f in enumerate(fields) if isinstance(f, JsonField)]
        self.readers: list[tuple[str, Callable[[Any], object]]] = [
            (f.name, Raw if isinstance(f, JsonField) else bool)
            for f in fields
            if isinstance(f, JsonField | BooleanField)
        ]
        self.insert = model.insert(dict.fromkeys(fields, GIVEN)).sql()[0]
        self.delete = model.delete().where(model.id == GIVEN).sql()[0]

    def stored(self, row: Row) -> tuple[Any, ...]:
        values = list(self.values(values_of(row)))
        for at, write in self.writers:
            values[at] = write(values[at])
        return tuple(values)


_shape = cache(_Shape)


@cache
def _select(model: type[Row], names: tuple[str, ...], nulls: tuple[str, ...]) -> str:
    query = model.select()
    for name in names:
        query = query.where(getattr(model, name) == GIVEN)
    for name in nulls:
        query = query.where(getattr(model, name).is_null())
    return query.sql()[0]


@cache
def _update(model: type[Row], names: tuple[str, ...]) -> str:
    return model.update(dict.fromkeys(names, GIVEN)).where(model.id == GIVEN).sql()[0]


class Session:
    def __init__(self) -> None:
        self._held: dict[tuple[type[Row], int], tuple[Row, tuple[Any, ...]]] = {}

    def find[R: Row](self, model: type[R], **where: object) -> list[R]:
        """Oldest first. The conditions are tested on what was stored, not on unsaved changes."""
        adapt = _shape(model).adapt
        given = {name: adapt[name](value) for name, value in where.items() if value is not None}
        nulls = tuple(name for name in where if name not in given)
        found = execute(_select(model, tuple(given), nulls), tuple(given.values()))
        return self.hold(model, sorted(found))

    def one[R: Row](self, model: type[R], **where: object) -> R | None:
        found = self.find(model, **where)
        return found[0] if found else None

    def get[R: Row](self, model: type[R], id: int) -> R | None:
        held = self._held.get((model, id))
        return cast(R, held[0]) if held else self.one(model, id=id)

    def hold[R: Row](self, model: type[R], found: Iterable[tuple[Any, ...]]) -> list[R]:
        """Take in whole rows, as a prepared query returns them."""
        shape, rows = _shape(model), []
        for stored in found:
            if (model, stored[0]) not in self._held:
                data = dict(zip(shape.names, stored, strict=True))
                for name, read in shape.readers:
                    data[name] = read(data[name])
                self._held[model, stored[0]] = row_of(model, data), stored
            rows.append(cast(R, self._held[model, stored[0]][0]))
        return rows

    def add[R: Row](self, model: type[R], **values: object) -> R:
        shape = _shape(model)
        data = {
            name: values.pop(name)
            if name in values
            else default()
            if callable(default)
            else default
            for name, default in shape.defaults
        }
        assert not values, values
        row = row_of(model, data)
        stored = shape.stored(row)
        row.id = cast(int, execute(shape.insert, stored).lastrowid)
        self._held[model, row.id] = row, (row.id, *stored[1:])
        return row

    def drop(self, row: Row) -> None:
        execute(_shape(type(row)).delete, (row.id,))
        self._held.pop((type(row), row.id), None)

    def save(self) -> None:
        for key, (row, before) in self._held.items():
            shape = _shape(key[0])
            now = shape.stored(row)
            if now != before:
                pairs = zip(shape.names, now, before, strict=True)
                changed = {name: new for name, new, old in pairs if new != old}
                execute(_update(key[0], tuple(changed)), (*changed.values(), row.id))
                self._held[key] = row, now


def recall(name: str) -> Any:
    fact = Session().one(Fact, name=name)
    return fact.value if fact else None


_remember = prepared(Fact.insert(name=GIVEN, value=GIVEN).on_conflict_replace())


def remember(name: str, value: object) -> None:
    _remember(name, Fact.value.db_value(value))
