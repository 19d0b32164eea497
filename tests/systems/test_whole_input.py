"""Add something to a valid roll: it counts, is asked about, is refused, or is only a word."""

import random

import pytest

from core.refusal import Refusal
from core.systems import ROLLS
from core.systems.base import RollCommand
from tests.systems.paper import PaperTable, shown

VALID = [
    ("action", "Assault\n+ Take the knife\n- Get cut (harm 2: cut hand)"),
    (
        "action",
        "Assault Cross the yard (forced, great)\n+ Door (auto)\n- Seen (clock: Alarm)\n-1d fog",
    ),
    ("action", "Assault + Find a way in - Be noticed"),
    ("action", "Assault\n= Your story\nsuccess: believed\n1-3: grabbed"),
    ("encounter", "Exploit Crack the relay (risk high, -1d alarms, consequence: burnt deck)"),
    ("encounter", "Exploit Crack it\nrisk: low\n-1d rain"),
    ("organize", "Culture Sing (assets 1, edge, trouble: hoarding)"),
    ("downtime", "Exploit Build a still (project: Alarm)"),
]
NUMBERS = ["+1", "-2", "+13", "+1d", "-1d", "+2d6", "2d6", "d20", "+d4", "1d8+2"]
WORDS = ["Jan 8", "2027-01-15", "zebra"]
SHAPES = [" {} ", " ({}) ", "\n{}\n"]


def read(command, words):
    table = PaperTable(random.Random(0))
    lines = (" ".join(line.split()) for line in words.strip().split("\n"))
    typed = RollCommand([1], "\n".join(lines))
    return ROLLS[command](table, ROLLS[command].from_command(table, typed))


def dice(roll):
    return roll.terms.bonus_dice if roll.command == "action" else roll.terms.variables.dice


def names(roll):
    """Text that the writer labelled as such, where a number can't be taken to count."""
    terms = roll.terms
    if roll.command != "action":
        return f"{terms.cost} {terms.edge} {terms.assets}"
    return str([(each.harm_name, each.texts) for each in terms.outcomes])


@pytest.mark.parametrize(("command", "words"), VALID)
def test_nothing_added_to_a_valid_roll_is_dropped(command, words):
    chance, clean = random.Random(words), read(command, words)
    assert clean.can_roll
    gaps = [at for at, letter in enumerate(words) if letter in " \n"] + [len(words)]
    for _ in range(250):
        extra, at = chance.choice([*NUMBERS, *WORDS]), chance.choice(gaps)
        typed = words[:at] + chance.choice(SHAPES).format(extra) + words[at:]
        try:
            roll = read(command, typed)
        except Refusal:
            continue
        if not roll.can_roll:
            continue
        if extra in WORDS:
            assert extra in shown(roll) + names(roll), typed
        else:
            assert dice(roll) != dice(clean) or extra in names(roll), typed


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("action", "Assault (limited, great)\n+ Win"),
        ("action", "Assault\n- Cut (harm 1, harm 3)"),
        ("action", "Assault (harm 2)\n- Cut"),
        ("action", "Assault\n+ Win (+2)"),
        ("action", "Assault\n+ Win clock: Alarm"),
        ("encounter", "Exploit (risk low, risk high)"),
        ("encounter", "Exploit (consequence: a, consequence: b)"),
        ("encounter", "Exploit (Deck, assets 0)"),
        ("encounter", "Exploit Crack it 2d6"),
    ],
)
def test_a_note_that_is_overruled_or_out_of_place_is_asked_about(command, words):
    assert len(read(command, words).unclear()) == 1
