"""Action and glitch rolls that 0.1.0 left in every stage read the same, and can be finished.

states_0_1_0.jsonl has one a line, from random play at that release: its state, the sheets and
clocks, its card's lines and staked moves, and who was awaited.
"""

import json
import random
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from core.cards import MAIN
from core.refusal import Refusal
from core.sheets import GM, Sheet
from core.store.upgrading import upgrades
from core.systems import ROLLS
from tests.systems.paper import PaperTable, shown, stored, tap_something

SAVED = Path(__file__).with_name("states_0_1_0.jsonl").read_text("utf-8").splitlines()
REWORDED = ("name the consequence?", "name the trouble?", "tap one, or reply in a few words.")


def opened(saved):
    row = {"kind": "roll", "state": saved["state"], "waits": {}}
    for upgrade in upgrades("prompts", after=1):
        upgrade(row)
    table = PaperTable(random.Random(1))
    table.sheets.clear()
    table.sheets |= msgspec.convert(saved["sheets"], dict[int, Sheet], str_keys=True)
    table.clocks |= dict(enumerate(saved["clocks"], start=1))
    kind = ROLLS[row["state"]["command"]]
    roll = kind(table, msgspec.convert(row["state"]["roll"], kind.State, str_keys=True))
    roll.validate()
    roll.settle()
    return roll


def reads_the_same(roll, saved):
    assert sorted(roll.awaited()) == saved["awaited"]
    assigning = saved["stage"].startswith("action rolled")  # that card is laid out anew
    for line in saved["lines"][: 1 if assigning else None]:
        assert line in shown(roll) or line.endswith(REWORDED), shown(roll)
    staked = {each.move for row in roll.card(MAIN).rows for each in row if each.staked}
    assert staked >= set(saved["moves"])


@pytest.mark.parametrize("saved", [json.loads(line) for line in SAVED], ids=lambda s: s["stage"])
def test_a_released_roll_opens_whole_and_is_played_out(saved):
    roll, chance, pages = opened(saved), random.Random(1), {}
    reads_the_same(roll, saved)
    if roll.result():
        roll.reopen()
    for _ in range(2000):
        roll.table.number = chance.choice([GM, 1])
        with suppress(Refusal):
            trial = stored(roll)
            tap_something(trial, pages, chance)
            trial.settle()
            roll = trial
        if roll.result():
            break
    assert roll.result()
