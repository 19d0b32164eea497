"""Each piece of notation, by every way that its dice can fall, against icepool's exact odds."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d4, d6, d10

from core.dice import Dice
from core.notation import read, roll

THROWS = 7  # after which a run of rerolls or explosions is cut off


class NeedsAnother(Exception):
    pass


class Path(Dice):
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        for face in self.faces:
            return face
        raise NeedsAnother(sides)


def enumerated(words):
    """The chance of each total, and of the runs that were cut off."""
    rolls, odds, cut_off, paths = read(words), Counter(), 0, [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            odds[roll(rolls, Path(faces))[0].results[0].total] += chance
        except NeedsAnother as needed:
            (sides,) = needed.args
            if len(faces) == THROWS:
                cut_off += chance
            else:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return odds, cut_off


def counted(die, success, failure=()):
    return die.map(lambda face: (face in success) - (face in failure))


EXACT = {
    "2d6+d4-1": 2 @ d6 + d4 - 1,
    "4dF": 4 @ Die([-1, 0, 1]),
    "4d4kh3": d4.highest(4, 3),
    "3d6dh1": d6.lowest(3, 2),
    "d6+1 adv": d6.highest(2) + 1,
    "d6 dis": d6.lowest(2),
    "1+d6*d4": 1 + d6 * d4,
    "(d6-4)/2*3": (d6 - 4) // 2 * 3,
    "10-d6/d4": 10 - d6 // d4,
    "-(d4+d6)": -(d4 + d6),
    "2d6r1": 2 @ d6.reroll([1], depth=1),
    "2d6ro<3": 2 @ d6.reroll([1, 2], depth=1),
    "2d4ro>=3kl1": d4.reroll([3, 4], depth=1).lowest(2),
    "2d6mi2ma5": 2 @ d6.clip(2, 5),
    "3d10>=8": 3 @ counted(d10, (8, 9, 10)),
    "3d6<3": 3 @ counted(d6, (1, 2)),
    "3d6=6": 3 @ counted(d6, (6,)),
    "3d10t8f2": 3 @ counted(d10, (8, 9, 10), (1, 2)),
    "3d6kh2t5": d6.pool(3).highest(2).expand().map(lambda kept: sum(f >= 5 for f in kept)),
}
ENDLESS = {
    "2d6rr1": 2 @ d6.reroll([1], depth="inf"),
    "d6ir2": d6.reroll([1, 2], depth="inf"),
    "2d6!": 2 @ d6.explode(depth=THROWS),
    "2d6!kh1": d6.explode(depth=THROWS).highest(2),
    "d6e5": d6.explode([5], depth=THROWS),
    "d6!>4": d6.explode([5, 6], depth=THROWS),
    "d6ie5": d6.explode([5, 6], depth=THROWS),
    "d6ro1!": d6.reroll([1], depth=1).explode([6], depth=THROWS),
    "2d10!t8": 2 @ d10.explode_to_pool(depth=THROWS).keep_outcomes([8, 9, 10]).size(),
}


@pytest.mark.parametrize("words", [*EXACT, *ENDLESS])
def test_odds(words):
    odds, cut_off = enumerated(words)
    die = (EXACT | ENDLESS)[words]
    assert cut_off < 0.002 if words in ENDLESS else cut_off == 0
    for total in {*odds, *die.outcomes()}:
        assert 0 <= die.probability(total) - odds[total] <= cut_off, total
