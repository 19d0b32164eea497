"""Checks that 0.1.0 left in every stage read the same after the migration, and can be finished.

states_0_1_0.jsonl has one a line, from random play at that release: its state, the sheets, the
lines of its card and who was awaited.
"""

import json
import random
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec
import pytest
from peewee import SqliteDatabase

from core.cards import CLOSE, MAIN
from core.refusal import Refusal
from core.sheets import Sheet
from core.store.upgrading import upgrades
from core.systems.checks.check import Check
from core.systems.checks.roll import CheckRoll
from core.text import plain
from tests.systems.checks.bare import Table
from tests.systems.checks.test_any_play import move

SAVED = Path(__file__).with_name("states_0_1_0.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("saved", [json.loads(line) for line in SAVED], ids=lambda s: s["stage"])
def test_a_released_check_opens_whole_and_is_played_out(saved):
    authorised = ["roll_if_approved" in part for part in saved["state"]["parts"]]
    row = {"kind": "roll", "state": {"command": "check", "roll": saved["state"]}, "waits": {}}
    for upgrade in upgrades("prompts", after=1):
        upgrade(row)
    chance = random.Random(1)
    table = Table(chance)
    table.sheets = msgspec.convert(saved["sheets"], dict[int, Sheet], str_keys=True)
    roll = CheckRoll(table, msgspec.convert(row["state"]["roll"], Check, str_keys=True))
    roll.validate()
    roll.settle()
    assert sorted(roll.awaited()) == saved["awaited"]
    shown = "\n".join(map(plain, roll.card(MAIN).lines))
    for line in saved["lines"]:
        # Where several roll, each now has one line of odds.
        assert (line.partition("\nGreat")[0] if roll.state.size > 1 else line) in shown
    for was, part in zip(authorised, roll.state.parts, strict=True):
        assert roll.moves.roller(part).approval_rolls == was

    if roll.result():
        roll.reopen()
    pages = []
    for _ in range(2000):
        state = msgspec.json.decode(msgspec.json.encode(roll.state), type=Check)
        with suppress(Refusal):
            trial = CheckRoll(table, state)
            pages += {move(trial, chance, pages)} - {None, CLOSE}
            trial.settle()
            roll = trial
        if roll.result():
            break
    assert roll.result()


def test_the_upgrade_redraws_the_cards_of_open_checks_and_no_others(tmp_path):
    database = SqliteDatabase(tmp_path / "cards.db")
    database.execute_sql("CREATE TABLE prompt (id, kind, open, state)")
    database.execute_sql("CREATE TABLE message (prompt, status, page, version, due)")
    states = [{"command": "check"}, {"command": "check", "final": True}, {"command": "action"}]
    for id, state in enumerate(states):
        database.execute_sql("INSERT INTO prompt VALUES (?, 'roll', 1, ?)", (id, json.dumps(state)))
        database.execute_sql("INSERT INTO message VALUES (?, 'live', '', 0, NULL)", (id,))
    import_module("core.store.migrations.0013_check_buttons").up(None, database)
    assert list(database.execute_sql("SELECT due FROM message")) == [(0,), (None,), (None,)]
    database.close()
