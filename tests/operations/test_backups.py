"""Backups on request and by the day, and going back to one."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest

from core.refusal import Refusal
from core.store import backups
from core.store.vetting import vet
from core.timing.durations import DAY
from tests.operations.host import until
from tests.table import KNIFE, MONDAY_NOON, button


def days(path):
    return [each.stem[-2:] for each in backups.dailies(path)]


async def test_a_live_backup_is_restored_with_its_buttons_working(table, operator, tmp_path):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    card, file = table.last, tmp_path / "saved.db"
    roll = button(card, "Roll")["callback_data"]
    assert (await operator.run("backup", file))[0] == 0
    assert file.stat().st_mode & 0o777 == 0o600
    await table.minerva.say("/sheet Grift 3")

    status, said = await operator.run("restore", file)
    assert status == 1 and "Stop it first" in said
    await table.stage.stop_bot()
    replaced = operator.db.read_bytes()
    status, said = await operator.run("restore", file, SLOWDICE_TOKEN="")
    [kept] = backups.folder(operator.db).glob("replaced-*.db")
    assert status == 0 and str(kept) in said
    assert kept.read_bytes() == replaced
    assert {each.stat().st_mode & 0o777 for each in (kept, operator.db)} == {0o600}

    await table.stage.start_bot()
    table.dice.next(3, 1, 5)
    assert table.text.count("restored me from a backup") == 1 and card not in table.messages
    await table.restart()
    assert table.text.count("restored me from a backup") == 1
    assert button(table.card("Take the knife"), "Roll")
    assert await table.lucas.press(card, roll) == "🎲 3 1 5"
    assert "Assault" in await table.lucas.sheet()
    assert "Grift" not in await table.minerva.sheet()


async def test_a_crashed_bots_log_goes_with_the_replaced_database(table, tmp_path):
    path, crashed, saved = table.stage.db_path, tmp_path / "crashed.db", tmp_path / "saved.db"
    backups.back_up(path, saved)
    await table.gm.say("/clock Floodwater 6")
    for suffix in ("", "-wal"):
        shutil.copy(f"{path}{suffix}", f"{crashed}{suffix}")
    kept = backups.restore(crashed, saved, None, MONDAY_NOON)
    assert not vet(crashed, thorough=True).new
    assert b"Floodwater" not in crashed.read_bytes()
    assert backups.restore(crashed, kept, None, MONDAY_NOON) != kept
    assert b"Floodwater" in crashed.read_bytes()


async def test_a_damaged_or_missing_database_can_be_restored_over(stage, tmp_path):
    saved, broken = tmp_path / "saved.db", tmp_path / "broken.db"
    backups.back_up(stage.db_path, saved)
    broken.write_bytes(b"rubble" * 1000)
    assert backups.restore(broken, saved, None, 0).read_bytes() == b"rubble" * 1000
    assert backups.restore(tmp_path / "new" / "home.db", saved, None, 0) is None
    assert vet(broken).bot == vet(tmp_path / "new" / "home.db").bot == stage.server.bot.id


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="Only root can give files away")
async def test_what_root_restores_belongs_to_the_services_user(stage, tmp_path):
    state, saved = tmp_path / "state", tmp_path / "saved.db"
    state.mkdir()
    os.chown(state, 61234, 61234)
    backups.back_up(stage.db_path, saved)
    for _ in range(2):
        backups.restore(state / "slowdice.db", saved, None, 0)
    assert {each.stat().st_uid for each in state.rglob("*")} == {61234}


async def test_a_slip_at_the_command_line_loses_nothing(stage, tmp_path):
    path, other, empty = stage.db_path, tmp_path / "other.db", tmp_path / "empty.db"
    empty.touch()
    for source, target, why in [
        (path, path, "exists already"),
        (path, tmp_path / "nowhere" / "a.db", "no folder"),
        (other, tmp_path / "a.db", "no database"),
        (path, tmp_path / "slowdice.db-journal", "uses itself"),
    ]:
        with pytest.raises(Refusal, match=why):
            backups.back_up(source, target)
    for target, source, why in [
        (path, path, "database itself"),
        (path, other, "no file"),
        (other, empty, "is empty"),
    ]:
        with pytest.raises(Refusal, match=why):
            backups.restore(target, source, None, 0)
    assert sorted(tmp_path.glob("*.db")) == [empty, path]


async def test_a_week_of_daily_backups_is_kept(stage):
    path = stage.db_path
    backups.keep(path, "before-0002_next")
    (backups.folder(path) / "daily-2027-01-03.db1234.partial").touch()
    for day in range(10):
        assert backups.daily(path, MONDAY_NOON + day * DAY)
        assert not backups.daily(path, MONDAY_NOON + day * DAY + 3600)
    assert days(path) == ["07", "08", "09", "10", "11", "12", "13"]
    assert [each.stat().st_mode & 0o777 for each in backups.folder(path).iterdir()] == [0o600] * 8
    assert backups.folder(path).stat().st_mode & 0o777 == 0o700


async def test_a_damaged_database_never_pushes_out_a_good_backup(stage):
    await stage.stop_bot()
    path = stage.db_path
    for day in range(7):
        backups.daily(path, MONDAY_NOON + day * DAY)
    before = sorted(backups.folder(path).iterdir())
    path.write_bytes(path.read_bytes()[:20_000])
    with pytest.raises(Refusal, match="damaged"):
        backups.daily(path, MONDAY_NOON + 7 * DAY)
    assert sorted(backups.folder(path).iterdir()) == before


async def test_a_missed_backup_is_made_on_return(stage, monkeypatch):
    monkeypatch.setattr("tgbot.hosting.housekeeping.FIRST_BACKUP", 0)
    await stage.stop_bot()
    await stage.skip(3 * DAY)
    await stage.start_bot()
    await until(lambda: "07" in days(stage.db_path))
    await stage.skip(DAY)
    stage.service.scheduler.alarms.modify_job("backup", next_run_time=datetime.now(UTC))
    await until(lambda: "08" in days(stage.db_path))
    assert days(stage.db_path)[-2:] == ["07", "08"]


async def test_play_goes_on_during_a_backup(table, monkeypatch):
    begun, played, daily = threading.Event(), threading.Event(), backups.daily

    def slow(*given):
        begun.set()
        assert played.wait(30)
        return daily(*given)

    monkeypatch.setattr(backups, "daily", slow)
    table.stage.service.scheduler.alarms.modify_job("backup", next_run_time=datetime.now(UTC))
    await until(begun.is_set)
    table.group.say(table.gm.user, "/clock Floodwater 6")
    await until(lambda: "Floodwater" in table.text)
    played.set()
    await table.settle()
    assert days(table.stage.db_path) == ["04"]


async def test_a_new_database_never_pushes_out_the_backups_of_a_lost_one(stage):
    path = stage.db_path
    await stage.stop_bot()
    backups.daily(path, MONDAY_NOON - DAY)
    path.unlink()
    await stage.start_bot()
    for day in range(10):
        backups.daily(path, MONDAY_NOON + day * DAY)
    assert list(backups.folder(path).glob("earlier-daily-2027-01-03-*.db"))


async def test_another_programs_database_isnt_restored_over(stage, tmp_path):
    other = tmp_path / "other.db"
    with closing(sqlite3.connect(other)) as theirs:
        theirs.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Refusal, match="other program's"):
        backups.restore(other, backups.keep(stage.db_path, "spare"), None, 0)
