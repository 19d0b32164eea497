"""Opening the database."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.store import backups
from core.store.files import explained, held, make_private
from core.store.models import db
from core.store.session import remember
from core.store.vetting import migrations, vet

log = logging.getLogger(__name__)

PRAGMAS = {
    "journal_mode": "wal",
    "synchronous": "full",
    "foreign_keys": 1,
    "secure_delete": 1,
    "cache_size": -8000,  # KB
    "temp_store": "memory",  # or a batch's savepoints would spill to a file
    "journal_size_limit": 2**24,  # or the log would stay as large as a long backup let it grow
}


def open_database(path: Path, bot: int | None = None) -> None:
    """Nothing is written until it has been vetted, nor migrated until it has been backed up."""
    found = vet(path, bot)
    if found.new:
        backups.require_not_emptied(path)
        if spared := backups.spare_dailies(path):
            log.warning("Starting a new database. %s backups of an earlier one are kept.", spared)
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    make_private(path)
    backups.clear_leftovers(path)
    if found.pending:
        kept = backups.keep(path, f"before-{found.pending[0]}")
        log.info("Upgrading the database. A copy from before is at %s", kept)
    db.init(str(path), pragmas=PRAGMAS)
    if found.new or found.pending:
        migrations(db).up()


@contextmanager
def sole_use(path: Path, bot: int) -> Iterator[None]:
    """The database, open for this process alone."""
    with explained(path), held(path):
        try:
            open_database(path, bot)
            yield
        finally:
            if not db.is_closed():
                db.close()


def checkpoint(path: Path, truncate: bool) -> bool:
    """Copy the write-ahead log into the database, without waiting. False if a reader is in the way.

    The log keeps old copies of pages until it is truncated, which shuts out writers meanwhile.
    """
    mode = "TRUNCATE" if truncate else "PASSIVE"
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        busy, pages, copied = connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return not busy and pages == copied


def claim(bot: int) -> None:
    """Call it once the token is known to work, or a mistyped one would lock the right one out."""
    remember("bot", bot)
