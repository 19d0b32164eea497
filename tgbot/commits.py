"""Transactions. A commit costs milliseconds, so the outbox's receipts share them."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from core.app import due
from core.app.batch import Batch, Host, MetDamage, UnitOfWork, spoils_the_batch, transaction
from tgbot.clock import Clock

log = logging.getLogger(__name__)


GATHER = 0.005  # seconds
STORAGE_RETRY = 2
CLOCK_STEP = 2  # seconds by which the wall clock must slip between commits to count as set


class Write(NamedTuple):
    work: Callable[[UnitOfWork], object]
    name: str
    stored: asyncio.Future[bool]


class Commits:
    def __init__(self, host: Host, clock: Clock) -> None:
        self.host = host
        self.clock = clock
        self.now, self.steady = clock.now, clock.steady
        self.committed_at = 0.0
        self.on_commit: Callable[[Batch], None] = lambda batch: None
        self.on_clock_step: Callable[[], None] = lambda: None
        self._drift = clock.drift()
        self._waiting: list[Write] = []
        self._flush_at: asyncio.TimerHandle | None = None

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Nothing inside may await. Waiting receipts go first, since a tap may depend on one."""
        batch, drift = Batch(self.host, self.now()), self.clock.drift()
        step = drift - self._drift
        stepped = abs(step) > CLOCK_STEP
        with transaction():
            worked = [batch.attempt(each.work, each.name or each.stored) for each in self._waiting]
            if stepped:
                log.warning("The clock has moved by %.0f s, or the machine has slept.", step)
                batch.attempt(lambda uow: due.note_clock_step(uow, step), "a step of the clock")
            yield batch
        for each, result in zip(self._waiting, worked, strict=True):
            if not each.stored.done():
                each.stored.set_result(result)
        self._waiting.clear()
        self.committed_at, self._drift = batch.now, drift
        self.close()
        self.on_commit(batch)
        if stepped:
            self.on_clock_step()

    def write(self, work: Callable[[UnitOfWork], object], name: str = "") -> asyncio.Future[bool]:
        """Done once it is stored, however long the disk refuses. False if it met a bug or damage.

        Work with a name is also given up once it has killed the process twice.
        """
        future: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(Write(work, name, future))
        self._flush_at = self._flush_at or future.get_loop().call_later(GATHER, self.flush)
        return future

    async def in_background[T](self, work: Callable[[Batch], T]) -> T:
        """A batch that nobody is watching for, tried until the disk takes it."""
        while True:
            try:
                with self.batch() as batch:
                    batch.watched = False
                    return work(batch)
            except Exception as error:
                await asyncio.sleep(retry_delay(error))

    def flush(self) -> None:
        try:
            with self.batch():
                pass
        except Exception as error:
            self._flush_at = asyncio.get_running_loop().call_later(retry_delay(error), self.flush)

    def close(self) -> None:
        if self._flush_at:
            self._flush_at.cancel()
            self._flush_at = None


def retry_delay(error: Exception) -> float:
    """Report a batch that couldn't be stored, and say when to try again. A bug is raised."""
    if not spoils_the_batch(error):
        raise error
    if isinstance(error, MetDamage):
        return 0
    log.error("The database can't be written (%s). Nothing is confirmed until it can.", error)
    return STORAGE_RETRY
