"""Totals, margins, the five results, and when late help could still matter."""

from core.sheets import Note
from core.systems.base import Table
from core.systems.checks.check import BACKGROUND, HELP_DICE, HELP_SIDES, NPC, Bonus, Check, Part

WIDE = 5  # a margin that makes a result great or bad, and earns a help die


def sides(table: Table, part: Part) -> int:
    """0 while the stat isn't rated."""
    return part.cast_sides or part.sides or table.seats.sheet(part.seat).ratings.get(part.stat, 0)


def names_stat(table: Table, note: Note, stat: str) -> bool:
    return table.traits.name(stat).casefold() in note.name.casefold()


def bonuses(table: Table, part: Part) -> list[Bonus]:
    """With a background that names the stat, which joins the rest when the die is cast."""
    if part.chains or part.seat == NPC or not part.stat:
        return part.bonuses
    backgrounds = table.seats.sheet(part.seat).noted("background")
    fits = any(names_stat(table, note, part.stat) for note in backgrounds)
    return part.bonuses + [Bonus(0, "modifier", BACKGROUND, "background")] * fits


def cast(table: Table, part: Part) -> None:
    part.cast_sides, part.bonuses = sides(table, part), bonuses(table, part)
    part.chains = [table.dice.chain(part.cast_sides) for _ in range(2 if part.lean else 1)]
    for die in part.having("die"):
        die.face = table.dice.roll(die.amount)
    cast_help(table, part)


def cast_help(table: Table, part: Part) -> None:
    for helper in part.helpers:
        if helper not in part.help_faces:
            part.help_faces[helper] = table.dice.roll(HELP_SIDES)


def kept(part: Part) -> list[int]:
    return (min if part.lean < 0 else max)(part.chains, key=sum)


def total(part: Part) -> int:
    modifiers = sum(bonus.amount for bonus in part.having("modifier"))
    dice = sum(die.face for die in part.having("die"))
    return sum(kept(part)) + modifiers + dice + sum(part.help_faces[seat] for seat in part.helpers)


def margin(check: Check, part: Part) -> int:
    if check.kind == "sum":
        return sum(map(total, check.parts)) - check.difficulty
    if check.kind == "contest":
        return total(part) - next(total(other) for other in check.parts if other is not part)
    return total(part) - check.difficulty


def gap(check: Check, part: Part) -> int:
    """How far short of passing a roll is. The defender wins a tie."""
    return (check.kind == "contest" and part is check.parts[0]) - margin(check, part)


def grade(check: Check, part: Part) -> str:
    by = margin(check, part)
    if gap(check, part) > 0:
        return "Bad failure" if by <= -WIDE else "Failure"
    return "Great success" if by >= WIDE else "Success" if by else "Barely"


def passes(check: Check) -> int:
    return sum(gap(check, part) <= 0 for part in check.parts)


def earned(check: Check, part: Part) -> int:
    return (abs(margin(check, part)) >= WIDE) + check.teamwork


def held(table: Table, seat: int) -> int:
    return table.seats.sheet(seat).counters.get(HELP_DICE, 0)


def has_helped(check: Check, part: Part, helper: int) -> bool:
    """A summed check is one roll."""
    return any(helper in each.helpers for each in (check.parts if check.kind == "sum" else [part]))


def holders(table: Table, check: Check, parts: list[Part]) -> list[int]:
    """Those who are around with a die that they could spend on any of these rolls."""
    return [
        seat
        for seat in table.seats.players
        if held(table, seat)
        and not all(has_helped(check, part, seat) for part in parts)
        and not table.seats.away(seat)
    ]


def hopeful(table: Table, check: Check) -> list[Part]:
    """The rolls worth waiting on, once all are cast. Never depends on a secret difficulty."""
    parts = [part for part in check.players if not part.accepted and holders(table, check, [part])]
    if check.secret:
        return parts

    def dice_short(part: Part) -> int:
        return -(-gap(check, part) // HELP_SIDES)

    parts = [part for part in parts if 0 < dice_short(part) <= len(holders(table, check, [part]))]
    if check.kind != "share":
        return parts
    lacking = check.needed - passes(check)
    dice = sum(min(held(table, seat), lacking) for seat in holders(table, check, parts))
    in_reach = 0 < lacking <= len(parts) and sum(sorted(map(dice_short, parts))[:lacking]) <= dice
    return parts if in_reach else []
