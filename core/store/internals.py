"""The only use of peewee's private names, each for speed. test_session.py pins them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from operator import attrgetter
from typing import Any

from msgspec import Raw
from peewee import Database, Field, FieldAccessor, Model, _savepoint

values_of: Callable[[Model], dict[str, Any]] = attrgetter("__data__")


def fields_of(model: type[Model]) -> list[Field[Any]]:
    """In the order of a query's columns."""
    return list(model._meta.sorted_fields)


def row_of[M: Model](model: type[M], values: dict[str, Any]) -> M:
    """A row with exactly these values: no default is made, and nothing is converted."""
    row = object.__new__(model)
    row.__dict__ = {"__data__": values, "_dirty": set(), "__rel__": {}}
    return row


def savepoint(database: Database) -> AbstractContextManager[object]:
    """Always of one name, so that SQLite prepares it once."""
    return _savepoint(database, "work")


class DecodedOnFirstUse(FieldAccessor):
    """Most moves read every seat but few sheets, so a row may hold its JSON as it was stored."""

    def __get__(self, row: Any, model: Any = None) -> Any:
        if row is None:
            return self.field
        value = row.__data__.get(self.name)
        if type(value) is Raw:
            value = row.__data__[self.name] = self.field.python_value(value)
        return value
