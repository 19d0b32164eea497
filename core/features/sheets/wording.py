"""A sheet in words."""

from core.cards import grid
from core.engine.table import Table
from core.sheets import GM, PARTY
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import Text, bold

A_LINE = 12  # entries, so that a long list can be turned in leaves


def sheet_title(table: Table, seat: int) -> str:
    return "The GM" if seat == GM else table.seats.name(seat)


def own_counters(table: Table, seat: int) -> dict[str, int]:
    """Those that the game's dice system keeps show even at zero."""
    kept = CONTENT[table.game.system].counters if seat != PARTY else {}
    zeros = {name: 0 for name, counter in kept.items() if seat != GM or counter.gm}
    held = table.seats.sheet(seat).counters
    return zeros | {name: count for name, count in held.items() if count or name not in COUNTERS}


def sheet_lines(table: Table, seat: int) -> list[Text]:
    sheet = table.seats.sheet(seat)
    parts = {}
    for group, traits in TRAITS.items():
        parts[group.capitalize()] = [
            f"{name} {traits.say(sheet.ratings[trait])}"
            for trait, name in table.traits.of(group, dropped=True).items()
            if trait in sheet.ratings
        ]
    for kind, notes in NOTES.items():
        parts[notes.heading] = [
            f"{note.name} ({notes.levels[note.level - 1]})" if note.level else note.name
            for note in sheet.noted(kind)
        ]
    lines: list[Text] = [
        [[bold(heading), ": "] * (not index), ", ".join(some)]
        for heading, listed in parts.items()
        for index, some in enumerate(grid(listed, A_LINE))
    ]
    for name, count in own_counters(table, seat).items():
        lines.append([bold(name[0].upper() + name[1:]), f": {count}"])
    return lines
