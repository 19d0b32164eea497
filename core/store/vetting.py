"""Looking a database over without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from peewee import SqliteDatabase
from playhouse.migrations import Runner

from core.refusal import Refusal
from core.store.files import beside, damaged, explained, require_file
from core.store.models import Fact
from core.store.search import Search

MIGRATIONS = Path(__file__).with_name("migrations")
OLDEST_SQLITE = (3, 27, 0)  # the first with VACUUM INTO
SMALL = 4_000_000  # bytes; so much is read right through in milliseconds


class Foreign(Refusal):
    pass


@dataclass(frozen=True)
class Findings:
    new: bool = True
    pending: list[str] = field(default_factory=list)  # migrations
    bot: int | None = None


def migrations(database: SqliteDatabase) -> Runner:
    return Runner(database, str(MIGRATIONS))


@contextmanager
def reading(path: Path) -> Iterator[SqliteDatabase]:
    """A read-only connection of its own, which is safe beside a running bot."""
    # A kill during the switch to WAL leaves a journal, which SQLite must roll back to read at all.
    mode = "rw" if beside(path, "journal").exists() else "ro"
    with closing(SqliteDatabase(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as reader:
        yield reader


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        have, need = (
            ".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise Refusal(
            f"This Python has SQLite {have}, and Slowdice needs {need} or later. "
            "Upgrade the system's SQLite, or use another build of Python."
        )
    if not Search.fts5_installed():
        raise Refusal(
            "This Python's SQLite was built without FTS5, which Slowdice needs for /find. "
            "Install the system's usual SQLite, or use another build of Python."
        )


def vet(path: Path, bot: int | None = None, thorough: bool = False) -> Findings:
    """Refuse a database that is damaged, not Slowdice's, newer or another bot's.

    Unless `thorough`, a large one is judged by its header, length and schema, to start quickly.
    """
    require_sqlite()
    with explained(path):
        require_file(path)
        if not path.exists():
            return Findings()
        with reading(path) as reader:
            found = _identify(path, reader)
            if thorough or path.stat().st_size < SMALL:
                check = "integrity_check" if thorough else "quick_check"
                if reader.execute_sql(f"PRAGMA {check}(1)").fetchall() != [("ok",)]:
                    raise damaged(path)
    if bot and found.bot not in (None, bot):
        raise Refusal(
            f"{path} belongs to bot {found.bot}, not to bot {bot}, and has been left as it is. "
            f"Use the token that starts with “{found.bot}:”, or set SLOWDICE_DB to another file."
        )
    return found


def _identify(path: Path, reader: SqliteDatabase) -> Findings:
    runner = migrations(reader)
    tables = set(reader.get_tables()) - {runner.table_name}
    if not tables:
        return Findings()
    known = [migration.name for migration in runner.migrations()]
    applied = _applied(reader, runner.table_name)
    if known[0] not in applied:
        raise Foreign(
            f"{path} is some other program's database, and has been left as it is. "
            "Name one of Slowdice's, or a new file."
        )
    if not applied <= set(known):
        raise Refusal(
            f"{path} was written by a newer Slowdice, and has been left as it is. "
            "Upgrade Slowdice, or restore the backup that the newer one made before changing it."
        )
    bot = Fact.select(Fact.value).where(Fact.name == "bot").scalar(reader)
    return Findings(False, [name for name in known if name not in applied], bot)


def _applied(reader: SqliteDatabase, table: str) -> set[str]:
    if "name" not in [column.name for column in reader.get_columns(table)]:
        return set()
    return {name for (name,) in reader.execute_sql(f"SELECT name FROM {table}")}
