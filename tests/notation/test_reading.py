import pytest

from core.dice import Dice
from core.notation import read
from core.refusal import Refusal
from core.text import plain
from core.typed import tidy
from tests.notation.dice import Faces, assert_fits, lines, marks, rolled, shown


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
        ("d20 +3 str +2 prof", [10], "[10] + 3 + 2 = 15"),
        ("2d6 fire + 3 str", [1, 2], "[1, 2] + 3 = 6"),
        ("d20+5 slash - 2", [10], "[10] + 5 - 2 = 13"),
        ("d20 stealth advantage", [3, 17], "[17] (dropped 3) = 17"),
        ("1+2d6*2", [1, 2], "1 + [1, 2] × 2 = 7"),
        ("(d6-6)/2", [1], "([1] - 6) / 2 = -3"),
        ("2d6r1", [1, 1, 4], "[1↻1, 4] = 5"),
        ("2d6rr1", [1, 1, 4, 2], "[1↻1↻4, 2] = 6"),
        ("3d6mi2ma5", [1, 3, 6], "[1↑2, 3, 6↓5] = 10"),
        ("4d6 ie6", [6, 6, 1, 2, 3, 4], "[6→6→1, 2, 3, 4] = 22"),
        ("4d10 t8", [8, 7, 10, 1], "[8✓, 7, 10✓, 1] = 2"),
        ("3d10!t8f1", [10, 9, 1, 5], "[10✓→9✓, 1✗, 5] = 1"),
        ("2d6 ! Fire damage", [6, 1], "[6, 1] = 7"),
    ],
)
def test_rolls(words, faces, line):
    dice = Faces(*faces)
    assert lines(words, dice)[1] == f"🎲 {line}"
    assert not dice.left


def test_dropped_dice_are_struck_and_the_label_is_plain():
    text = shown("adv <b>a_b*", Faces(3, 17))
    assert plain(text[0]) == "2d20kh1 · <b>a_b*"
    assert [plain(mark) for mark in marks(text) if mark.style == "strikethrough"] == ["3"]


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
        ("2к6", "2d6", ""),
        ("3д6+1", "3d6 + 1", ""),
        ("2W6+3", "2d6 + 3", ""),
        ("２ｄ６＋３", "2d6 + 3", ""),
        ("d20 бегу к 2 стражам", "d20", "бегу к 2 стражам"),
        ("stealth: 2d6 + 1", "2d6 + 1", "stealth"),
        ("stealth - d20+2", "d20 + 2", "stealth"),
        ("stealth -d4", "-d4", "stealth"),
        ("stealth +4 adv", "2d20kh1 + 4", "stealth"),
        ("d20 (adv) sneak", "2d20kh1", "sneak"),
        ("d20 no advantage", "d20", "no advantage"),
        ("d20 sneak, then run - fast", "d20", "sneak, then run - fast"),
        ("d20 guard #2", "d20", "guard #2"),
        ("d20 dodge the exploding barrel", "d20", "dodge the exploding barrel"),
        ("2d6 # x2 on a hit", "2d6", "x2 on a hit"),
        ("2d6 ! Fire damage", "2d6", "Fire damage"),
        ("2d6! Fire damage", "2d6!", "Fire damage"),
        ("d20 +3 str +2 prof", "d20 + 3 [str] + 2 [prof]", ""),
        ("d20+5, +1d4 bless", "d20 + 5 + d4", "bless"),
        ("2d6 [fire] + d4 [cold] burn", "2d6 [fire] + d4 [cold]", "burn"),
        ("6x 4d6kh3", "6x 4d6kh3", ""),
        ("3#d20", "3x d20", ""),
        ("4d6d1", "4d6kh3", ""),
        ("2d6r1r2", "2d6ro<=2", ""),
        ("6d10e10t8f1", "6d10>=8f1e10", ""),
    ],
)
def test_spellings(words, formula, label):
    (roll,) = read(tidy(words))
    assert (plain(roll.formula()), " ".join(roll.labels)) == (formula, label)


@pytest.mark.parametrize("separator", [", ", "; ", "\n"])
def test_several_rolls_at_once(separator):
    assert lines(f"d20+5 to hit{separator}2x d8+2 damage", Faces(10, 1, 8)) == [
        "d20 + 5 · to hit",
        "🎲 [10] + 5 = 15",
        "2x d8 + 2 · damage",
        "🎲 [1] + 2 = 3",
        "🎲 [8] + 2 = 10",
    ]


@pytest.mark.parametrize(
    ("words", "reading"),
    [
        ("d6r2", "Rerolls 2 once."),
        ("d6ro<3", "Rerolls 1–2 once."),
        ("d6ir2", "Rerolls 1–2 every time."),
        ("d6!>4", "Explodes on 5–6 every time."),
        ("d6e5", "Explodes on 5 every time."),
        ("6d10>7f2", "Counts each 8–10 as a success. Each 1–2 takes a success away."),
        ("d6/2 + d6/2", "Division rounds down."),
        ("2d6 ! Fire", "The ! starts the label. To explode, write it with no space: 3d6!"),
    ],
)
def test_a_spelling_that_bots_disagree_on_is_explained(words, reading):
    assert lines(words, Dice())[2:] == [reading]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("d20+str", ["d20 + Str", "🎲 [10] + 3 = 13"]),
        ("Str*2 + d20", ["Str × 2 + d20", "🎲 3 × 2 + [10] = 16"]),
        ("d20-sleight of hand lift", ["d20 - Sleight of Hand · lift", "🎲 [10] - 2 = 8"]),
        ("Str d20 Str save", ["d20 · Str · Str save", "🎲 [10] = 10"]),
    ],
)
def test_named_values(words, said):
    assert lines(words, Faces(10), {"Str": 3, "Sleight": 9, "Sleight of Hand": 2}) == said


@pytest.mark.parametrize("name", ["dex", "Sleight of Hand"])
@pytest.mark.parametrize("formula", ["d20+{}", "{}+d20"])
def test_an_unknown_name_is_refused_by_name(formula, name):
    with pytest.raises(Refusal, match=f'no number for "{name}"'):
        read(formula.format(name), {"Str": 3})


UNCLEAR = (
    "|20|+4|sneak|disarm|d|2d|2d6+|2d6 x2|2d6x2|2d6 dF|2d6 d8|d20 4|d20, 4|2d6+1.5|d6²|2d6!!"
    "|d20+str|d20+2nd|d20 (+4)|d20 [+4]|2d6+1d|4d6 drop lowest|2d6 plus 1|2d6+1 d8x|(2d6|2(d6)"
    "|adv dis|2d6 adv|d6+d8 adv|2d20kh1 dis|2d6kh3|2d6kh0|2d6kh1kl1|4dF!|d20advance"
    "|2d6 fire 1d4 cold|dh 4d10|p 2d6|6 4d6|level 3 d20|d20+5 d8+2|4d10+2 t8|4d10 attack t8|4d6 b1"
    "|d20+5>=15|2d6>=7|3d6<=12|6d10f1|6d10t1f1|d6mi5ma2|d6r7|d20 AK-47|d20 fire -str"
    "|d20+5 attack with my +1 sword|d20 stealth advantage from cloak|d20 3 times|4d6 exploding"
)


@pytest.mark.parametrize("words", UNCLEAR.split("|"))
def test_what_is_not_understood_rolls_nothing(words):
    with pytest.raises(Refusal):
        read(words)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("9999999d9999999", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("0d6", "1 to 1,000 dice"),
        ("d0", "1,000,000 sides"),
        ("d1000001", "1,000,000 sides"),
        ("1d1!", "2 sides"),
        ("2x 501d6", "1,000 dice"),
        ("21x d6", "20 rolls"),
        ("0x d6", "20 rolls"),
        ("d6rr<7", "20 throws"),
        ("d6!>0", "20 throws"),
        ("d6rr<6!", "20 throws"),
        ("d100!>1", "20 throws"),
        ("1000d6!>1", "3,000 throws"),
        ("d6/0", "zero"),
        ("d6/(d4-2)", "zero"),
        ("d6/4dF", "zero"),
        ("d6" + "*1000000" * 3, "limit for a total"),
        pytest.param("(" * 2000 + "d6", "10 brackets", id="endless brackets"),
        pytest.param("d" + "9" * 5000, "1,000,000", id="endless sides"),
        pytest.param("d6+" + "9" * 5000, "1,000,000", id="endless number"),
        pytest.param("d6" + "+1" * 2000, "30 parts", id="endless sum"),
        pytest.param("d6 " + "a" * 301, "300", id="endless label"),
    ],
)
def test_limits_are_named(words, limit):
    with pytest.raises(Refusal, match=limit):
        read(words)


@pytest.mark.parametrize("formula", ["1000d1000000", "1000d2!kh500", "+33d1000000!kh16" * 30])
def test_a_long_result_is_shortened_but_keeps_every_face(formula):
    words = f"{formula} {'🐉' * 300}"
    assert_fits(results := rolled(words, Dice()))
    assert "more" in lines(words, Dice())[1]
    assert sum(len(thrown.dice) for thrown in results[0].results[0].thrown) >= 990


@pytest.mark.parametrize("formula", ["+2d20kh1" * 25, "+d1000000" + "+1000000" * 29])
def test_many_long_results_show_their_totals(formula):
    words = f"20x {formula} {'🐉' * 300}"
    assert_fits(rolled(words, Dice()))
    assert lines(words, Dice())[20].startswith("🎲 … = ")
