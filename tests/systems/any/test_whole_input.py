"""Add something to a valid call: it counts, is asked about, is refused, or is only a word."""

import random
import re

import pytest

from core.refusal import Refusal
from tests.systems.paper import shown
from tests.systems.test_whole_input import SHAPES, WORDS, read

VALID = [
    "d20+3 vs 15 Slip by",
    "2d6+1 vs 7/10 Hold the line",
    "d100 under 45 Spot it",
    "Cross the yard d20 dc 12 (advantage)",
]
NUMBERS = ["+1", "-2", "+1d", "+2d6", "2d6", "d20", "+d4", "vs 9", "under 30", "(disadvantage)"]


@pytest.mark.parametrize("words", VALID)
def test_nothing_added_to_a_valid_call_is_dropped(words):
    chance, clean = random.Random(words), read("call", words)
    assert clean.can_roll
    gaps = [gap.start() for gap in re.finditer(r" (?!\d)|$", words)]  # not within the target
    for _ in range(200):
        extra, at = chance.choice([*NUMBERS, *WORDS]), chance.choice(gaps)
        typed = words[:at] + chance.choice(SHAPES).format(extra) + words[at:]
        try:
            roll = read("call", typed)
        except Refusal:
            continue
        if not roll.can_roll:
            continue
        if extra in WORDS:
            assert extra in shown(roll) and roll.terms == clean.terms, typed
        else:
            assert roll.terms != clean.terms, typed


@pytest.mark.parametrize(
    "words", ["d20 vs 7-9", "d20 vs 15 +2", "d20 vs 12.5", "d20 vs 9 (secret)"]
)
def test_a_target_that_could_be_misread_is_refused(words):
    with pytest.raises(Refusal, match="target"):
        read("call", words)


@pytest.mark.parametrize("words", ["d20 Pick it in under 3 minutes", "d20 15 Pick it"])
def test_what_may_be_a_target_is_asked_about(words):
    roll = read("call", words)
    assert len(roll.unclear()) == 1 and not roll.terms.target


def test_a_missing_value_is_asked_for_however_it_is_spaced():
    assert read("call", "d20 + Stealth vs 9 Slip by").unknown == ["Stealth"]


@pytest.mark.parametrize(
    ("words", "unknown"),
    [
        ("d20+Animal Handling+2 vs 12 Calm it", ["Animal Handling"]),
        ("d20+Str+Dex Mod-1 adv", ["Str", "Dex Mod"]),
        ("Sleight of Hand+d20 vs 9", ["Sleight of Hand"]),
        ("d20+2*Level", ["Level"]),
        ("d20+Stealth - slip by", ["Stealth"]),
        ("d20+2 *quietly*", []),
    ],
)
def test_a_missing_value_with_a_clear_end_is_taken_whole(words, unknown):
    roll = read("call", words)
    assert roll.unknown == unknown and not roll.unclear()
