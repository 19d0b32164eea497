"""What a move changes on sheets and clocks, as data that can be reversed."""

from msgspec import Struct

from core.sheets import Note, Value


class Tick(Struct, frozen=True, tag="tick"):
    """A clock's tick, or a wound to the foe with that number."""

    clock: int
    by: int
    laps: int = 0  # how often a repeating clock had come round, after this tick


class Count(Struct, frozen=True, tag="count", omit_defaults=True):
    """A change to a counter: help dice, tokens, stress."""

    seat: int
    name: str
    by: int
    appears: int = 0  # 1 if this put the counter on the sheet, -1 if it took it off
    stops: bool = False  # at zero, as damage does, instead of being refused
    sets: bool = False  # it was given as a total, and is told as one


class Rate(Struct, frozen=True, tag="rate"):
    seat: int
    trait: str
    value: int | None
    before: int | None = None


class SetValue(Struct, frozen=True, tag="value"):
    """One of a sheet's free values, set or removed."""

    seat: int
    name: str
    value: Value | None
    before: Value | None = None


class NoteChange(Struct, frozen=True, tag="jot"):
    """A note written on a sheet, or erased from it."""

    seat: int
    note: Note
    erase: bool = False


type Effect = Tick | Count | Rate | SetValue | NoteChange


class Change(Struct, omit_defaults=True):
    """An effect as it really landed: +3 on a clock at 7/8 is +1, with an excess of 2."""

    effect: Effect
    said: str
    secret: bool = False
    excess: int = 0  # what couldn't land, and does if an earlier move is undone; 1 for a note


def reverse(effect: Count | Rate | SetValue | NoteChange) -> Effect:
    match effect:
        case Count(seat, name, by, appears):
            return Count(seat, name, -by, -appears)
        case Rate(seat, trait, value, before):
            return Rate(seat, trait, before, value)
        case SetValue(seat, name, now, was):
            return SetValue(seat, name, was, now)
        case NoteChange(seat, note, erase):
            return NoteChange(seat, note, not erase)


class Luck(Struct):
    """One roll against its odds."""

    seat: int
    chance: float
    won: bool
