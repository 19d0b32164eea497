"""The games that the practice table opens on: scripts of messages and taps, in TOML."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Step(Struct, forbid_unknown_fields=True):
    who: str  # a username
    say: str = ""
    reply: str = ""  # words from the message that `say` answers
    tap: str = ""  # words from a button's label
    private: bool = False


class Sample(Struct, forbid_unknown_fields=True):
    order: int
    name: str
    about: str
    group: str
    opens_as: str
    steps: list[Step] = []
    translated: bool = False  # whether the catalogs have its texts


@cache
def samples(code: str = "en") -> dict[str, Sample]:
    """Those that can be played in this language, with their texts still in English."""
    found = {
        file.name.removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Sample)
        for file in (files("slowdice_data") / "practice").iterdir()
        if file.name.endswith(".toml")
    }
    offered = (item for item in found.items() if item[1].translated or code == "en")
    return dict(sorted(offered, key=lambda item: item[1].order))
