"""Questions that any dice system may need to put."""

from collections.abc import Callable
from functools import partial

from core.cards import Choice, Keyboard, Reaction, grid
from core.effects import Rate
from core.sheets import GM, PARTY
from core.systems.base import Table
from core.systems.content import Traits
from core.text import short
from core.typed import alike

NEW_CLOCK_SIZES = (4, 6, 8)


def rating_row(table: Table, seat: int, trait: str, traits: Traits) -> list[Choice]:
    """A rating that isn't set yet is asked for at first use, and kept."""
    who = {GM, *table.seats.players} if seat == PARTY else {GM, seat}
    return [
        Choice(
            traits.say(value),
            f"rate.{seat}.{trait}.{value}",
            partial(table.apply, Rate(seat, trait, value)),
            who=who,
        )
        for value in traits.values
    ]


def trait_choices(
    table: Table, group: str, pick: Callable[[str], Reaction], typed: str = ""
) -> list[Choice]:
    """Every trait of a list, near misses of the typed word first."""
    names = table.traits.of(group)
    near = alike(typed, names.values())
    ordered = sorted(names, key=lambda trait: names[trait] not in near)
    return [Choice(names[trait], trait, partial(pick, trait)) for trait in ordered]


def unknown_clock_rows(
    table: Table, name: str, link: Callable[[int], Reaction], plan: Callable[[int], Reaction]
) -> Keyboard:
    """For a clock name that matches none: `link` a near miss, or `plan` a new one of some size."""
    clocks = table.clocks.names()
    near = alike(name, clocks.values())
    known = [
        Choice(short(known, 20), f"clock.{number}.{name}", partial(link, number))
        for number, known in clocks.items()
        if known in near
    ]
    new = [Choice(f"New: {n}", f"new.{n}.{name}", partial(plan, n)) for n in NEW_CLOCK_SIZES]
    return [*grid(known, 2), new]


def started(table: Table, name: str, size: int) -> int:
    """A planned clock, which someone else may have started meanwhile."""
    return table.clocks.find(name) or table.clocks.start(name, size)
