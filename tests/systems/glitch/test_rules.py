from collections import Counter
from itertools import product

import pytest

from core.systems.glitch import rules
from core.systems.glitch.rules import CRIT, ERROR, HIT, SNAG


@pytest.mark.parametrize(
    ("size", "ways", "crit", "hit", "snag", "error", "glitch"),
    [
        (1, 6, 0, 1, 2, 3, 0),
        (2, 36, 1, 10, 16, 9, 6),
        (3, 216, 31, 60, 98, 27, 96),
        (4, 1296, 431, 240, 544, 81, 936),
        (6, 46656, 30311, 720, 14896, 729, 45936),
    ],
)
def test_the_odds_are_exact(size, ways, crit, hit, snag, error, glitch):
    odds = rules.odds(size, False)
    assert [odds.results[each] for each in (CRIT, HIT, SNAG, ERROR)] == [crit, hit, snag, error]
    assert (odds.ways, odds.glitches.total()) == (ways, glitch)


@pytest.mark.parametrize("edge", [False, True])
@pytest.mark.parametrize("size", range(1, 7))
def test_every_pool_is_read_by_its_highest_die_and_any_match(size, edge):
    results, glitches = Counter(), Counter()
    for dice in product(range(1, 7), repeat=size):
        matched = any(dice.count(face) > 1 for face in dice)
        progress = 3 if 6 in dice and (matched or edge) else [0, 0, 0, 1, 1, 2][max(dice) - 1]
        assert (rules.read(dice, edge), rules.glitched(dice)) == (progress, matched)
        results[progress] += 1
        glitches[progress] += matched
    assert rules.odds(size, edge) == (results.total(), results, glitches)


def test_pools_run_from_one_die_to_six():
    sizes = {rules.pool(*parts) for parts in product((1, 2, 3), (0, 1, 2), (-1, 0, 1))}
    assert sizes == {1, 2, 3, 4, 5, 6}
