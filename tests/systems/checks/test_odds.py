from fractions import Fraction

import pytest

from core.systems.checks.odds import Hand, chance

# Against 8 and then 12: plain, with advantage, with disadvantage.
TABLE = {
    4: "1/16 31/256 1/256 1/64 127/4096 1/4096",
    6: "5/36 335/1296 25/1296 1/36 71/1296 1/1296",
    8: "1/8 15/64 1/64 5/64 615/4096 25/4096",
    20: "13/20 351/400 169/400 9/20 279/400 81/400",
}


@pytest.mark.parametrize("sides", TABLE)
def test_the_odds_are_exact(sides):
    found = [chance((Hand(sides, lean),), target) for target in (8, 12) for lean in (0, 1, -1)]
    assert found == [Fraction(each) for each in TABLE[sides].split()]


def test_a_long_chain_is_followed_exactly():
    assert chance((Hand(4),), 100) == Fraction(1, 4**25)


def test_nothing_is_out_of_reach_of_an_exploding_die():
    assert 0 < chance((Hand(4),), 999) < Fraction(1, 10**6)
    assert chance((Hand(20),), -900, Hand(4)) < 1


def test_summed_dice_fall_short_only_on_low_faces():
    # Two d6 make less than 4 as 1+1, 1+2 or 2+1.
    assert chance((Hand(6), Hand(6)), 4) == Fraction(33, 36)


def test_equal_dice_in_a_contest_differ_by_the_ties():
    # Two exploding d6 tie with 5/36 + 5/36² + … = 1/7.
    assert float(chance((Hand(6),), 1, Hand(6))) == pytest.approx(3 / 7)
