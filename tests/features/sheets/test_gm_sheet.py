import json
import sqlite3
from contextlib import closing

import pytest

from core.store.database import sole_use
from core.store.models import Entry
from core.store.upgrading import upgrades
from tests.released.make import HERE
from tests.table import labels

SECRETS = "item: Zodalys informs, counter Zbribes 7, trouble minor: Zrats, Security 3"


@pytest.fixture
def system():
    return "glitch"


async def test_what_the_gm_writes_on_their_sheet_is_theirs_alone(table):
    gm, lucas = table.gm, table.lucas
    await gm.private.say(f"/sheet GM {SECRETS}, tokens 2")
    for person in (gm, lucas, lucas.private):
        for command in (
            "/recap",
            "/undo",
            "/sheet GM",
            "/sheet Enclave",
            "/sheet Enclave Zbribe 1",
        ):
            await person.say(command)
    for words in ("remove Zodalys", "Zbribe 1"):
        await gm.say(f"/sheet GM {words}")
    await gm.say("/sheet GM heal")
    await gm.say("/sheet GM")
    await gm.tap("Counters")
    assert "Tokens: 2" in gm.last.text
    assert "Tokens: 2" in lucas.private.shown
    await gm.say("/undo")
    await gm.tap("Undo it")
    for room in (table, gm, lucas, lucas.private):
        for secret in ("informs", "Zbribes", "Zrats", "Security 3"):
            assert secret not in room.shown


async def test_the_gm_reads_their_own_in_private(table):
    gm = table.gm.private
    await gm.say("/sheet item: Zodalys informs, counter bribes 7")
    await gm.tap("The GM")
    assert "Items: Zodalys informs" in gm.last.text
    await gm.say("/recap")
    assert "The GM: item: Zodalys informs" in gm.last.text
    await table.gm.say("/sheet GM bribes -9")
    assert table.last.text.startswith("A counter can't go below 0.")
    await table.gm.say("/sheet GM")
    assert "Open private chat" in labels(table.last)


async def test_a_character_whose_name_starts_with_gm_doesnt_get_the_gms_secrets(table):
    await table.lucas.say("/sheet name: GM Bob")
    await table.gm.private.say("/sheet GM item: Zplot")
    await table.gm.private.say("/sheet GM Bob item: rope")
    assert "Items: rope\n" in await table.lucas.sheet()


OLD = [
    {"effect": {"type": "jot", "seat": 0, "note": {"kind": "item", "name": "x"}}, "said": "x"},
    {"effect": {"type": "count", "seat": 0, "name": "tokens", "by": 1}, "said": "tokens"},
    {"effect": {"type": "tick", "clock": 3, "by": 1}, "said": "Mole", "secret": True},
]
CASES = [([0], [True], [0]), ([1], [False], []), ([0, 1], [True, False], []), ([2], [True], [0])]


@pytest.mark.parametrize(("which", "secret", "audience"), CASES)
def test_old_entries_become_secret_in_databases_and_files(tmp_path, which, secret, audience):
    changes = json.dumps([OLD[n] for n in which], separators=(",", ":"))
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
        old.execute("UPDATE entry SET changes = ? WHERE id = 4", [changes])
    with sole_use(path, None):
        entry = Entry.get_by_id(4)
    assert ([change.secret for change in entry.changes], entry.audience) == (secret, audience)
    row = {"kind": "change", "changes": json.loads(changes)}
    for upgrade in upgrades("journal", 1):
        upgrade(row)
    assert [change.get("secret", False) for change in row["changes"]] == secret
    assert row.get("audience", []) == audience
