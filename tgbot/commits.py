"""Transactions. A commit costs milliseconds, so the outbox's receipts share them."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.app.batch import Batch, is_storage_fault
from core.engine.unit_of_work import Host, UnitOfWork
from core.store.models import db

log = logging.getLogger(__name__)

GATHER = 0.005  # seconds
STORAGE_RETRY = 2


class Commits:
    def __init__(self, host: Host, now: Callable[[], float]) -> None:
        self.host = host
        self.now = now
        self.committed_at = 0.0
        self.on_commit: Callable[[Batch], None] = lambda batch: None
        self._waiting: list[tuple[Callable[[UnitOfWork], object], asyncio.Future[bool]]] = []
        self._flush_at: asyncio.TimerHandle | None = None

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Nothing inside may await. Waiting receipts go first, since a tap may depend on one."""
        batch = Batch(self.host, self.now())
        with db.atomic():
            stored = [batch.attempt(work) for work, _ in self._waiting]
            yield batch
        for (_, future), worked in zip(self._waiting, stored, strict=True):
            if not future.done():
                future.set_result(worked)
        self._waiting.clear()
        self.committed_at = batch.now
        self.close()
        self.on_commit(batch)

    def write(self, work: Callable[[UnitOfWork], object]) -> asyncio.Future[bool]:
        """Done once it is stored, however long the disk refuses. False if it met a bug."""
        future: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, future))
        self._flush_at = self._flush_at or future.get_loop().call_later(GATHER, self.flush)
        return future

    def flush(self) -> None:
        try:
            with self.batch():
                pass
        except Exception as error:
            report_storage_fault(error)
            self._flush_at = asyncio.get_running_loop().call_later(STORAGE_RETRY, self.flush)

    def close(self) -> None:
        if self._flush_at:
            self._flush_at.cancel()
            self._flush_at = None


def report_storage_fault(error: Exception) -> None:
    if not is_storage_fault(error):
        raise error
    log.error("The database can't be written (%s). Nothing is confirmed until it can.", error)
