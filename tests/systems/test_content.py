"""A system's lists are its own, and so is the checking of its imported rolls."""

import random

import msgspec
import pytest

from core.refusal import Refusal
from core.systems import CONTENT, ROLLS, TRAITS, content
from core.systems.base import RollCommand
from tests.systems.paper import PaperTable

FOURTH = b"""
title = "Fourth"
help = []
[traits.actions]
names = ["Assault", "Bake"]
values = [1]
heading = "Actions"
which = "Which?"
change = "Change"
ask_name = "Called?"
ask_rating = "How good?"
"""


def test_a_fourth_systems_actions_stand_beside_those_of_outcomes():
    fourth = content.read("fourth", FOURTH)
    traits = content.gathered([CONTENT["outcomes"].traits, fourth.traits])
    assert traits["actions"] == TRAITS["actions"]
    assert traits["fourth-actions"].by_id["fourth-actions.assault"] == "Assault"


def test_a_list_that_would_replace_another_is_an_error():
    fourth = content.read("fourth", FOURTH + b'id = "actions"')
    with pytest.raises(ValueError, match="actions"):
        content.gathered([CONTENT["outcomes"].traits, fourth.traits])


OUTCOME = {"number": 1, "sign": "+", "name": "Win"}


@pytest.mark.parametrize(
    ("command", "state", "terms"),
    [
        ("action", {"dice": [1] * 5000}, {}),
        ("action", {"dice": [7, 1]}, {}),
        ("action", {"dice": [1, 2], "given": {"1": 6}}, {}),
        ("action", {}, {"outcomes": [OUTCOME] * 9}),
        ("action", {}, {"outcomes": [OUTCOME | {"harm": 9}]}),
        ("action", {}, {"bonuses": [{"number": 2, "dice": -999}]}),
        ("action", {}, {"trait": "stats.diplomacy"}),
        ("action", {"unclear": [{"question": "?", "words": "", "seat": 0}]}, {}),
        ("encounter", {}, {"assets": [["", False]] * 40}),
        ("encounter", {}, {"variables": [30, ""]}),
        ("encounter", {"dice": [1] * 40}, {}),
    ],
)
def test_a_roll_that_play_cant_reach_is_refused(command, state, terms):
    table, kind = PaperTable(random.Random(0)), ROLLS[command]
    words = "Assault\n+ Win" if command == "action" else "Exploit"
    saved = msgspec.to_builtins(kind.from_command(table, RollCommand([1], words))) | state
    saved["negotiation"]["terms"] |= terms
    with pytest.raises(Refusal):
        kind(table, msgspec.convert(saved, kind.State, str_keys=True)).validate()
