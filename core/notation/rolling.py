"""Rolling a tree, and keeping every throw."""

from collections.abc import Iterable

from msgspec import Struct

from core.dice import Dice
from core.notation.tree import OPERATIONS, Handful, Number, Roll, Series


class Face(Struct, frozen=True, gc=False, array_like=True):
    """A throw that stood. Its `value` differs from what it showed only under mi or ma."""

    value: int
    shown: int
    rerolled: tuple[int, ...] = ()  # what came before it


class Thrown(Struct, frozen=True):
    """Each die is a list of faces, which has several if it exploded. `dropped` holds positions."""

    handful: Handful
    dice: list[list[Face]]
    dropped: frozenset[int] = frozenset()

    @property
    def value(self) -> int:
        kept = [
            face.value for i, die in enumerate(self.dice) if i not in self.dropped for face in die
        ]
        success, failure = self.handful.success, self.handful.failure or ()
        if success:
            return sum([(value in success) - (value in failure) for value in kept])
        return sum(kept)


class Result(Struct, frozen=True):
    total: int
    thrown: list[Thrown]  # for each handful, as typed


class Rolled(Struct, frozen=True):
    roll: Roll
    results: list[Result]  # one for each repeat


def roll(rolls: Iterable[Roll], dice: Dice) -> list[Rolled]:
    return [Rolled(each, [_result(each, dice) for _ in range(each.repeats)]) for each in rolls]


def _result(roll: Roll, dice: Dice) -> Result:
    thrown: list[Thrown] = []
    return Result(_total(roll.series, dice, thrown), thrown)


def _total(series: Series, dice: Dice, thrown: list[Thrown]) -> int:
    total = 0
    for term in series.terms:
        operand = term.operand
        if isinstance(operand, Handful):
            thrown.append(_throw(operand, dice))
            value = thrown[-1].value
        else:
            value = operand.value if isinstance(operand, Number) else _total(operand, dice, thrown)
        total = OPERATIONS[term.operator](total, value)
    return total


def _throw(handful: Handful, dice: Dice) -> Thrown:
    chains = []
    for _ in range(handful.count):
        chains.append(chain := [_face(handful, dice)])
        while handful.explode and chain[-1].shown in handful.explode:
            chain.append(_face(handful, dice))
    if not handful.keep:
        return Thrown(handful, chains)
    sums = [sum([face.value for face in chain]) for chain in chains]
    best = sorted(range(handful.count), key=sums.__getitem__, reverse=not handful.keep_lowest)
    return Thrown(handful, chains, frozenset(best[handful.keep :]))


def _face(handful: Handful, dice: Dice) -> Face:
    shown = dice.roll(handful.sides) - 2 * handful.fudge
    rerolled: tuple[int, ...] = ()
    while handful.reroll and shown in handful.reroll and not (rerolled and handful.reroll_once):
        rerolled += (shown,)
        shown = dice.roll(handful.sides)
    if handful.least and shown < handful.least:
        return Face(handful.least, shown, rerolled)
    if handful.most and shown > handful.most:
        return Face(handful.most, shown, rerolled)
    return Face(shown, shown, rerolled)
