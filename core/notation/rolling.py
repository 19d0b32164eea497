"""Rolling a formula, and keeping every face."""

from msgspec import Struct

from core.dice import Dice
from core.notation.reading import read
from core.notation.terms import Handful, Number, signed


class Thrown(Struct, frozen=True, tag="thrown", omit_defaults=True):
    """Each die is a list of faces, which has several if it exploded. `dropped` holds positions."""

    handful: Handful
    dice: list[list[int]]
    dropped: frozenset[int] = frozenset()

    @property
    def sign(self) -> int:
        return self.handful.sign

    @property
    def value(self) -> int:
        return sum(map(sum, self.dice)) - sum(sum(self.dice[i]) for i in self.dropped)


class Rolled(Struct, frozen=True):
    formula: str
    label: str
    parts: list[Number | Thrown]
    total: int


def roll(words: str, dice: Dice) -> Rolled:
    terms, label = read(words)
    formula = "".join([signed(term.sign, not i) + term.say() for i, term in enumerate(terms)])
    parts = [_throw(term, dice) if isinstance(term, Handful) else term for term in terms]
    return Rolled(formula, label, parts, sum([part.sign * part.value for part in parts]))


def _throw(handful: Handful, dice: Dice) -> Thrown:
    if handful.explodes:
        chains = [dice.chain(handful.sides) for _ in range(handful.count)]
    else:
        shift = 2 if handful.fudge else 0
        chains = [[face - shift] for face in dice.pool(handful.count, handful.sides)]
    if handful.keep is None:
        return Thrown(handful, chains)
    best = sorted(range(handful.count), key=lambda i: sum(chains[i]), reverse=not handful.lowest)
    return Thrown(handful, chains, frozenset(best[handful.keep :]))
