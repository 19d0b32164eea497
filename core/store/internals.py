"""The only use of peewee's private names, each for speed. test_session.py pins them."""

from typing import Any

from peewee import Field, Model


def fields_of(model: type[Model]) -> list[Field[Any]]:
    """In the order of a query's columns."""
    return list(model._meta.sorted_fields)


def subclass[M: Model](model: type[M], attributes: dict[str, object]) -> type[M]:
    """Of the same table, where a `class` statement would have peewee declare another."""
    return type.__new__(type(model), model.__name__, (model,), attributes)
