"""The chance that dice reach a target, in whole numbers and at a bounded cost.

An exploding die has no last face, so a library would have to list every total that matters. Its
chance of reaching one has a formula, which lets the cost be known before the work is done.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import mul, sub
from typing import NamedTuple

from icepool import Die

MOST_WORK = 50_000  # steps for one card, which is about 10 ms
MOST_BITS = 12_000  # in the fractions that a group's chance is made from
DEPTH = 30  # explosions of a defender's die that are followed: under 1 in 10^18 goes deeper


class Hand(NamedTuple):
    sides: int
    lean: int = 0  # 1 keeps the higher of two chains, and -1 the lower
    extra: tuple[int, ...] = ()  # the sides of each die that doesn't explode


def _reaching(hand: Hand, totals: range) -> tuple[list[int], int]:
    """The ways in which the kept chain reaches each total, and the number of all ways."""
    sides = hand.sides
    depth = (max(totals[0], totals[-1], 1) - 1) // sides
    every = sides ** (depth + 1)
    laps = (divmod(max(total, 1) - 1, sides) for total in totals)
    ways = [(sides - face) * sides ** (depth - lap) for lap, face in laps]
    if not hand.lean:
        return ways, every
    return [way * (2 * every - way if hand.lean > 0 else way) for way in ways], every * every


@lru_cache(maxsize=512)
def chances(
    hands: tuple[Hand, ...], targets: tuple[int, ...], against: Hand | None = None, share: int = 1
) -> list[Fraction] | None:
    """That the hands together, less the opposing one, reach each target.

    None if it would take more than one in `share` of a card's work.
    """
    last, *others = hands
    dice = [sides for hand in hands for sides in hand.extra]
    # ways[n] counts the rolls in which all but the last chain come to `least` + n.
    ways, every, least = [1], 1, len(dice) + len(others)
    if against:
        ways, every = _reaching(against, range(against.sides * DEPTH + 1, 0, -1))
        ways = list(map(sub, ways, [0, *ways], strict=False))
        dice, least = [*dice, *against.extra], least - len(ways) - sum(against.extra)
    size = max(max(targets) - least, 1)  # any higher total reaches every target
    if not others:
        size = min(size, len(ways) + sum(dice) - len(dice))
    digits = 2 + (max(*targets, 0) // 400 + 2) ** 2  # far targets make for long numbers
    if share * size * (len(others) * size // 2 + len(dice) + digits * len(targets)) > MOST_WORK:
        return None
    ways = (ways + [0] * size)[:size]
    for sides in dice:
        sums = list(accumulate(ways))
        ways, every = list(map(sub, sums, [0] * sides + sums, strict=False)), every * sides
    for hand in others:
        reached, all_ways = _reaching(hand, range(1, size + 2))
        chain = [this - further for this, further in pairwise(reached)]
        ways = [sum(map(mul, ways, chain[n::-1], strict=False)) for n in range(size)]
        every *= all_ways
    found = []
    for target in targets:
        reached, all_ways = _reaching(last, range(target - least, target - least - size, -1))
        passing = sum(map(mul, ways, reached, strict=False)) + (every - sum(ways)) * all_ways
        found.append(Fraction(passing, every * all_ways))
    return found


def at_least(needed: int, each: Sequence[Fraction]) -> Fraction | None:
    """That so many of these independent chances come off. None if it would take too long."""
    if sum(chance.denominator.bit_length() for chance in each) > MOST_BITS:
        return None
    passing: Die[int] = Die([0])
    for chance in each:
        passing += Die({1: chance.numerator, 0: chance.denominator - chance.numerator})
    return Fraction(passing.probability(">=", needed))
