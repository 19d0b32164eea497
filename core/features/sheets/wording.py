"""A sheet in words."""

from core.cards import grid
from core.engine.changes import is_secret
from core.engine.table import Table
from core.i18n import _
from core.sheets import GM, PARTY, Sheet
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import Text, bold

A_LINE = 12  # entries, so that a long list can be split into pages


def is_hidden(table: Table, seat: int, counter: str = "") -> bool:
    return is_secret(seat, counter) and not table.journal.shows_secrets


def visible_sheet(table: Table, seat: int) -> Sheet:
    """What this chat may see of a sheet. The game's dice system's counters show even at zero."""
    sheet = table.seats.sheet(seat)
    kept = CONTENT[table.game.system].counters if seat != PARTY else {}
    counters = {name: 0 for name, counter in kept.items() if seat != GM or counter.gm}
    for name, count in sheet.counters.items():
        if (count or name not in COUNTERS) and not is_hidden(table, seat, name):
            counters[name] = count
    whole = Sheet() if is_hidden(table, seat) else sheet
    return Sheet(whole.ratings, counters, whole.notes)


def sheet_lines(table: Table, seat: int) -> list[Text]:
    sheet = visible_sheet(table, seat)
    parts = []
    for group, traits in TRAITS.items():
        names = table.traits.of(group, dropped=True)
        rated = [f"{names[t]} {traits.say(sheet.ratings[t])}" for t in names if t in sheet.ratings]
        parts.append((traits.heading, rated))
    for kind, notes in NOTES.items():
        written = [
            f"{note.name} ({_(notes.levels[note.level - 1])})" if note.level else note.name
            for note in sheet.noted(kind)
        ]
        parts.append((notes.heading, written))
    lines: list[Text] = [
        [[bold(_(heading)), ": "] * (not index), ", ".join(some)]
        for heading, listed in parts
        for index, some in enumerate(grid(listed, A_LINE))
    ]
    for name, count in sheet.counters.items():
        heading = COUNTERS[name].heading if name in COUNTERS else ""
        lines.append([bold(_(heading) if heading else name[0].upper() + name[1:]), f": {count}"])
    return lines


def note_kinds(table: Table, seat: int) -> list[str]:
    """What can be written on a sheet, in this game's dice system."""
    own = CONTENT[table.game.system].notes
    return list(dict.fromkeys([*(k for k in own if own[k].shared == (seat == PARTY)), "item"]))
