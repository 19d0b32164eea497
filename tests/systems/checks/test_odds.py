import random
from fractions import Fraction

import pytest
from icepool import d

from core.systems.checks.odds import Hand, at_least, chances


def chance(hands, target, against=None):
    return chances(hands, (target,), against)[0]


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
    assert chance((Hand(4),), 999) == Fraction(2, 4**250)


def test_summed_dice_fall_short_only_on_low_faces():
    # Two d6 make less than 4 as 1+1, 1+2 or 2+1.
    assert chance((Hand(6), Hand(6)), 4) == Fraction(33, 36)


def test_equal_dice_in_a_contest_differ_by_the_ties():
    # Two exploding d6 tie with 5/36 + 5/36² + … = 1/7.
    assert float(chance((Hand(6),), 1, Hand(6))) == pytest.approx(3 / 7, abs=1e-15)


def listed(hand, depth):
    chain = d(hand.sides).explode(depth=depth)
    if hand.lean:
        chain = chain.highest(2) if hand.lean > 0 else chain.lowest(2)
    return sum(map(d, hand.extra), start=chain)


@pytest.mark.parametrize("seed", range(20))
def test_any_hands_agree_with_a_listing_of_every_total(seed):
    pick = random.Random(seed)
    hands = tuple(
        Hand(pick.choice([4, 6, 12]), pick.randint(-1, 1), (4, 6, 20)[: pick.randint(0, 3)])
        for _ in range(pick.randint(1, 3))
    )
    targets = tuple(pick.sample(range(-3, 40), 3))
    total = sum(listed(hand, 40 // hand.sides) for hand in hands)
    assert chances(hands, targets) == [total.probability(">=", each) for each in targets]
    lead = listed(hands[0], 12) - listed(hands[-1], 12)
    target = pick.randint(-9, 9)
    assert float(chance(hands[:1], target, hands[-1])) == pytest.approx(
        float(lead.probability(">=", target)), abs=1e-6
    )


@pytest.mark.parametrize(("players", "difficulty"), [(2, 200), (6, 100), (20, 80)])
def test_large_sums_are_worked_out(players, difficulty):
    assert 0 < chance((Hand(20, 1),) * players, difficulty) < 1


def test_what_would_hold_up_other_tables_is_not_begun():
    assert chances((Hand(4, 1, (20,) * 8),) * 20, (54 + 20 * 999,)) is None
    assert chances((Hand(4, 1, (20,) * 10 + (6,) * 49),), (400,), share=20) is None
    assert at_least(10, [Fraction(1, 4**5000)] * 20) is None


async def test_a_sum_that_is_too_large_says_so_and_can_be_rolled(table):
    await table.gm.say("/check @all Diplomacy sum dc 54 adv -999" + " +d20" * 8)
    assert "Odds: too many ways to count" in table.last.text
    assert table.last.text.endswith("to roll")
