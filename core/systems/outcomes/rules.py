"""Pools, odds, dilemmas and what each result costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

from icepool import d6

from core.effects import Effect, NoteChange, Tick
from core.sheets import Note
from core.systems.outcomes.stakes import (
    FAILURE,
    MOST_DICE,
    PARTIAL,
    STANDARD,
    SUCCESS,
    Outcome,
    Stakes,
)

MOST_DILEMMAS = 6


def grade(face: int) -> int:
    return SUCCESS if face == 6 else PARTIAL if face >= 4 else FAILURE


def pool(stakes: Stakes, dots: int) -> tuple[int, int]:
    """How many plain dice, and how many are missing: each of those is the lower of 2d6."""
    outcomes = len(stakes.at_stake)
    size = outcomes + dots + stakes.bonus_dice
    size = max(0, min(size, MOST_DICE))
    return size, max(0, outcomes - size)


@cache
def chance(size: int, missing: int, kth: int, face: int) -> Fraction:
    """That the k-th best die shows this face or better."""
    reach = size @ (d6 >= face) + missing @ (d6.lowest(2) >= face)
    return Fraction(reach.probability(">=", kth))


def by_priority(outcomes: Sequence[Outcome], order: str = "+=-") -> list[Outcome]:
    return sorted(outcomes, key=lambda outcome: order.index(outcome.sign))


def unused(stakes: Stakes) -> list[int]:
    """The faces not yet given to an outcome, best first."""
    left = Counter(stakes.dice) - Counter(stakes.given.values())
    return sorted(left.elements(), reverse=True)


def dilemmas(stakes: Stakes) -> list[dict[int, int]]:
    """The assignments that no other beats for every outcome, goal first. Empty if too many."""
    numbers = [outcome.number for outcome in by_priority(stakes.at_stake)]
    best = sorted(stakes.dice, reverse=True)[: len(numbers)]
    found = list(islice(_arrangements(best), MOST_DILEMMAS + 1))
    if len(found) > MOST_DILEMMAS:
        return []
    return [dict(zip(numbers, faces, strict=True)) for faces in found]


def _arrangements(faces: list[int]) -> Iterator[list[int]]:
    """Every order of the faces that differs by grade. The faces come sorted."""
    if not faces:
        yield []
    for index, face in enumerate(faces):
        if index == 0 or grade(face) != grade(faces[index - 1]):
            for rest in _arrangements(faces[:index] + faces[index + 1 :]):
                yield [face, *rest]


def effects(stakes: Stakes, outcome: Outcome, result: int) -> list[Effect]:
    gain = outcome.weight or stakes.effect
    progress = (0, max(gain - 1, 1), gain)[result]
    danger = _cost(outcome.weight or STANDARD, result)
    harm = _cost(outcome.harm, result)
    landed: list[Effect] = [
        Tick(clock, by)
        for clock, by in ((outcome.progress, progress), (outcome.danger, danger))
        if clock and by
    ]
    if harm:
        landed.append(
            NoteChange(stakes.seat, Note("harm", outcome.harm_name or outcome.name, harm))
        )
    return landed


def _cost(weight: int, result: int) -> int:
    return (weight, max(weight - 1, 0), 0)[result]


def gets_off_free(stakes: Stakes, outcome: Outcome, result: int) -> bool:
    """A partial on a consequence so slight that one step less is nothing."""
    costly = bool(outcome.harm or outcome.danger)
    return result == PARTIAL and costly and not effects(stakes, outcome, result)
