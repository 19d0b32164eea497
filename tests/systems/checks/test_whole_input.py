"""Whatever is added to a valid /check is counted, shown, asked about or refused."""

import random
import re
from contextlib import suppress

import pytest

from core.cards import MAIN
from core.refusal import Refusal
from core.systems.base import RollCommand
from core.systems.checks.roll import CheckRoll
from core.text import plain
from tests.systems.checks.bare import Table

VALID = [  # in pieces, between any two of which something may be added
    "Diplomacy|12",
    "Diplomacy|dc 13|adv|+2|Scare|the bouncer",
    "Diplomacy|d8|very difficult|(+2 crowbar)|Pry",
    "12|Diplomacy|proficient|\n|Pry it|with advantage",
    "Reserch|8|Read it",
    "Diplomacy|vs|Bouncer|d8+1|Stare",
    "Diplomacy|vs P3|Research",
    "Diplomacy|8|(advantage: high ground)|sum",
    'Diplomacy|8|"3 old ledgers"',
]
SIGNED = ["+37", "-37", "+ 37", "- 37", "+d10", "-d10", "+2d10", "d10", "2d10", "d37", "+37d"]
OTHER = ["37", "Jan 27", "27/1", "2027-01-27", "17:35", "3.7", "1,037", "zebra", "vs", "37%"]


def called(words, seats=(1,), private=False):
    table = Table(random.Random(0))
    return CheckRoll(table, CheckRoll.from_command(table, RollCommand([*seats], words, private)))


def shown(roll):
    card = roll.card(MAIN)
    buttons = [f"{choice.label} {choice.move}" for row in card.rows for choice in row]
    return "\n".join([*map(plain, card.lines), *buttons])


def added_to(valid, addition, chance):
    pieces = valid.split("|")
    wrapped = chance.choice(["{}", "{}", "{},", "({})"]).format(addition)
    pieces.insert(chance.randint(0, len(pieces)), wrapped)
    return " ".join(pieces)


@pytest.mark.parametrize("valid", VALID)
def test_nothing_that_is_added_is_dropped(valid):
    chance, taken = random.Random(valid), 0
    for addition in (SIGNED + OTHER) * 6:
        words = added_to(valid, addition, chance)
        with suppress(Refusal):
            roll = called(words, [1, 2] if "sum" in valid else [1])
            card, check = shown(roll), roll.state
            if check.unclear or (addition == "vs" and check.kind == "contest"):
                continue
            if addition == "vs" and re.search(r"vs (dc )?[0-9]", words):
                continue  # which names the difficulty
            taken += 1
            for piece in re.findall("[1-9][0-9]*|[a-z]{2,}", addition):
                assert piece in card, (words, card)
            # A number or a die that is only in the text would look as though it counted.
            if addition in SIGNED and '"' not in words:
                names = "".join(part.name for part in check.parts)
                assert not re.search("37|10", check.description + names), (words, card)
    assert taken > 20, "nearly all were asked about or refused"


@pytest.mark.parametrize(
    "secret", ["937", "dc 937", "dc937", "secret 937", "937 secret", "dificulty 937", "vs 937"]
)
def test_a_difficulty_typed_in_private_reaches_no_card(secret):
    chance = random.Random(secret)
    starts = ["Diplomacy", "Reserch|Read it", "Diplomacy|adv|+2|Scare|the bouncer", "Pry|(+1 bar)"]
    for valid in starts * 30:
        words = added_to(added_to(valid, secret, chance), chance.choice(["", "secret"]), chance)
        with suppress(Refusal):
            assert "937" not in shown(called(words, private=True)), words


@pytest.mark.parametrize(
    "words",
    [
        "Diplomacy 12 15",
        "Diplomacy 12 Scare him, dc 15 at least",
        "Diplomacy known secret 15",
        "Diplomacy15",
        "Diplomacy 12 15 Bluff",
        "Diplomacy 12 Needs a 12 here",
        "Diplomacy 12 Bluff (secret: he is a cop)",
        "Diplomacy Scare him, very difficult",
    ],
)
def test_what_is_unclear_about_a_private_difficulty_is_asked_in_private(words):
    with pytest.raises(Refusal, match="about the difficulty"):
        called(words, private=True)
