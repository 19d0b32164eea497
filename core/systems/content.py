"""What a dice system ships in its data file: its help text and the shape of its sheet.

Its texts are English, and go through `_` when they are drawn.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from core.i18n import _


class SheetList(Struct, forbid_unknown_fields=True, kw_only=True):
    # What sheets store. By default it is "system-key", so that the list is its system's own.
    # Systems share a list by giving it the same id.
    id: str = ""
    one: str = ""  # what one of them is called


class Traits(SheetList):
    """A list of things that are rated, such as actions or stats."""

    names: list[str]
    values: list[int]
    heading: str
    which: str
    change: str
    ask_name: str
    ask_rating: str  # with the places {trait} and, if wanted, {name}
    prefix: str = ""  # "d" where a rating is a die
    shared: bool = False  # rated on the party's sheet

    @property
    def by_id(self) -> dict[str, str]:
        return {f"{self.id}.{name.lower()}": name for name in self.names}

    def say(self, value: int) -> str:
        return f"{self.prefix}{value}"


class Notes(SheetList):
    """A kind of thing that is written on a sheet, such as harm or items."""

    heading: str
    levels: list[str] = []  # how each level from 1 up is shown; none if it has no levels
    ask_level: str = ""
    erase: str = "Remove"
    shared: bool = False


class Counter(SheetList):
    many: str = ""
    aliases: list[str] = []
    start: int = 0  # what a sheet has until it is changed
    states: dict[str, int] = {}  # a word for it, at this count or under
    heading: str = ""
    spend_label: str = ""  # with the next two, for one that is spent from the sheet, for a reason
    ask_spend: str = ""
    spent: str = ""  # with the places {name}, {left} and {reason}
    gm: bool = False  # the GM holds these too

    def state(self, count: int) -> str:
        words = [word for word, most in self.states.items() if count <= most]
        return _(words[-1]) if words else ""


class Content(Struct, forbid_unknown_fields=True):
    """Once loaded, its lists go by their ids."""

    title: str
    help: list[str]
    traits: dict[str, Traits] = {}
    notes: dict[str, Notes] = {}
    counters: dict[str, Counter] = {}
    options: dict[str, str] = {}  # optional rules: labels, by the ids in a table's settings
    party: str = ""  # the name of the shared sheet, if there is one
    free_values: bool = False  # its sheets take numbers under any name, such as "Stealth +3"


@cache
def load(system: str) -> Content:
    return read(system, (files("slowdice_data") / f"{system}.toml").read_bytes())


def read(system: str, toml: bytes) -> Content:
    def by_id[L: SheetList](lists: dict[str, L]) -> dict[str, L]:
        for key, each in lists.items():
            each.id, each.one = each.id or f"{system}-{key}", each.one or key
        return {each.id: each for each in lists.values()}

    content = msgspec.toml.decode(toml, type=Content)
    content.traits, content.notes = by_id(content.traits), by_id(content.notes)
    content.counters = by_id(content.counters)
    return content


def gathered[L: SheetList](lists: Iterable[Mapping[str, L]]) -> dict[str, L]:
    """Every system's lists of one kind. None may replace another's."""
    found: dict[str, L] = {}
    for id, each in (pair for mapping in lists for pair in mapping.items()):
        if found.setdefault(id, each) != each:
            raise ValueError(f"Two dice systems give the id “{id}” to different lists")
    return found
