"""Keeping one piece of work from stopping the rest, by killing the process or by meeting damage.

The name of the work in hand is written to a small file, which the next start reads. It is no part
of any transaction, so it costs no commit and outlives a kill.
"""

import logging
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

import msgspec
import peewee

from core.store.files import PRIVATE, beside, is_damage
from core.timing.durations import DAY

log = logging.getLogger(__name__)

MOST_KILLS = 2
KILLS_KEPT = DAY  # after which a start tries the work again, as its bug may have been mended
WIDTH = 64  # bytes at the file's start, for the name. The earlier kills follow, as JSON
DAMAGE = (
    "The database is damaged. Whatever needs the damaged part fails, and other play goes on. "
    "Run slowdice doctor, then restore a backup."
)


class GivenUp(Exception):
    """This work has killed the process twice, or met damage, and isn't tried again."""


class MetDamage(Exception):
    """SQLite won't commit a transaction that has met damage. Try again, without that work."""


class _Record:
    def __init__(self) -> None:
        self.file: FileIO | None = None
        self.in_hand: list[str] = []
        self.given_up: set[Hashable] = set()

    def write(self, rest: bytes = b"") -> None:
        if self.file:
            name = self.in_hand[-1] if self.in_hand else ""
            with suppress(OSError):  # a full disk is reported by the next commit
                self.file.seek(0)
                self.file.write(name.encode().ljust(WIDTH) + rest)


_record = _Record()


@contextmanager
def recording(database: Path) -> Iterator[None]:
    """For as long as the bot runs. It starts by blaming what was in hand at the last kill."""
    handle = os.open(beside(database, "kills"), os.O_RDWR | os.O_CREAT, PRIVATE)
    with FileIO(handle, "r+") as file:
        kills = _kills(file.read())
        counts = Counter(name for name, _at in kills)
        _record.file = file
        _record.given_up = {name for name, count in counts.items() if count >= MOST_KILLS}
        for name in _record.given_up:
            log.error("The bot was killed or hung twice during %s, which is given up.", name)
        _record.write(msgspec.json.encode(kills))
        file.truncate()
        try:
            yield
        finally:
            _record.file, _record.given_up = None, set()


def _kills(written: bytes) -> list[tuple[str, float]]:
    now = time.time()
    try:
        kills = msgspec.json.decode(written[WIDTH:], type=list[tuple[str, float]])
        last = written[:WIDTH].decode().strip()
    except msgspec.DecodeError, UnicodeDecodeError:  # a new file, or one cut short
        return []
    recent = [(name, at) for name, at in kills if now - at < KILLS_KEPT]
    return [*recent, (last, now)] if last else recent


def is_given_up(work: Hashable) -> bool:
    return work in _record.given_up


def count_given_up() -> int:
    return len(_record.given_up)


@contextmanager
def guarded(work: Hashable) -> Iterator[None]:
    """Do some work, unless it has been given up.

    A string such as "job 7" names it across restarts, and the latest begun takes the blame for a
    kill. Any other key guards only against damage.
    """
    if is_given_up(work):
        raise GivenUp
    if isinstance(work, str):
        _record.in_hand.append(work)
        _record.write()
    try:
        yield
    except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
        if not is_damage(error):
            raise
        log.error(DAMAGE)
        _record.given_up.add(work)
        raise MetDamage from error
    finally:
        if isinstance(work, str):
            _record.in_hand.remove(work)
            _record.write()


def spoils_the_batch(error: BaseException) -> bool:
    """The disk's fault, not the move's: the whole transaction must be tried again."""
    bugs = (
        peewee.IntegrityError,
        peewee.ProgrammingError,
        sqlite3.IntegrityError,
        sqlite3.ProgrammingError,
    )
    storage = peewee.DatabaseError, sqlite3.DatabaseError, MetDamage
    return isinstance(error, storage) and not isinstance(error, bugs)
