"""Copies of the database: on request, daily, before a migration and before a restore."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp
from uuid import uuid4

from filelock import FileLock
from peewee import SqliteDatabase

from core.refusal import Refusal
from core.store.files import PRIVATE, SUFFIXES, beside, explained, held, parts
from core.store.models import Fact
from core.store.vetting import Foreign, reading, vet

DAYS_KEPT = 7
UNFINISHED = "slowdice-backup-"  # how the name of a copy under way starts


def folder(path: Path) -> Path:
    return beside(path, "backups")


def dailies(path: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder(path).glob("daily-*.db"))


def require_not_emptied(path: Path) -> None:
    """For a database with no tables. A file that once had some has been cut short."""
    if path.exists() and (earlier := dailies(path)):
        raise Refusal(
            f"{path} is empty, though it has backups. To bring back the latest, run: slowdice "
            f"restore {earlier[-1]}\nTo start afresh, delete the empty file."
        )


def spare_dailies(path: Path) -> int:
    """Take those of an earlier database out of the rotation. Returns how many."""
    earlier = dailies(path)
    for each in earlier:
        each.replace(_new_file(each.parent, f"earlier-{each.stem}-", ".db"))
    return len(earlier)


def back_up(path: Path, target: Path) -> None:
    """On request. It never writes over a file, nor passes damage on."""
    with explained(target):
        if target.exists():
            raise Refusal(f"{target} exists already. Name a new file for the backup.")
        if target.resolve() in [beside(path, each) for each in SUFFIXES]:
            raise Refusal(f"{target} is a name that the database uses itself. Choose another.")
        if not target.parent.is_dir():
            raise Refusal(f"There is no folder {target.parent}. Make it, or name another.")
    if vet(path, thorough=True).new:
        raise Refusal(f"There is no database at {path}. Set SLOWDICE_DB to the bot's.")
    with explained(target), _copy(path, target) as copy:
        copy.replace(target)


def keep(path: Path, name: str) -> Path:
    """A copy in the backups folder."""
    target = folder(path) / f"{name}.db"
    target.parent.mkdir(exist_ok=True, mode=0o700)
    clear_leftovers(path)
    with _copy(path, target) as copy:
        copy.replace(target)
    return target


def daily(path: Path, now: float) -> Path | None:
    """Today's copy, unless there is one. Old ones go only once it is safely stored."""
    name = f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    with explained(path):
        earlier = dailies(path)
        if name in [each.stem for each in earlier]:
            return None
        target = keep(path, name)
        for old in earlier[: 1 - DAYS_KEPT]:
            old.unlink()
    return target


def restore(path: Path, source: Path, bot: int | None, now: float) -> Path | None:
    """Put a backup in the database's place. Returns where the one it replaced now is."""
    with explained(path):
        if not source.is_file():
            raise Refusal(f"There is no file {source}. The bot's own are in {folder(path)}.")
        if path.exists() and source.samefile(path):
            raise Refusal(f"{source} is the database itself. Name a backup of it.")
        with held(path):
            _hand_over(path, [beside(path, "lock")])
            owner = _bot_of(path)
            if vet(source, bot or owner, thorough=True).new:
                raise Refusal(f"{source} is empty. Name a backup made by Slowdice.")
            with _copy(source, path.resolve()) as copy:
                _mark_restored(copy)
                kept = _set_aside(path, now) if path.exists() else None
                _hand_over(path, [copy])
                # A log left by the old database would be played into the new one.
                for suffix in ("wal", "shm", "journal"):
                    beside(path, suffix).unlink(missing_ok=True)
                copy.replace(path.resolve())
    return kept


def _mark_restored(copy: Path) -> None:
    """So that the next start tells the groups."""
    with closing(SqliteDatabase(str(copy), pragmas={"journal_mode": "memory"})) as writer:
        Fact.insert(name="restored", value=True).on_conflict_replace().execute(writer)


def clear_leftovers(path: Path) -> None:
    """Delete the half-made copies that killed processes left near the database."""
    _clear(folder(path), "")
    _clear(path.resolve().parent, UNFINISHED)


def _clear(within: Path, prefix: str) -> None:
    for stem in {each.name.partition(".partial")[0] for each in within.glob(f"{prefix}*.partial*")}:
        # One that is still being made is locked, and filelock's Timeout is an OSError.
        with suppress(OSError), _unfinished(within / f"{stem}.partial"):
            pass


@contextmanager
def _unfinished(copy: Path) -> Iterator[None]:
    """Hold a copy's name, and then delete whatever is left under it."""
    with FileLock(beside(copy, "lock"), timeout=0, mode=PRIVATE):
        try:
            yield
        finally:
            for each in (copy, beside(copy, "journal")):
                each.unlink(missing_ok=True)
            with suppress(OSError):  # Windows deletes it on release instead
                beside(copy, "lock").unlink()


def _bot_of(path: Path) -> int | None:
    try:
        return vet(path).bot
    except Foreign:
        raise
    except Refusal:  # a damaged one can't say
        return None


def _set_aside(path: Path, now: float) -> Path:
    """Byte for byte, since it may be damaged."""
    folder(path).mkdir(exist_ok=True, mode=0o700)
    stamp = f"replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-"
    kept = _new_file(folder(path), stamp, ".db")
    wal = beside(path, "wal")
    try:
        shutil.copyfile(path, kept)
        if wal.exists() and wal.stat().st_size:
            beside(kept, "wal").touch(mode=PRIVATE)
            shutil.copyfile(wal, beside(kept, "wal"))
        for each in parts(kept):
            _sync(each)
    except OSError:
        for each in parts(kept):
            each.unlink()
        raise
    _hand_over(path, [folder(path), *parts(kept)])
    return kept


@contextmanager
def _copy(path: Path, target: Path) -> Iterator[Path]:
    """A whole copy on the target's disk, under a passing name, so that half of one is never met."""
    _clear(target.parent, UNFINISHED)
    copy = target.with_name(f"{UNFINISHED}{uuid4().hex}.partial")
    beside(copy, "lock").touch(mode=PRIVATE)  # filelock would hide why it can't be made
    with _unfinished(copy):
        copy.touch(mode=PRIVATE, exist_ok=False)
        with reading(path) as reader:
            reader.execute_sql("VACUUM INTO ?", [str(copy)])
        _sync(copy)
        yield copy


def _new_file(within: Path, prefix: str, suffix: str) -> Path:
    handle, name = mkstemp(suffix, prefix, within)  # private to its owner
    os.close(handle)
    return Path(name)


def _sync(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _hand_over(path: Path, made: list[Path]) -> None:
    """What root makes in a service's folder must be the service's, or it couldn't open it."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = path.resolve().parent.stat()
        for each in made:
            os.chown(each, owner.st_uid, owner.st_gid, follow_symlinks=False)
