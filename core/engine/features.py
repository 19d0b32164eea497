"""What a feature declares, and the registry that finds it by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from core.engine.events import Said
from core.store.models import Timer
lazy from core.engine.prompts import Prompt
lazy from core.engine.table import Table

type TimerHandler = "Callable[[Table, Timer], None]"


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[[Any, Said], None]  # given the unit of work if it needs nothing, else the table
    about: str  # for the command menu
    needs: Literal["nothing", "game", "seat", "gm"]
    after_the_end: bool = False  # works in a game that has ended
    reads_ended: bool = False  # falls back on an ended game when there is no other
    takes: Literal["nothing", "words", "media"] = "words"  # anything more is asked about


@dataclass(frozen=True)
class Feature:
    commands: Sequence[Command] = ()
    prompts: Sequence[type[Prompt[Any]]] = ()
    timers: Mapping[str, TimerHandler] = field(default_factory=dict)


class Registry:
    def __init__(self, *features: Feature) -> None:
        self.commands = _unique((each.name, each) for f in features for each in f.commands)
        self.prompts = _unique((each.kind, each) for f in features for each in f.prompts)
        self.timers = _unique(pair for f in features for pair in f.timers.items())


def _unique[T](pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{name!r} is declared twice")
        found[name] = value
    return found
