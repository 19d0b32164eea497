"""What a dice system ships in its data file: its help text and the shape of its sheet."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Traits(Struct, forbid_unknown_fields=True):
    """A list of things that are rated, such as actions or stats."""

    one: str
    names: list[str]
    values: list[int]
    prefix: str = ""  # "d" where a rating is a die
    shared: bool = False  # rated on the party's sheet

    def say(self, value: int) -> str:
        return f"{self.prefix}{value}"


class Notes(Struct, forbid_unknown_fields=True):
    """A kind of thing that is written on a sheet, such as harm or items."""

    heading: str
    levels: list[str] = []  # how each level from 1 up is shown; none if it has no levels
    erase: str = "Remove"
    shared: bool = False


class Counter(Struct, forbid_unknown_fields=True):
    one: str
    gm: bool = False  # the GM holds these too
    spend: bool = False  # spent from the sheet, for a reason


class Content(Struct, forbid_unknown_fields=True):
    title: str
    help: list[str]
    traits: dict[str, Traits]
    notes: dict[str, Notes] = {}
    counters: dict[str, Counter] = {}
    party: str = ""  # the name of the shared sheet, if there is one


@cache
def load(system: str) -> Content:
    return msgspec.toml.decode(
        (files("slowdice_data") / f"{system}.toml").read_bytes(), type=Content
    )
