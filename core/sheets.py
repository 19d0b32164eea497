"""A character sheet, the same for every dice system."""

from typing import Annotated

from msgspec import Meta, Struct

from core.i18n import N_
from core.media import Media
from core.typed import NAME_LIMIT

# Two seats that no one person holds. Players' seats count up from 1.
GM = 0  # whoever runs the game; its sheet is secret, tokens aside
PARTY = -1  # the sheet that the players share

# Counters that any sheet may take without being asked about. They are shown translated.
USUAL_COUNTERS = (N_("stress"), N_("xp"), N_("hp"), N_("coin"))
MOST_VALUES = 100
VALUE_DIGITS = 6
MOST_TEXTS = 120
MOST_ROLLS = 40
TEXT_LIMIT = 500
type Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
type Paragraph = Annotated[str, Meta(max_length=TEXT_LIMIT)]
# As it was typed, since "+3" is a modifier and "14" a score.
type Value = Annotated[str, Meta(pattern=rf"\A[+-]?[0-9]{{1,{VALUE_DIGITS}}}\Z")]


class Note(Struct, frozen=True, order=True, omit_defaults=True):
    """One thing written on a sheet: a harm, an item, an ability, a trouble."""

    kind: str
    name: str
    level: int = 0


class Sheet(Struct, omit_defaults=True):
    ratings: dict[str, int] = {}  # by trait id, such as "actions.assault"
    counters: dict[str, int] = {}
    notes: list[Note] = []
    values: Annotated[dict[Name, Value], Meta(max_length=MOST_VALUES)] = {}  # by any name

    def noted(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]


class Profile(Struct, omit_defaults=True):
    """The parts of a sheet that are long, and that few moves need."""

    portrait: Media | None = None
    description: Paragraph = ""
    # By the note's name. A removed note's text stays while there is room, for an undo to find.
    texts: Annotated[dict[Name, Paragraph], Meta(max_length=MOST_TEXTS)] = {}
    rolls: Annotated[dict[Name, Paragraph], Meta(max_length=MOST_ROLLS)] = {}  # saved, as typed
