import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.foes import DICE, MOST_FOES
from core.features.fights.reading import Lineup, Profile, read
from core.refusal import Refusal
from core.text import mark


def lineup(words):
    return read(mark("", words))


@pytest.mark.parametrize(
    "typed",
    [
        "Docker x2 hp 15 d6, Bouncer hp 20 d8 armour 4",
        "Docker ×2 HP15 D6; Bouncer 20hp 1d8 Armor 4.",
        "2 Docker (hp: 15, d6)\nBouncer: health 20, d8, 4 armour",
        "- 2x Docker d6 15 hp，and Bouncer armour 4 d8 hp=20",
        "“Docker” x 2 hp\u00a015 d6,, Bouncer  hp 20 d8 armour 4,",
    ],
)
def test_what_people_type(typed):
    assert lineup(typed) == Lineup(
        [Profile("Docker", 2, 15, 6), Profile("Bouncer", None, 20, 8, 4)]
    )


def test_options_and_quoted_names():
    assert lineup('"Unit 7, rusted" d4, Words, initiative') == Lineup(
        [Profile("Unit 7, rusted", die=4)], hidden=True, order="rolled"
    )


def test_a_spoiler_hides_numbers_but_cant_hide_a_name():
    assert read(mark("", ["Ogre ", mark("spoiler", "hp 40")])).hidden
    with pytest.raises(Refusal, match="can't cover a spoiler"):
        read(mark("", [mark("spoiler", "Ogre"), " hp 40"]))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Docker 15", "as one foe"),
        ("Docker hp", "as one foe"),
        ("Docker hp -3", "as one foe"),
        ("Docker hp 1.5", "as one foe"),
        ("Docker hp 15 hp 20", "as one foe"),
        ("Docker d6+2", "as one foe"),
        ("Docker 2d6", "as one foe"),
        ("Docker x0", "as one foe"),
        ("Docker hp 15 Bouncer d8", "as one foe"),
        ("Docker hp 15 Bouncer", "as one foe"),
        ("Docker\nThe door bursts open.", "after an empty line"),
        ("hp 15", "as one foe"),
        ("Docker, words, numbers", "as one foe"),
        ("Docker d7", "d4, d6, d8"),
        ("Docker hp 0", "1 to 9999"),
        ("Docker armour 100", "up to 99"),
        ("Rat x20, Bat x11", "Up to 30"),
        ("R" * 41, "limit is 40"),
    ],
)
def test_nothing_is_guessed_at(typed, why):
    with pytest.raises(Refusal, match=why):
        lineup(typed)


NAMES = st.sampled_from(["Docker", "Old Tom", "Крыса", "Xena", "D'Arcy", "Hpesh", "Half-orc"])
FOES = st.builds(
    Profile,
    NAMES,
    st.none() | st.integers(1, 6),
    st.none() | st.integers(1, 9999),
    st.none() | st.sampled_from(DICE),
    st.none() | st.integers(0, 99),
)
SPELLINGS = {
    "count": ["x{}", "×{}", "X {}"],
    "health": ["hp {}", "HP{}", "{}hp", "health: {}"],
    "die": ["d{}", "1D{}"],
    "armour": ["armour {}", "Armor {}", "{} armour"],
}


@settings(max_examples=150)
@given(st.lists(FOES, min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_any_spelling_reads_back(foes, random):
    def written(foe):
        given = [(ways, getattr(foe, field)) for field, ways in SPELLINGS.items()]
        stats = [random.choice(ways).format(value) for ways, value in given if value is not None]
        random.shuffle(stats)
        return random.choice([" ", "  "]).join([foe.name, *stats])

    assert lineup(random.choice([", ", ";", "\n"]).join(map(written, foes))).foes == foes


PIECES = ["Rat", "hp", "armour", "x", "d", "6", "15", "0", " ", " ", ",", "\n", '"', "(", ")", "-"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_refused_or_loses_no_name(typed):
    try:
        foes = lineup(typed).foes
    except Refusal:
        return
    assert sum(foe.name.count("Rat") for foe in foes) == typed.count("Rat")
    assert sum(foe.count or 1 for foe in foes) <= MOST_FOES
