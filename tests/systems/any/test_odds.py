import pytest

from core.notation import odds, read
from tests.notation.test_odds import ENDLESS, EXACT


@pytest.mark.parametrize("words", [w for w in (*EXACT, *ENDLESS) if w != "3d6kh2t5"])
def test_the_cards_odds_are_those_worked_out_apart(words):
    found, die = odds.totals(read(words)[0].series), (EXACT | ENDLESS)[words]
    for total in {*found.outcomes(), *die.outcomes()}:
        error = abs(found.probability(total) - die.probability(total))
        assert error == 0 if words in EXACT else error < 0.001
