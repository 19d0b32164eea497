"""Opening the database."""

from pathlib import Path

from playhouse.migrations import Runner

from core.store.models import db

PRAGMAS = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": 1, "secure_delete": 1}


def open_database(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.touch(mode=0o600)
    db.init(str(path), pragmas=PRAGMAS)
    Runner(db, str(Path(__file__).with_name("migrations"))).up()
