"""What the bot will and won't open, how it upgrades, and a full disk."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from peewee import OperationalError, SqliteDatabase

from core.refusal import Refusal
from core.store import backups, vetting
from core.store.database import claim, sole_use
from core.store.models import Row, db
from core.store.search import Search
from core.store.session import recall, remember
from tests.operations.host import until
from tests.table import KNIFE, button
from tgbot.hosting.logs import Discreet

BOT = 42


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a #1 ?100% é" / "slowdice.db"
    with sole_use(path, BOT):
        claim(BOT)
        remember("filler", "x" * 50_000)
    return path


def change(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def schema(database):
    return {
        table: (
            sorted(database.get_columns(table), key=lambda column: column.name),
            sorted(
                (index.name, " ".join(index.sql.split())) for index in database.get_indexes(table)
            ),
            sorted(database.execute_sql(f'PRAGMA foreign_key_list("{table}")')),
            "AUTOINCREMENT" in sql,
        )
        for table, sql in database.execute_sql(
            "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
        )
        if table != "schema_migration"
    }


def test_the_migrations_build_the_tables_that_the_models_describe(path):
    modelled = SqliteDatabase(":memory:")
    models = (*Row.__subclasses__(), Search)
    with modelled.bind_ctx(models), closing(modelled), vetting.reading(path) as migrated:
        modelled.create_tables(models)
        assert schema(migrated) == schema(modelled)


def newer(path):
    change(path, "INSERT INTO schema_migration VALUES (99, '0099_later', '2030-01-01')")


def another_bots(path):
    change(path, "UPDATE fact SET value = '43' WHERE name = 'bot'")


def foreign(path):
    path.unlink()
    change(path, "CREATE TABLE recipe (name); CREATE TABLE schema_migration (version)")


def prose(path):
    path.write_text("Dear diary, " * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-8192])


def scribbled_on(path):
    with vetting.reading(path) as reader:
        [(page,)] = reader.execute_sql("SELECT rootpage FROM sqlite_master WHERE name = 'entry'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SPOILT = [
    (newer, "newer Slowdice"),
    (another_bots, "belongs to bot 43"),
    (foreign, "other program's"),
    (prose, "damaged"),
    (cut_short, "damaged"),
    (scribbled_on, "damaged"),
]


@pytest.mark.parametrize(("spoil", "why"), SPOILT)
def test_a_database_that_is_not_fit_is_refused_untouched(path, spoil, why):
    spoil(path)
    before = path.read_bytes(), path.stat().st_mtime_ns
    with pytest.raises(Refusal, match=why), sole_use(path, BOT):
        pass
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


@pytest.mark.parametrize(("spoil", "why"), SPOILT)
def test_nor_is_it_restored(path, spoil, why):
    backup = path.with_name("backup.db")
    shutil.copy(path, backup)
    spoil(backup)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=why) as refusal:
        backups.restore(path, backup, None, 0)
    assert str(refusal.value).startswith(str(backup))
    assert path.read_bytes() == before


def test_a_large_database_is_not_read_through_at_the_start(path, monkeypatch):
    monkeypatch.setattr(vetting, "SMALL", 0)
    scribbled_on(path)
    assert vetting.vet(path).bot == BOT
    with pytest.raises(Refusal, match="damaged"):
        vetting.vet(path, thorough=True)
    cut_short(path)
    with pytest.raises(Refusal, match="damaged"):
        vetting.vet(path)


def test_a_place_that_can_not_hold_a_database_is_named(path):
    for place, why in [(path.parent, "is a folder"), (path / "under" / "a.db", "Not a directory")]:
        with pytest.raises(Refusal, match=why), sole_use(place, BOT):
            pass


def test_a_link_to_the_database_shares_its_lock(path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    with sole_use(path, BOT), pytest.raises(Refusal, match="Another"), sole_use(link, BOT):
        pass


def test_a_database_that_others_could_read_is_made_private(path):
    path.chmod(0o644)
    with sole_use(path, BOT):
        assert {each.stat().st_mode & 0o777 for each in path.parent.iterdir()} == {0o600}


def test_a_write_that_was_cut_off_before_the_switch_to_wal_is_rolled_back(path):
    killed = path.with_name("killed.db")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = delete; PRAGMA cache_size = 1; BEGIN;"
            "UPDATE fact SET value = zeroblob(200000)"
        )
        for suffix in ("", "-journal"):
            shutil.copy(f"{path}{suffix}", f"{killed}{suffix}")
    with sole_use(killed, BOT):
        assert recall("bot") == BOT


@pytest.fixture
def next_release(path, tmp_path, monkeypatch):
    folder = shutil.copytree(vetting.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(vetting, "MIGRATIONS", folder)
    return folder / "0900_next.py"


FORGET = "def up(migrator, db):\n    db.execute_sql('DELETE FROM fact')\n"


def test_a_migration_is_preceded_by_a_backup(path, next_release):
    assert not backups.folder(path).exists()
    next_release.write_text(FORGET)
    with sole_use(path, BOT):
        assert recall("bot") is None
    [kept] = backups.folder(path).iterdir()
    assert kept.name == "before-0900_next.db"
    assert vetting.vet(kept) == vetting.Findings(False, ["0900_next"], BOT)


def test_a_failing_migration_changes_nothing_however_often_it_is_tried(path, next_release):
    next_release.write_text(FORGET + "    db.execute_sql('DROP TABLE nothing_there')\n")
    for _ in range(3):
        with pytest.raises(OperationalError), sole_use(path, BOT):
            pass
    assert vetting.vet(path).bot == BOT
    assert len(list(backups.folder(path).iterdir())) == 1


def test_with_no_backup_there_is_no_migration(path, next_release):
    next_release.write_text(FORGET)
    backups.folder(path).write_text("in the way")
    with pytest.raises(Refusal, match="backups can't be used"), sole_use(path, BOT):
        pass
    assert vetting.vet(path).pending == ["0900_next"]


async def test_on_a_full_disk_nothing_is_confirmed_until_it_is_stored(table, caplog, monkeypatch):
    monkeypatch.setattr("tgbot.commits.STORAGE_RETRY", 0.02)
    monkeypatch.setattr("tgbot.inbox.SLICE", 60)  # the tap alone would fit on the disk
    table.stage.errors_expected = table.dice.free = True
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    card, mark = table.last, table.mark()
    db.execute_sql("VACUUM")  # no spare pages
    db.pragma("max_page_count", 1)  # it can't go below those in use

    tap = table.group.tap(table.lucas.user, card, button(card, "Roll")["callback_data"])
    table.group.say(table.gm.user, "/scene " + "The fog thickens. " * 150 + "é" * 1000)
    await until(lambda: caplog.text.count("can't be written") >= 3)
    assert "disk is full" in Discreet("1:secret", False).format(caplog.records[-1])
    assert not tap.answered and not table.calls_since(mark)
    assert table.server.pending == 2

    db.pragma("max_page_count", 1_000_000)
    await table.settle()
    assert tap.text.startswith("🎲") and tap.text in table.text
    assert len([message for message in table.messages if "fog thickens" in message.text]) == 1
