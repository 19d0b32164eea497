"""The database as files: who holds them, who may read them, and what their faults mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import peewee
from filelock import FileLock, Timeout

from core.refusal import Refusal

PRIVATE = 0o600
LOCK_WAIT = 0.25  # seconds, so that a look from `doctor` never turns the bot away
SUFFIXES = ("wal", "shm", "journal", "lock", "kills")  # of the files beside a database
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class NotNow(Refusal):
    """Trouble that may pass without a change of settings, so starting again is worth it."""


class InUse(NotNow):
    pass


def beside(path: Path, suffix: str) -> Path:
    """Next to the real file, as SQLite's own are, if the path is a link."""
    return Path(f"{path.resolve()}-{suffix}")


def parts(path: Path) -> list[Path]:
    """Those of a database's files that exist."""
    return [each for each in (path, beside(path, "wal"), beside(path, "shm")) if each.exists()]


def exposed(path: Path) -> list[Path]:
    """The parts that someone other than their owner may open."""
    return [each for each in parts(path) if os.name == "posix" and each.stat().st_mode & 0o077]


def make_private(path: Path) -> None:
    """SQLite gives the files that it adds later the mode of the first."""
    path.touch(mode=PRIVATE)
    for each in exposed(path):
        with suppress(PermissionError):  # someone else's; `doctor` reports it
            each.chmod(PRIVATE)


def require_file(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Set SLOWDICE_DB to a file, such as {path}/slowdice.db.")


@contextmanager
def held(path: Path) -> Iterator[None]:
    """Be the database's only writer. The system lets go for a process that dies."""
    require_file(path)
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file = beside(path, "lock")
    try:  # filelock takes a file that it can't open for one that is held
        os.close(os.open(file, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), PRIVATE))
    except OSError as error:
        raise NotNow(
            f"The lock file {file} can't be made or opened: {error.strerror}. Check its folder's "
            "disk and permissions, or set SLOWDICE_DB to a file in a folder that the bot may write."
        ) from None
    try:
        lock = FileLock(file, mode=PRIVATE).acquire(timeout=LOCK_WAIT)
    except Timeout:
        raise InUse(
            f"Another slowdice process is using {path}. Stop it first, or set SLOWDICE_DB to "
            "another file."
        ) from None
    with lock:
        yield


def in_use(path: Path) -> bool:
    if beside(path, "lock").exists():
        try:
            with held(path):
                pass
        except InUse:
            return True
    return False


def first_fault(error: BaseException | None) -> sqlite3.Error | None:
    """What SQLite said first. After a full disk the rollback fails too, and hides it."""
    if error is None:
        return None
    earlier = first_fault(error.__context__)
    if not earlier and isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
        return error
    return earlier


def is_damage(error: BaseException) -> bool:
    fault = first_fault(error)
    return fault is not None and fault.sqlite_errorcode & 0xFF in DAMAGE


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"{path} is damaged, or isn't a database, and has been left as it is. "
        "Bring back a backup with: slowdice restore FILE"
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn faults of this database, or of its disk, into refusals."""
    try:
        yield
    except (peewee.DatabaseError, sqlite3.Error) as error:
        code = fault.sqlite_errorcode & 0xFF if (fault := first_fault(error)) else None
        if code in DAMAGE:
            raise damaged(path) from None
        if code in (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise  # a bug
        raise NotNow(f"{path} can't be used: {fault}. Check its disk and permissions.") from None
    except OSError as error:
        raise NotNow(
            f"{error.filename or path} can't be used: {error.strerror}. "
            "Check its disk and permissions."
        ) from None
