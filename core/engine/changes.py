"""Landing effects on sheets and clocks, and taking them back."""

from __future__ import annotations

from bisect import insort
from typing import TYPE_CHECKING

from core.effects import Change, Count, Effect, NoteChange, Rate, Tick, reverse
from core.refusal import Refusal
from core.sheets import Note, Sheet
from core.systems import COUNTERS, NOTES, TRAITS

if TYPE_CHECKING:
    from core.engine.table import Table

MOST_NOTES = 100
MOST_COUNTERS = 30
HIGHEST_COUNT = 1_000_000_000


def apply(table: Table, effect: Effect) -> None:
    """Land an effect, and journal what really changed."""
    if isinstance(effect, Tick):
        table.clocks.tick(effect.clock, effect.by)
        return
    sheet, whose = table.seats.sheet(effect.seat), table.seats.name(effect.seat)
    match effect:
        case Count():
            effect, said = _count(sheet, effect, whose)
        case Rate():
            effect, said = _rate(sheet, effect, table.traits.name(effect.trait))
        case NoteChange():
            said = _change_note(sheet, effect, whose)
    if said:
        table.journal.changes.append(Change(effect, f"{whose[0].upper()}{whose[1:]}: {said}"))
        table.cards_stale = True


def _count(sheet: Sheet, count: Count, whose: str) -> tuple[Count, str]:
    name, had = count.name, sheet.counters.get(count.name)
    total = (had or 0) + count.by
    if total < 0:
        raise Refusal(f"Not enough {name}: {whose} has {had or 0}. /sheet shows and mends them.")
    if total > HIGHEST_COUNT:
        raise Refusal(f"A counter goes up to {HIGHEST_COUNT:,}. Give a smaller number.")
    if had is None and name not in COUNTERS and len(sheet.counters) >= MOST_COUNTERS:
        raise Refusal(f"A sheet holds {MOST_COUNTERS} counters. Remove one with /sheet first.")
    if count.appears < 0 and total == 0:
        sheet.counters.pop(name, None)
    else:
        sheet.counters[name] = total
    appears = (name in sheet.counters) - (had is not None)
    said = f"{name} {count.by:+}, now {total}" if count.by else f"{name} {total}" * abs(appears)
    return Count(count.seat, name, count.by, appears), said


def _rate(sheet: Sheet, rate: Rate, name: str) -> tuple[Rate, str]:
    before = sheet.ratings.pop(rate.trait, None)
    said = f"{name} not set"
    if rate.value is not None:
        sheet.ratings[rate.trait] = rate.value
        said = f"{name} {TRAITS[rate.trait.partition('.')[0]].say(rate.value)}"
    return Rate(rate.seat, rate.trait, rate.value, before), said * (before != rate.value)


def _change_note(sheet: Sheet, change: NoteChange, whose: str) -> str:
    if change.erase:
        if change.note not in sheet.notes:
            return ""
        sheet.notes.remove(change.note)
        return f"no longer has {say_note(change.note)}"
    if len(sheet.notes) >= MOST_NOTES:
        raise Refusal(f"The sheet of {whose} holds {MOST_NOTES} things. Remove one with /sheet.")
    insort(sheet.notes, change.note)
    return say_note(change.note)


def say_note(note: Note) -> str:
    return f"{NOTES[note.kind].levels[note.level - 1] if note.level else note.kind}: {note.name}"


def obstacle(table: Table, effect: Effect) -> str:
    """Why an effect that landed can't be reversed now; empty if it can."""
    if isinstance(effect, Tick):
        return table.clocks.obstacle(effect)
    sheet, whose = table.seats.sheet(effect.seat), table.seats.name(effect.seat)
    match effect:
        case Count(_, name, by) if sheet.counters.get(name, 0) < by:
            return f"{whose} has spent the {name} since"
        case Rate(_, trait, value) if sheet.ratings.get(trait) != value:
            return f"{table.traits.name(trait)} has been changed since"
        case NoteChange(_, note, False) if note not in sheet.notes:
            return f"“{note.name}” has come off the sheet since"
    return ""


def take_back(table: Table, effect: Effect) -> None:
    if isinstance(effect, Tick):
        table.clocks.untick(effect)
    else:
        apply(table, reverse(effect))
