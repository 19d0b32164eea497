"""The exact distribution of a formula, where working it out is quick."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, log

from icepool import Die

from core.notation.tree import OPERATIONS, Handful, Number, Series

NEGLIGIBLE = 1e-6  # the chance that a die explodes more often than it is followed
MOST_TOTALS = 250  # of one handful
MOST_KEPT_TOTALS = 130  # of one that keeps several of its dice
MOST_PAIRS = 22_000  # of totals, in all of a formula's arithmetic


class TooCostly(Exception):
    pass


@lru_cache(256)
def totals(series: Series) -> Die[int] | None:
    try:
        return _total(series, [MOST_PAIRS])
    except TooCostly:
        return None


def chance(series: Series, counts: Callable[[int], bool]) -> float | None:
    """Of a total that counts."""
    die = totals(series)
    return None if die is None else float(sum(map(die.probability, filter(counts, die))))


def _spend(budget: list[int], pairs: int, allowed: bool = True) -> None:
    budget[0] -= pairs
    if budget[0] < 0 or not allowed:
        raise TooCostly


def _total(series: Series, budget: list[int]) -> Die[int]:
    total: Die[int] = Die([0])
    for term in series.terms:
        match term.operand:
            case Number(value):
                die: Die[int] = Die([value])
            case Handful() as handful:
                die = _handful(handful, budget)
            case Series() as inner:
                die = _total(inner, budget)
        _spend(budget, len(total) * len(die))
        total = OPERATIONS[term.operator](total, die)
    return total


def _handful(dice: Handful, budget: list[int]) -> Die[int]:
    exploding, count = dice.explode or (), dice.count
    usable = dice.sides - (0 if dice.reroll_once else len(dice.reroll or ()))
    again = min(len(exploding) / usable, 0.9)
    depth = ceil(log(NEGLIGIBLE, again)) if again else 0
    size = count * (2 * depth + 3 if dice.success else dice.sides * (depth + 1))
    most = MOST_KEPT_TOTALS if (dice.keep or 0) > 1 else MOST_TOTALS
    plain = not (dice.keep and dice.success)
    _spend(budget, 20 * max(size, dice.sides), plain and size <= most)

    face: Die[int] = Die(range(1 - 2 * dice.fudge, dice.sides + 1 - 2 * dice.fudge))
    if dice.reroll:
        face = face.reroll(list(dice.reroll), depth=1 if dice.reroll_once else "inf")

    def score(shown: int) -> int:
        value = min(max(shown, dice.least or shown), dice.most or dice.sides)
        return (value in dice.success) - (value in (dice.failure or ())) if dice.success else value

    chain = face.map(score)
    for _step in range(depth):
        chain = face.map({f: score(f) + chain if f in exploding else score(f) for f in face})
    if not dice.keep:
        return count @ chain
    return chain.lowest(count, dice.keep) if dice.keep_lowest else chain.highest(count, dice.keep)
