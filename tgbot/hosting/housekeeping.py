"""Looking after the database while the bot runs: pruning, backups and the write-ahead log."""

import asyncio
import logging
import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from core.app import due
from core.refusal import Refusal
from core.store import backups
from core.store.database import checkpoint
from tgbot.commits import Commits
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

FIRST_BACKUP = 5  # seconds after starting, so that waiting moves go first
READER_WAIT = 1  # seconds between tries to empty the log


class Housekeeping:
    def __init__(
        self, path: Path, commits: Commits, tasks: Tasks, alarms: AsyncIOScheduler
    ) -> None:
        self.path = path
        self.commits = commits
        self.tasks = tasks
        self.alarms = alarms
        self._retry: asyncio.TimerHandle | None = None
        self._one_checkpoint = asyncio.Lock()
        self._stopping = False

    def start(self) -> None:
        # Asked hourly, so that a day lost to sleep, a stop or a full disk is made up.
        first = datetime.fromtimestamp(time.time() + FIRST_BACKUP, UTC)
        self.alarms.add_job(self._back_up, "interval", hours=1, next_run_time=first, id="backup")
        self.alarms.add_job(self.prune, "interval", hours=6)

    def stop(self) -> None:
        self._stopping = True
        if self._retry:
            self._retry.cancel()

    async def prune(self) -> None:
        while not self._stopping and await self.commits.in_background(due.prune):
            await breathe()
        self.empty_log()

    def empty_log(self) -> None:
        """After a deletion, as the write-ahead log still holds the pages as they were."""
        if not self._stopping:
            self.tasks.start(self._empty_log())

    async def _empty_log(self) -> None:
        async with self._one_checkpoint:
            try:
                # The copying is done in a thread, beside play, so that little is left to wait for.
                copied = await asyncio.to_thread(checkpoint, self.path, truncate=False)
                emptied = copied and checkpoint(self.path, truncate=True)
            except sqlite3.Error as error:
                log.error("The write-ahead log can't be emptied (%s). Trying again.", error)
                emptied = False
        if self._retry:
            self._retry.cancel()
        if not emptied:
            self._retry = asyncio.get_running_loop().call_later(READER_WAIT, self.empty_log)

    async def _back_up(self) -> None:
        self.tasks.start(asyncio.to_thread(_daily_backup, self.path, self.commits.now()))


def _daily_backup(path: Path, now: float) -> None:
    try:
        if made := backups.daily(path, now):
            log.info("Backed up to %s", made)
    except Refusal as refusal:
        log.error("The daily backup failed, and is tried again in an hour. %s", str(refusal))
