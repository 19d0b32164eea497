"""Clocks, tokens, SQLite, folders and servers that aren't as they should be."""

import asyncio
import re
import sqlite3
import subprocess
import sys

import pytest

from core.refusal import Refusal
from core.store import backups
from core.store.database import sole_use
from core.store.files import InUse, beside
from core.store.models import Clock, Timer
from core.timing.durations import DAY, HOUR
from tests.features.archive.campaign import another_group, export, send_file
from tests.operations.host import CHECKOUT, until
from tests.operations.test_doctor import to_fix
from tests.table import button
from tgbot import inbox


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(inbox, "back_off", lambda tries: 0.005)


async def test_a_passing_401_is_outlasted(table):
    table.server.refuse_all(401)
    await until(lambda: not table.stage.service.inbox.caught_up)
    table.stage.offset += inbox.TOKEN_PATIENCE - 30
    await asyncio.sleep(0.03)
    table.server.refuse_all(None)
    await table.gm.say("/clock Alarm 6")
    assert "Alarm" in table.last.text


async def test_a_token_that_stays_rejected_ends_the_bot(stage):
    stage.server.refuse_all(401)
    await until(lambda: not stage.service.inbox.caught_up)
    stage.offset += inbox.TOKEN_PATIENCE + 1
    with pytest.raises(Refusal, match="rejected the bot token"):
        async with asyncio.timeout(10):
            while True:
                await stage.settle()
                await asyncio.sleep(0.01)


@pytest.mark.parametrize("rate_limit", [True])
async def test_a_clock_set_back_mutes_no_chat_and_keeps_its_order(table):
    await table.stage.skip(120)
    for number in range(6):
        await table.gm.say(f"/clock Alarm{number} 6")
    assert "Alarm5" not in table.text
    table.stage.clock_error -= HOUR
    await table.gm.say("/clock Alarm6 6")
    await table.stage.skip(70)
    assert list(dict.fromkeys(re.findall(r"Alarm(\d)", table.text))) == list("0123456")
    assert "Alarm6" in table.board.text


async def test_a_clock_set_forward_is_an_outage_and_decides_nothing(table):
    await table.gm.say("/vote Door or window? door, window")
    [timer] = Timer.select().where(Timer.what.in_(["deadline", "timeout"]))
    table.stage.clock_error += 5 * DAY
    await table.settle()
    assert Timer.get_by_id(timer.id).due == pytest.approx(timer.due + 5 * DAY, abs=1)
    await table.restart()
    assert Timer.get_by_id(timer.id).due == pytest.approx(timer.due + 5 * DAY, abs=1)
    await table.skip(days=3)
    assert not Timer.select().where(Timer.id == timer.id).exists()


async def test_a_costly_batch_is_taken_chat_by_chat_and_in_order(table, monkeypatch):
    other = await another_group(table.stage)
    await other.gm.say("/newgame outcomes")
    monkeypatch.setattr(inbox, "SLICE", 0)
    mark = table.mark()
    for number in range(9):
        table.group.say(table.gm.user, f"/clock Alarm{number} 6")
    await other.gm.say("/clock Quick 4")
    sent = [
        call.params["text"] for call in table.server.calls[mark:] if call.method == "sendMessage"
    ]
    names = list(dict.fromkeys(re.findall(r"Alarm\d|Quick", " ".join(sent))))
    assert names.index("Quick") < 5
    assert [name for name in names if name != "Quick"] == [f"Alarm{n}" for n in range(9)]


async def test_a_tap_made_during_a_costly_batch_is_answered_before_its_end(table, monkeypatch):
    other = await another_group(table.stage)
    await other.gm.say("/newgame outcomes")
    lobby = other.with_button("Join")
    monkeypatch.setattr(inbox, "SLICE", 0)
    for number in range(25):
        table.group.say(table.gm.user, f"/clock Alarm{number} 6")
    while not Clock.select().exists():
        await asyncio.sleep(0)
    tap = other.group.tap(other.lucas.user, lobby, button(lobby, "Join")["callback_data"])
    assert "You are in" in await tap.answer()
    assert Clock.select().count() < 25
    await table.settle()
    assert Clock.select().count() == 25


async def test_with_groups_listed_only_their_members_files_are_fetched(table):
    data = await export(table.gm.private)
    strangers = await another_group(table.stage)
    table.stage.allowed_chats = frozenset([table.group.id])
    await table.restart()
    mark = table.mark()
    assert "only from members" in await send_file(strangers.gm, data)
    assert "getFile" not in [call.method for call in table.server.calls[mark:]]
    assert "is ready" in await send_file(table.lucas, data)
    assert "is ready" in await send_file(table.bystander, data)


async def test_a_listed_groups_members_are_still_known_after_its_upgrade(table):
    data = await export(table.gm.private)
    listed = await another_group(table.stage, supergroup=False)
    table.stage.allowed_chats = frozenset([listed.group.id])
    await table.restart()
    listed.group.upgrade()
    assert "is ready" in await send_file(listed.bystander, data)
    assert "serves only" not in listed.text


async def test_a_server_in_local_mode_hands_files_over_by_its_disk(table, tmp_path):
    data = await export(table.gm.private)
    table.server.local_folder = tmp_path
    assert "is ready" in await send_file(table.gm, data)


async def test_a_local_servers_file_that_cant_be_read_is_blamed(table, tmp_path, caplog):
    data = await export(table.gm.private)
    table.server.local_folder, table.stage.errors_expected = tmp_path, True
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pathlib.Path.write_bytes", lambda *_: 0)  # as on another machine
        assert "tell whoever hosts me" in await send_file(table.gm, data)
    assert "--local mode" in caplog.text


async def test_too_old_a_sqlite_is_refused_by_doctor_and_run(host, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    assert "has SQLite 3.26.0" in (await to_fix(host, 0))["Database"]
    with pytest.raises(Refusal, match=r"needs 3\.27\.0"), sole_use(host.db, 1):
        pass
    assert not host.db.exists()


def test_no_sql_needs_a_newer_sqlite():
    newer = re.compile(
        r"\.returning\(|RETURNING|DROP COLUMN|drop_column|->>|\) STRICT|MATERIALIZED|unixepoch"
        r"|(RIGHT|FULL)[ _](OUTER|JOIN)|NULLS (FIRST|LAST)|IIF\(|sqlite_schema|DISTINCT FROM"
    )
    sources = [*CHECKOUT.glob("core/**/*.py"), *CHECKOUT.glob("tgbot/**/*.py")]
    assert sources and not [path for path in sources if newer.search(path.read_text())]


@pytest.mark.parametrize("obstacle", ["folder", "link"])
def test_a_lock_file_that_cant_be_made_isnt_called_another_process(tmp_path, obstacle):
    path = tmp_path / "slowdice.db"
    lock = beside(path, "lock")
    lock.mkdir() if obstacle == "folder" else lock.symlink_to(tmp_path / "missing" / "lock")
    with pytest.raises(Refusal, match=r"lock file .* can't be made") as refused, sole_use(path, 1):
        pass
    assert not isinstance(refused.value, InUse)


KILLED_BACKUP = """
import os, pathlib, sys
from core.store import backups
backups._sync = lambda file: os._exit(9)
backups.back_up(*map(pathlib.Path, sys.argv[1:]))
"""


async def test_a_killed_backups_copy_is_cleared_by_the_next_or_by_a_start(stage, tmp_path):
    path, elsewhere = stage.db_path, tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "film.partial").touch()
    for folder in (elsewhere, tmp_path):
        command = [sys.executable, "-c", KILLED_BACKUP, path, folder / "monday.db"]
        assert subprocess.run(command, cwd=CHECKOUT).returncode == 9
        assert list(folder.glob("slowdice-backup-*.partial"))
    backups.back_up(path, elsewhere / "tuesday.db")
    assert {each.name for each in elsewhere.iterdir()} == {"film.partial", "tuesday.db"}
    await stage.stop_bot()
    await stage.start_bot()
    assert not list(tmp_path.glob("*.partial*"))


async def test_a_backup_under_way_is_left_alone_by_another(stage, tmp_path, monkeypatch):
    def meanwhile(copy):
        monkeypatch.undo()
        backups.back_up(stage.db_path, tmp_path / "second.db")

    monkeypatch.setattr(backups, "_sync", meanwhile)
    backups.back_up(stage.db_path, tmp_path / "first.db")
    assert (tmp_path / "first.db").stat().st_size == (tmp_path / "second.db").stat().st_size > 0
