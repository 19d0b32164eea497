"""Rows as a session holds them: each column is read on first use, and only those can change."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

from peewee import BooleanField, Field

from core.store.internals import fields_of, subclass
from core.store.models import JsonField, Row


class Column:
    """Having no __set__, it is passed over once the row has the value as a plain attribute."""

    def __init__(self, at: int, field: Field[Any]) -> None:
        self.at, self.name = at, field.name
        self.adapt = cast(Callable[[object], object], field.db_value)
        self.is_json = isinstance(field, JsonField)
        converted = isinstance(field, JsonField | BooleanField)
        self._read: Callable[[Any], object] | None = field.python_value if converted else None
        default = field.default() if callable(field.default) else field.default
        self.default = self.adapt(default) if self.is_json else default

    def __get__(self, row: Any, model: object = None) -> Any:
        value = row.stored[self.at]
        if self._read:
            value = self._read(value)
        setattr(row, self.name, value)
        return value


class Shape:
    """A model's columns, and the class of its rows."""

    def __init__(self, model: type[Row]) -> None:
        self.columns = {f.name: Column(at, f) for at, f in enumerate(fields_of(model))}
        self.defaults = [column.default for column in self.columns.values()]
        self._class = subclass(model, {"__slots__": ("stored",), **self.columns})

    def row(self, stored: Any) -> Any:
        """`stored` has its columns as the database does."""
        row: Any = object.__new__(self._class)
        row.stored = stored
        return row

    def changes(self, values: dict[str, Any], stored: Any) -> dict[Column, object]:
        """The columns in which these values differ, as they would be stored."""
        changed = {}
        for name, value in values.items():
            column = self.columns[name]
            if column.is_json:
                value = column.adapt(value)
            if value != stored[column.at]:
                changed[column] = value
        return changed


shape_of = cache(Shape)
