"""Whatever is typed is rolled whole or refused."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from core.dice import Dice
from core.notation import read
from core.notation.tree import Handful, leaves
from core.refusal import Refusal
from core.text import plain
from tests.notation.dice import assert_fits, rolled

PIECES = (
    "d6|2d20|d|D|1|2|0|999|٣|²|+|+|-|*|/|(|)|[|]| | | |\n|!|k|kh|kl|dl|%|F|adv|dis|#|,|.|x|K|İ|ſ"
    "|r|rr|e|t|f|mi|ma|<|>|=|fire|Str|к"
)
VALID = ["d20", "2d6 + 1", "4d6kh3 strength", "stealth d20+2", "adv", "2d6 fire + 3", "6d10 t8"]
VALID += ["d20+5 to hit, d8 damage", "3x (2d6+6)*5", "d20 (sneak) past the guard", "2d6 ! burn"]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES.split("|"))).map("".join))
def test_any_text_gives_a_result_or_a_refusal(words):
    values = {"Str": 3}
    try:
        rolls = rolled(f"d6{words}" if len(words) % 2 else words, Dice(), values)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert_fits(rolls)
        for each in rolls:
            (again,) = read(plain(each.roll.formula()), values)
            assert (again.series, again.repeats) == (each.roll.series, each.roll.repeats)


def added(extra):
    """Each valid roll that can still be read with the extra put in at a space or an end."""
    for words in VALID:
        for gap in re.finditer(r"^| |$", words):
            try:
                yield read(f"{words[: gap.start()]} {extra} {words[gap.end() :]}".strip())
            except Refusal:
                continue


@settings(max_examples=20)
@given(st.sampled_from(["+{}", "-{}", "+ {}", "- {}", "*{}", "(+{})"]), st.integers(31, 99))
def test_an_added_signed_number_counts(form, number):
    for rolls in added(form.format(number)):
        parts = [leaf.say() for roll in rolls for leaf in leaves(roll.series)]
        assert any(re.match(rf"{number}\b|{number}d", part) for part in parts), rolls


@settings(max_examples=20)
@given(st.sampled_from(["{}", "+{}", "- {}", ", {}", "and {}"]), st.sampled_from(["d7", "3d7"]))
def test_an_added_die_is_rolled(form, die):
    for rolls in added(form.format(die)):
        parts = [leaf for roll in rolls for leaf in leaves(roll.series)]
        assert any(isinstance(part, Handful) and part.sides == 7 for part in parts), rolls


@settings(max_examples=20)
@given(st.sampled_from(["Jan 8", "friday", "21:30"]) | st.text("bcglnouyé", min_size=3, max_size=8))
def test_an_added_word_or_date_is_shown(extra):
    for rolls in added(extra):
        assert any(extra in label for roll in rolls for label in roll.all_labels), rolls
