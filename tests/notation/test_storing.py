import msgspec
import pytest

from core.dice import Dice
from core.notation import Rolled, leaning, read, show
from tests.notation.dice import rolled


@pytest.mark.parametrize(
    "words", ["d20+Str adv", "2x (4d6ro<3e6kh3 [fire] + 2) / 2", "6d10t8f1, 4dF"]
)
def test_a_result_is_stored_whole(words):
    result = rolled(words, Dice(), {"Str": -2})
    stored = msgspec.json.decode(msgspec.json.encode(result), type=list[Rolled])
    assert stored == result
    assert show(stored) == show(result)


def test_advantage_can_be_given_after_reading():
    assert leaning(read("d20+d4 hit")[0], "dis") == read("d20+d4 dis hit")[0]
