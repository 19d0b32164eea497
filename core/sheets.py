"""A character sheet, the same for every dice system."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

# Two seats that no one person holds. Players' seats count up from 1.
GM = 0  # whoever runs the game; its sheet is secret, tokens aside
PARTY = -1  # the sheet that the players share

MOST_VALUES = 100
# As it was typed, since "+3" is a modifier and "14" a score.
Value: TypeAlias = Annotated[str, Meta(pattern=r"\A[+-]?[0-9]{1,6}\Z")]


class Note(Struct, frozen=True, order=True, omit_defaults=True):
    """One thing written on a sheet: a harm, an item, an ability, a trouble."""

    kind: str
    name: str
    level: int = 0


class Sheet(Struct, omit_defaults=True):
    ratings: dict[str, int] = {}  # by trait id, such as "actions.assault"
    counters: dict[str, int] = {}
    notes: list[Note] = []
    values: Annotated[dict[str, Value], Meta(max_length=MOST_VALUES)] = {}  # by any name

    def noted(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]
