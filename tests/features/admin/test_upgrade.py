"""What 0.1.0 left of someone whom it forgot is erased by the upgrade."""

import sqlite3
from contextlib import closing

from core.store.models import Entry, PromptRow, Seat
from tests.released.make import HERE


async def test_a_seat_forgotten_by_the_first_release_is_erased(stage, tmp_path):
    await stage.stop_bot()
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database:
        database.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
        database.executescript(
            """DELETE FROM message; UPDATE seat
            SET name = 'A former player', user = NULL, gone = 'retired' WHERE name = 'Minerva'"""
        )
        before = "\n".join(database.iterdump())
    await stage.start_bot()
    await stage.settle()

    assert Seat.get(number=5).name == ""
    after = repr([*Entry.select().tuples(), *PromptRow.select().tuples()])
    for theirs in ("Is the door barred?", "Minerva: Diplomacy d8"):
        assert theirs in before
        assert theirs not in after
    assert "coal chute" in after
