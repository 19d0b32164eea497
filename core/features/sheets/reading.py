"""The typed form of /sheet. Each piece is applied, or comes back as a question."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.effects import Count, NoteChange, Rate
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.seats import seating
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import short
from core.typed import alike, leading, named, same

USUAL_COUNTERS = ("stress", "xp", "hp", "coin")
MOST_PIECES = 60
_VALUE = re.compile(r"=? ?d?([0-9]{1,6})(?: dots?)?(?: (.+))?", re.I)
_COUNT = re.compile(r"(?:counter:? )?(.+?)(?:[ :=]+d?|(?=[+-]))([+-]?) ?([0-9]{1,10})", re.I)
_ERASE = re.compile(r"(?:(?:heal|remove|drop|lose|clear):? |- ?)(.+)", re.I)
_LEVEL = re.compile(r"(?:level )?([0-9]{1,6})\b[ :]*(.*)", re.I)


@dataclass
class Doubt:
    question: str
    readings: dict[str, str]  # button labels, and the piece as each would have it


def pieces(words: str) -> list[str]:
    found = [piece.strip(" .") for piece in re.split("[,;\n]", words) if piece.strip(" .")]
    found = [re.sub("(?i)^(add|set) (?=.)", "", piece) for piece in found]
    if len(found) > MOST_PIECES:
        raise Refusal(f"That is over {MOST_PIECES} changes at once. Send them in parts.")
    return found


def counters(table: Table) -> list[str]:
    """Every counter that is known at this table."""
    own = (name for seat in table.seats.all.values() for name in seat.sheet.counters)
    return list(dict.fromkeys([*COUNTERS, *own, *USUAL_COUNTERS]))


def _traits(table: Table) -> dict[str, str]:
    """Ids by name. Where two systems share a name, the game's own has it."""
    groups = sorted(TRAITS, key=lambda group: group in CONTENT[table.game.system].traits)
    return {name: trait for group in groups for trait, name in table.traits.of(group).items()}


def read(table: Table, seat: int, piece: str) -> tuple[list[Callable[[], None]], Doubt | None]:
    """The changes that a piece spells, or else what to ask about it."""
    traits = _traits(table)
    changes: list[Callable[[], None]] = []
    rest = piece
    while (found := leading(rest, traits))[0]:
        name, value = found[0], _VALUE.fullmatch(found[1])
        group = TRAITS[group_of(traits[name])]
        if not value or int(value[1]) not in group.values:
            after = f" {value[2]}" if value and value[2] else ""
            before = piece[: len(piece) - len(rest)]
            readings = {group.say(n): f"{before}{name} {n}{after}" for n in group.values}
            return [], Doubt(f"“{short(rest, 40)}” isn't a rating. What is {name}?", readings)
        whose = PARTY if group.shared else seat
        changes.append(partial(table.apply, Rate(whose, traits[name], int(value[1]))))
        rest = value[2] or ""
    if changes:
        more, doubt = read(table, seat, rest) if rest else ([], None)
        if doubt:
            doubt.readings = {k: piece.removesuffix(rest) + v for k, v in doubt.readings.items()}
        return changes + more, doubt
    meant = _other(table, seat, piece)
    return ([], meant) if isinstance(meant, Doubt) else ([meant], None)


def _other(table: Table, seat: int, piece: str) -> Callable[[], None] | Doubt:
    sheet = table.seats.sheet(seat)
    if new_name := re.fullmatch(r"(?:re)?name:? (.+)", piece, re.I):
        if seat <= GM:
            raise Refusal("Only a character can be renamed. Send /sheet with their name first.")
        return partial(seating.rename, table, table.seats.all[seat], new_name[1])
    if erased := _ERASE.fullmatch(piece):
        notes = {note.name: note for note in sheet.notes}
        if name := same(erased[1], notes):
            return partial(table.apply, NoteChange(seat, notes[name], erase=True))
        if name := same(erased[1], sheet.counters):
            return partial(table.apply, Count(seat, name, -sheet.counters[name], -1))
        near = {name: f"remove {name}" for name in alike(erased[1], [*notes, *sheet.counters])}
        return Doubt(f"“{short(erased[1], 40)}” isn't on the sheet.", near)
    words = {word: kind for kind, each in NOTES.items() for word in (kind, each.heading)}
    word, rest = leading(re.sub(r"(?i)^(?:level )?([0-9]) (\w+):?", r"\2 \1", piece), words)
    counted = _COUNT.fullmatch(piece)
    if word and rest and not (counted and same(counted[1], counters(table))):
        return _note(table, seat, words[word], rest)
    if counted:
        return _counter(table, seat, counted)
    kinds = [kind for kind, each in NOTES.items() if not each.shared and kind in _own_kinds(table)]
    readings = {kind.capitalize(): f"{kind}: {piece.lstrip('+ ')}" for kind in kinds}
    return Doubt(f"What is “{short(piece, 40)}”?", readings)


def _own_kinds(table: Table) -> list[str]:
    return [*CONTENT[table.game.system].notes, "item"]


def _note(table: Table, seat: int, kind: str, words: str) -> Callable[[], None] | Doubt:
    levels, level = NOTES[kind].levels, 0
    if levels:
        given = _LEVEL.fullmatch(words)
        level, words = (int(given[1]), given[2] or kind) if given else (0, words)
        spellings = {
            s: n
            for n, label in enumerate(levels, 1)
            for s in (label, label.removesuffix(f" {kind}"))
        }
        if (spelt := leading(words, spellings))[0] and spelt[1] and not level:
            level, words = spellings[spelt[0]], spelt[1]
        if not 1 <= level <= len(levels):
            readings = {label: f"{kind} {n}: {words}" for n, label in enumerate(levels, start=1)}
            return Doubt(f"How bad is “{short(words, 40)}”?", readings)
    note = Note(kind, named(words, kind), level)
    return partial(table.apply, NoteChange(PARTY if NOTES[kind].shared else seat, note))


def _counter(table: Table, seat: int, typed: re.Match[str]) -> Callable[[], None] | Doubt:
    words, sign, number = typed[1], typed[2], int(typed[3])
    singular = {counter.one: name for name, counter in COUNTERS.items()}
    name = same(words, counters(table)) or singular.get(words.lower())
    if not name and not typed[0].lower().startswith("counter"):
        near = alike(words, [*_traits(table), *counters(table)])
        readings = {each: f"{each} {sign}{number}" for each in near}
        readings["New counter"] = f"counter {words} {sign}{number}"
        readings["An item"] = f"item: {typed[0]}"
        question = f"The sheet has no “{short(words, 40)}”. (The GM adds traits in /settings.)"
        return Doubt(question, readings)
    name = name or named(words, "counter's name")
    by = int(f"{sign}{number}") if sign else number - table.seats.sheet(seat).counters.get(name, 0)
    return partial(table.apply, Count(seat, name, by))
