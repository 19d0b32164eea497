"""The chance of passing, from the dice that are still to be cast."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from icepool import Die, d

from core.effects import Luck
from core.systems.base import Table
from core.systems.checks import rules
from core.systems.checks.check import HELP_SIDES, Check, Part
from core.text import percent

# A chain has no end, so it is followed past the target or past this, whichever is lower.
# That is exact up to here, and out by less than one in a million beyond.
REACH = 120
MOST_WORK = 60_000  # dice times difficulty squared: any more would hold up other tables' taps
REMOTE = Fraction(1, 10**30)


class Hand(NamedTuple):
    sides: int
    lean: int = 0
    extra: tuple[int, ...] = ()  # the sides of each die that doesn't explode


def _die(hand: Hand, target: int) -> Die[int]:
    chain: Die[int] = d(hand.sides).explode(depth=min(target, REACH) // hand.sides + 3)
    if hand.lean:
        chain = chain.highest(2) if hand.lean > 0 else chain.lowest(2)
    return sum(map(d, hand.extra), start=chain)


@lru_cache(maxsize=64)
def _sum(hands: tuple[Hand, ...], ceiling: int, against: Hand | None) -> Die[int]:
    reached: Die[int] = -_die(against, REACH) if against else Die([0])
    for hand in hands:
        reached = (reached + _die(hand, REACH if against else max(ceiling, 0))).clip(None, ceiling)
    return reached


@lru_cache(maxsize=1024)
def chance(hands: tuple[Hand, ...], target: int, against: Hand | None = None) -> Fraction:
    """That these hands together, less the opposing one, reach the target."""
    # Rounded up, so that a card's three figures mostly share one sum.
    reached = _sum(hands, -(-target // 20) * 20, against)
    # An exploding die can reach anything, and so can the one against it.
    found = Fraction(reached.probability(">=", target)) or REMOTE * bool(hands)
    return min(found, 1 - REMOTE * bool(against))


def _hand(table: Table, part: Part) -> Hand:
    dice = [die.amount for die in part.having("die")] + [HELP_SIDES] * len(part.helpers)
    return Hand(rules.sides(table, part), part.lean, tuple(dice))


def _fixed(table: Table, part: Part) -> int:
    if part.chains:
        return rules.total(part)
    return sum(each.amount for each in rules.bonuses(table, part) if each.kind == "modifier")


def reaching(table: Table, parts: list[Part], target: int, against: Part | None = None) -> Fraction:
    hands = tuple(_hand(table, part) for part in parts if not part.chains)
    target -= sum(_fixed(table, part) for part in parts)
    if against:
        target += _fixed(table, against)
    return chance(hands, target, _hand(table, against) if against and not against.chains else None)


def _known(table: Table, check: Check, parts: list[Part]) -> bool:
    rated = all(rules.sides(table, part) for part in parts)
    return rated and check.drafted and check.opposed and not check.secret


def of_part(table: Table, check: Check, part: Part) -> str:
    if check.kind in ("sum", "contest") or not _known(table, check, [part]):
        return ""
    return _spread(table, [part], check.difficulty)


def of_all(table: Table, check: Check) -> str:
    if check.kind == "each" or not check.unrolled or not _known(table, check, check.parts):
        return ""
    if check.kind == "sum":
        if len(check.parts) * check.difficulty**2 > MOST_WORK:
            return "Odds: too large a sum to work out"
        return _spread(table, check.parts, check.difficulty)
    if check.kind == "contest":
        first, defender = check.parts
        wins = reaching(table, [first], 1, defender)
        return f"Odds that {first.name or table.seats.name(first.seat)} wins: {_percent(wins)}"
    passing: Die[int] = Die([0])
    for part in check.parts:
        odds = reaching(table, [part], check.difficulty)
        passing += Die({1: odds.numerator, 0: odds.denominator - odds.numerator})
    return f"Odds for the group: {_percent(Fraction(passing.probability('>=', check.needed)))}"


def _spread(table: Table, parts: list[Part], difficulty: int) -> str:
    passing, great, not_bad = (
        reaching(table, parts, difficulty + by) for by in (0, rules.WIDE, 1 - rules.WIDE)
    )
    extremes = f"Great success {_percent(great)} · bad failure {_percent(1 - not_bad)}"
    return f"Odds: {_percent(passing)} to pass\n{extremes}"


def _percent(odds: Fraction) -> str:
    """A float would round a near certainty up to one."""
    return percent(min(float(odds), 0.999) if odds < 1 else 1)


def luck(check: Check, part: Part) -> Luck:
    """The stat die against what it had to show, with everything else as it fell."""
    short = rules.gap(check, part)
    odds = chance((Hand(part.cast_sides, part.lean),), sum(rules.kept(part)) + short)
    return Luck(part.seat, float(odds), short <= 0)
