"""Reading a pool, its odds, and how much a bad result costs."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from icepool import d6

# Each result is also the progress that it makes.
ERROR, SNAG, HIT, CRIT = range(4)

LOW, STANDARD, HIGH = 1, 2, 3
MINOR, MAJOR = 1, 2
MOST_ASSETS = 2


def pool(rating: int, assets: int, variables: int) -> int:
    return max(rating + assets + variables, 1)


def glitched(dice: Sequence[int]) -> bool:
    return len(set(dice)) < len(dice)


def read(dice: Sequence[int], edge: bool) -> int:
    if max(dice) == 6:
        return CRIT if edge or glitched(dice) else HIT
    return SNAG if max(dice) >= 4 else ERROR


def severity(risk: int, result: int) -> int:
    return {ERROR: risk, SNAG: max(risk - 1, 1)}.get(result, 0)


def trouble(result: int) -> int:
    return {ERROR: MAJOR, SNAG: MINOR}.get(result, 0)


class Odds(NamedTuple):
    """How many of the ways that a pool can fall give each result, and each a glitch."""

    ways: int
    results: Counter[int]
    glitches: Counter[int]


@cache
def odds(size: int, edge: bool) -> Odds:
    found = Odds(6**size, Counter(), Counter())
    for dice, ways in d6.pool(size).expand().items():
        found.results[read(dice, edge)] += ways
        found.glitches[read(dice, edge)] += ways * glitched(dice)
    return found
