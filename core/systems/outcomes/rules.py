"""Pools, odds, dilemmas and what each result costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

from icepool import d6

from core.effects import Effect, NoteChange, Tick
from core.sheets import Note
from core.systems.outcomes.terms import (
    FAILURE,
    MOST_DICE,
    PARTIAL,
    STANDARD,
    SUCCESS,
    ActionState,
    ActionTerms,
    Outcome,
)

MOST_DILEMMAS = 3


def grade(face: int) -> int:
    return SUCCESS if face == 6 else PARTIAL if face >= 4 else FAILURE


def pool(terms: ActionTerms, dots: int) -> tuple[int, int]:
    """How many plain dice, and how many are missing: each of those is the lower of 2d6."""
    outcomes = len(terms.at_stake)
    size = max(0, min(outcomes + dots + terms.bonus_dice, MOST_DICE))
    return size, max(0, outcomes - size)


@cache
def chance(size: int, missing: int, kth: int, face: int) -> Fraction:
    """That the k-th best die shows this face or better."""
    reach = size @ (d6 >= face) + missing @ (d6.lowest(2) >= face)
    return Fraction(reach.probability(">=", kth))


def by_priority(outcomes: Sequence[Outcome], order: str = "+=-") -> list[Outcome]:
    return sorted(outcomes, key=lambda outcome: order.index(outcome.sign))


def unused(state: ActionState) -> list[int]:
    """The faces not yet given to an outcome, best first."""
    left = Counter(state.dice) - Counter(state.given.values())
    return sorted(left.elements(), reverse=True)


def dilemmas(state: ActionState) -> list[dict[int, int]]:
    """The assignments that no other beats for every outcome, goal first. Empty if too many."""
    numbers = [outcome.number for outcome in by_priority(state.negotiation.terms.at_stake)]
    best = sorted(state.dice, reverse=True)[: len(numbers)]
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


def effects(seat: int, terms: ActionTerms, outcome: Outcome, result: int) -> list[Effect]:
    gain = terms.gain(outcome)
    ticks = (
        (outcome.progress.number, (0, max(gain - 1, 1), gain)[result]),
        (outcome.danger.number, _cost(outcome.loss or STANDARD, result)),
    )
    landed: list[Effect] = [Tick(clock, by) for clock, by in ticks if clock and by]
    if harm := _cost(outcome.harm, result):
        landed.append(NoteChange(seat, Note("harm", outcome.harm_name or outcome.name, harm)))
    return landed


def _cost(weight: int, result: int) -> int:
    return (weight, max(weight - 1, 0), 0)[result]


def gets_off_free(outcome: Outcome, result: int) -> bool:
    """A partial on a consequence so slight that one step less is nothing."""
    costs = outcome.harm, (outcome.loss or STANDARD) if outcome.danger.number else 0
    return result == PARTIAL and max(costs) == 1
