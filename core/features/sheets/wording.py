"""A sheet in words."""

from collections import Counter

from core.cards import grid
from core.engine.changes import counter_name, is_secret
from core.engine.table import Table
from core.i18n import N_, _
from core.sheets import GM, PARTY, Note, Profile, Sheet
from core.store import profiles
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS, count_of
from core.text import Text, bold, joined

A_LINE = 12  # entries, so that a long list can be split into pages


def is_hidden(table: Table, seat: int, counter: str = "") -> bool:
    return is_secret(seat, counter) and not table.journal.shows_secrets


def visible_sheet(table: Table, seat: int) -> Sheet:
    """What this chat may see of a sheet. The game's dice system's counters show even at zero."""
    sheet = table.seats.sheet(seat)
    kept = CONTENT[table.game.system].counters if seat != PARTY else {}
    counters = {name: count_of(sheet, name) for name in kept if seat != GM or kept[name].gm}
    for name, count in sheet.counters.items():
        if (count or name not in COUNTERS) and not is_hidden(table, seat, name):
            counters[name] = count
    whole = Sheet() if is_hidden(table, seat) else sheet
    return Sheet(whole.ratings, counters, whole.notes, whole.values)


def visible_profile(table: Table, seat: int) -> Profile:
    hidden = is_hidden(table, seat)
    return Profile() if hidden else profiles.read(table.uow.session, table.game.id, seat)


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def _say(note: Note, count: int) -> str:
    name = times(note.name, count)
    return f"{name} ({_(NOTES[note.kind].levels[note.level - 1])})" if note.level else name


def sheet_lines(table: Table, seat: int) -> list[Text]:
    sheet = visible_sheet(table, seat)
    parts = [(N_("Values"), [f"{name} {value}" for name, value in sheet.values.items()])]
    for group, traits in TRAITS.items():
        names = table.traits.of(group, dropped=True)
        rated = [f"{names[t]} {traits.say(sheet.ratings[t])}" for t in names if t in sheet.ratings]
        parts.append((traits.heading, rated))
    for kind, notes in NOTES.items():
        parts.append((notes.heading, [_say(*each) for each in Counter(sheet.noted(kind)).items()]))
    lines: list[Text] = [
        [[bold(_(heading)), ": "] * (not index), ", ".join(some)]
        for heading, listed in parts
        for index, some in enumerate(grid(listed, A_LINE))
    ]
    for name, count in sheet.counters.items():
        known = COUNTERS.get(name)
        own = counter_name(name)
        heading = _(known.heading) if known and known.heading else own[0].upper() + own[1:]
        lines.append(
            [bold(heading), ": ", joined(" · ", [str(count), known.state(count) if known else ""])]
        )
    return lines


def note_kinds(table: Table, seat: int) -> list[str]:
    """What can be written on a sheet, in this game's dice system."""
    own = CONTENT[table.game.system].notes
    return list(dict.fromkeys([*(k for k in own if own[k].shared == (seat == PARTY)), "item"]))
