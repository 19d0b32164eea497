import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.dice import Dice
from core.notation import Rolled, roll, show
from core.refusal import Refusal
from core.text import Mark, parts, plain
from core.typed import tidy


class Faces(Dice):
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


def marks(text):
    return [m for part in parts(text) if isinstance(part, Mark) for m in (part, *marks(part.parts))]


def assert_fits(rolled):
    lines = show(rolled)
    assert len(plain(lines).encode("utf-16-le")) // 2 < 3000
    assert len(marks(lines)) < 80
    assert plain(lines[1]).startswith("🎲 ")
    assert plain(lines[1]).endswith(f" = {rolled.total}")


@pytest.mark.parametrize(
    ("words", "faces", "line"),
    [
        ("d12", [7], "[7] = 7"),
        ("3d4 - 10", [1, 2, 3], "[1, 2, 3] - 10 = -4"),
        ("4d8+16-2d4", [1, 2, 3, 8, 4, 1], "[1, 2, 3, 8] + 16 - [4, 1] = 25"),
        ("2d6!kh1", [6, 4, 5], "[6→4] (dropped 5) = 10"),
        ("2d6kl1!", [6, 1, 5], "[5] (dropped 6→1) = 5"),
        ("4d6kh3", [2, 6, 2, 5], "[2, 6, 5] (dropped 2) = 13"),
        ("4dF+1", [1, 2, 3, 1], "[-1, 0, 1, -1] + 1 = 0"),
        ("d%", [100], "[100] = 100"),
        ("adv", [3, 17], "[17] (dropped 3) = 17"),
        ("d20+4 dis", [3, 17], "[3] (dropped 17) + 4 = 7"),
        ("-d4+1", [3], "-[3] + 1 = -2"),
    ],
)
def test_rolls(words, faces, line):
    dice = Faces(*faces)
    rolled = roll(words, dice)
    assert plain(show(rolled)[1]) == f"🎲 {line}"
    assert not dice.left
    assert msgspec.json.decode(msgspec.json.encode(rolled), type=Rolled) == rolled


def test_dropped_dice_are_struck_and_the_label_is_plain():
    lines = show(roll("adv <b>a_b*", Faces(3, 17)))
    assert plain(lines[0]) == "2d20kh1 · <b>a_b*"
    assert [plain(mark) for mark in marks(lines) if mark.style == "strikethrough"] == ["3"]


@pytest.mark.parametrize(
    ("words", "formula", "label"),
    [
        ("1D20+4 spot the guard", "d20 + 4", "spot the guard"),
        ("2d6 + 1 to hit", "2d6 + 1", "to hit"),
        ("2d6\u00a0—\u00a01", "2d6 - 1", ""),
        ("2d6+-1.", "2d6 - 1", ""),
        ("d20 2 guards", "d20", "2 guards"),
        ("d20+2 daggers", "d20 + 2", "daggers"),
        ("2 d6", "2d6", ""),
        ("2 D 6 + 1 d4", "2d6 + d4", ""),
        ("٢d٦", "2d6", ""),
        ("1,000d1,000,000", "1000d1000000", ""),
        ("4d6 k3", "4d6kh3", ""),
        ("4d6dl1", "4d6kh3", ""),
        ("2d20kl", "2d20kl1", ""),
        ("1d20 disarm", "d20", "disarm"),
        ("d20 advance", "d20", "advance"),
        ("d20 kick the door!", "d20", "kick the door!"),
        ("d20 keep watch", "d20", "keep watch"),
        ("d20 press the advantage", "d20", "press the advantage"),
        ("d20 DC 15", "d20", "DC 15"),
        ("d20 - sneak", "d20", "sneak"),
        ("d20: sneak\npast", "d20", "sneak past"),
        ("d20 (sneak)", "d20", "(sneak)"),
        ("d20 *sneaks*", "d20", "*sneaks*"),
        ("d20 <3", "d20", "<3"),
        ("d20 # sword +1", "d20", "sword +1"),
        ("adv+4 sneak", "2d20kh1 + 4", "sneak"),
        ("adv+d4", "2d20kh1 + d4", ""),
        ("ADV d20+4", "2d20kh1 + 4", ""),
        ("d20adv+4", "2d20kh1 + 4", ""),
        ("d4+d20 with disadvantage", "d4 + 2d20kl1", ""),
        ("d8! adv", "2d8!kh1", ""),
    ],
)
def test_spellings(words, formula, label):
    rolled = roll(tidy(words), Dice())
    assert (rolled.formula, rolled.label) == (formula, label)


UNCLEAR = (
    "|20|+4|sneak|disarm|d|2d|2d6+|2d6*2|2d6 * 2|2d6 x2|2d6/2|2d6 dF|2d6 d8|2d6, 1d8|d20 4|2d6+1.5"
    "|d6²|4d6d1|4d6r1|4d6 r1|2d6!!|6d10 >7|(2d6+1)|3#d20|3x d20|d20+str|d20+2nd|d20 (+4)|2d6+1d"
    "|2d6 fire + 1d4 cold|d20 sneak +4|d20 sneak adv|4d6 drop lowest|2d6 plus 1|2d6+1 d8x"
    "|adv dis|2d6 adv|d6+d8 adv|2d20kh1 dis|2d6kh3|2d6kh0|2d6kh1kl1|4dF!|d20advance"
)


@pytest.mark.parametrize("words", UNCLEAR.split("|"))
def test_what_is_not_understood_rolls_nothing(words):
    with pytest.raises(Refusal):
        roll(words, Faces())


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("9999999d9999999", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("0d6", "1 to 1,000 dice"),
        ("d0", "1,000,000 sides"),
        ("d1000001", "1,000,000 sides"),
        ("1d1!", "2 sides"),
        pytest.param("d" + "9" * 5000, "1,000,000", id="endless sides"),
        pytest.param("d6+" + "9" * 5000, "1,000,000", id="endless number"),
        pytest.param("d6" + "+1" * 2000, "30 parts", id="endless sum"),
        pytest.param("d6 " + "a" * 301, "300", id="endless label"),
    ],
)
def test_limits_are_named(words, limit):
    with pytest.raises(Refusal, match=limit):
        roll(words, Faces())


@pytest.mark.parametrize("formula", ["1000d1000000", "1000d2!kh500", "+33d1000000!kh16" * 30])
def test_a_long_result_is_shortened_but_keeps_every_face(formula):
    rolled = roll(f"{formula} {'🐉' * 300}", Dice())
    assert_fits(rolled)
    assert "more" in plain(show(rolled))
    assert sum(len(part.dice) for part in rolled.parts) >= 990


PIECES = "d6|2d20|d|D|1|0|999|٣|²|+|+|-| | |\n|!|k|kh|kl|dl|%|F|adv|dis|#|,|.|x|K|İ|ſ"


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES.split("|"))).map("".join))
def test_any_text_gives_a_result_or_a_refusal(words):
    try:
        rolled = roll(words, Dice())
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert_fits(rolled)
        assert roll(rolled.formula, Dice()).formula == rolled.formula
