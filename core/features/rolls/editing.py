"""Carrying an edit of a roll's command over to its card, keeping what buttons have changed."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from core.i18n import _
from core.refusal import Refusal
from core.systems.negotiation import Negotiation, numbered


def overtaken() -> Refusal:
    return Refusal(
        _("Buttons have changed this roll, so I can't apply that edit. Use More on its card.")
    )


def merged(was: Any, typed: Any, now: Any) -> Any:
    """A three-way merge of states: as first typed, as typed again, and as it stands."""
    if typed in (was, now):
        return now
    if now == was:
        return typed
    if isinstance(now, Negotiation) and now.requests and not typed.agreed:
        raise overtaken()  # a draft would grant the requests unasked
    if isinstance(was, Struct) and type(was) is type(typed) is type(now):
        return type(now)(*map(merged, astuple(was), astuple(typed), astuple(now), strict=True))
    versions = [numbered(each) for each in (was, typed, now)]
    if numbers := sorted({number for items in versions for number in items}):
        items = (merged(*(each.get(number) for each in versions)) for number in numbers)
        return tuple(filter(None, items))
    # What buttons have added to a list, such as a roller, stays at its end.
    if isinstance(was, list) and len(typed) == len(was) <= len(now):
        return [*map(merged, was, typed, now, strict=False), *now[len(was) :]]
    raise overtaken()
