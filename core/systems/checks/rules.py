"""Totals, margins, the five results, and when late help could still matter."""

from enum import Enum, auto

from core.systems.base import Table
from core.systems.checks.check import BACKGROUND, HELP_DICE, HELP_SIDES, NPC, STATS, Check, Part

WIDE = 5  # a margin that makes a result great or bad, and earns a help die


class Grade(Enum):
    GREAT = auto()
    SUCCESS = auto()
    BARELY = auto()
    FAILURE = auto()
    BAD = auto()


def sides(table: Table, part: Part) -> int:
    """0 while the stat isn't rated."""
    rated = table.seats.sheet(part.seat).ratings.get(part.terms.trait, 0)
    return part.sides or part.terms.sides or rated


def background(table: Table, part: Part) -> bool:
    """Whether a background on the sheet names the stat, or did when the die was cast."""
    if part.chains or part.seat == NPC or not part.terms.trait:
        return part.background
    notes = table.seats.sheet(part.seat).noted("background")
    return any(part.terms.trait in stats_in(table, note.name) for note in notes)


def stats_in(table: Table, words: str) -> set[str]:
    stats = table.traits.typed(STATS.id)
    return {stat for name, stat in stats.items() if name.casefold() in words.casefold()}


def kept(part: Part) -> list[int]:
    return (min if part.terms.lean < 0 else max)(part.chains, key=sum)


def total(part: Part) -> int:
    dice = sum(kept(part)) + sum(part.faces) + sum(part.help_faces[seat] for seat in part.helpers)
    return dice + part.terms.modifier + BACKGROUND * part.background


def left_behind(check: Check) -> int:
    """The penalties of those who left a summed check, which would otherwise gain by it."""
    return sum(min(part.terms.modifier, 0) for part in check.left)


def margin(check: Check, part: Part) -> int:
    if check.kind == "sum":
        return sum(map(total, check.parts)) + left_behind(check) - check.difficulty
    if check.kind == "contest":  # 0 if the other side has left
        return sum(total(part) - total(other) for other in check.parts)
    return total(part) - check.difficulty


def gap(check: Check, part: Part) -> int:
    """How far short of passing a roll is. The defender wins a tie."""
    return (check.kind == "contest" and part is not check.parts[-1]) - margin(check, part)


def grade(check: Check, part: Part) -> Grade:
    by = margin(check, part)
    if gap(check, part) > 0:
        return Grade.BAD if by <= -WIDE else Grade.FAILURE
    return Grade.GREAT if by >= WIDE else Grade.SUCCESS if by else Grade.BARELY


def passes(check: Check) -> int:
    return sum(gap(check, part) <= 0 for part in check.parts)


def earned(check: Check, part: Part) -> int:
    return (abs(margin(check, part)) >= WIDE) + check.teamwork


def held(table: Table, seat: int) -> int:
    return table.seats.sheet(seat).counters.get(HELP_DICE, 0)


def helped(check: Check, part: Part) -> set[int]:
    """Who has given this roll a die. A summed check is one roll."""
    return set().union(*(each.helpers for each in (check.parts if check.kind == "sum" else [part])))


def holders(table: Table, check: Check, parts: list[Part]) -> list[int]:
    """Those who are around with a die that they could spend on any of these rolls."""
    given = [helped(check, part) for part in parts]
    fresh = (seat for seat in table.seats.players if not all(seat in each for each in given))
    return [seat for seat in fresh if held(table, seat) and not table.seats.away(seat)]


def hopeful(table: Table, check: Check) -> list[Part]:
    """The rolls worth waiting on, once all are cast. Never depends on a secret difficulty."""
    around = set(holders(table, check, check.players))
    dice = {p.seat: len(around - helped(check, p)) for p in check.players if not p.accepted}
    parts = [part for part in check.players if dice.get(part.seat)]
    if check.secret:
        return parts
    short = {part.seat: -(-gap(check, part) // HELP_SIDES) for part in parts}  # in dice
    parts = [part for part in parts if 0 < short[part.seat] <= dice[part.seat]]
    if check.kind != "share":
        return parts
    lacking = check.needed - passes(check)
    at_hand = sum(min(held(table, seat), lacking) for seat in holders(table, check, parts))
    least = sum(sorted(short[part.seat] for part in parts)[:lacking])
    return parts if 0 < lacking <= len(parts) and least <= at_hand else []
