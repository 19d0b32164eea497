"""Waking for the earliest due time. APScheduler is the alarm; the database is the only truth."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from math import inf

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from core.app import due
from tgbot.commits import STORAGE_RETRY, Commits, report_storage_fault
from tgbot.inbox import Inbox
from tgbot.outbox import Outbox
from tgbot.tasks import Tasks, breathe

SLICE = 0.004  # seconds of due work between chances for a tap
LONGEST_SLEEP = 300  # seconds, in case the clock is changed or the machine sleeps


class Scheduler:
    def __init__(self, commits: Commits, inbox: Inbox, outbox: Outbox, tasks: Tasks) -> None:
        self.commits = commits
        self.inbox = inbox
        self.outbox = outbox
        self.tasks = tasks
        self.now = commits.now
        self.alarms = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self.working = False
        self._set_for = inf  # by the monotonic clock
        self._mail_seen = -inf  # messages due by then have been handed to the outbox

    def next_due(self) -> float:
        """Nothing is due while we are cut off: the moves made meanwhile go first."""
        if not self.inbox.caught_up:
            return inf
        times = (due.next_timer(), due.next_mail(self._mail_seen), *self.outbox.resting.values())
        return min((at for at in times if at is not None), default=inf)

    def look_ahead(self) -> None:
        """After a commit. Its own mail has been handed over already."""
        now = self.commits.committed_at
        self._mail_seen = min(self._mail_seen, now)  # the clock may have been set back
        self.wake_by(min(due.next_timer() or inf, due.next_mail(now) or inf))

    def wake_by(self, at: float) -> None:
        wait = min(max(at - self.now(), 0), LONGEST_SLEEP)
        rings_at = time.monotonic() + wait
        if rings_at < self._set_for - SLICE and self.inbox.caught_up and not self.working:
            self._set_for = rings_at
            when = datetime.now(UTC) + timedelta(seconds=wait)
            self.alarms.add_job(self._ring, "date", run_date=when, id="due", replace_existing=True)

    async def _ring(self) -> None:
        self.wake()

    def wake(self) -> None:
        if not self.working and not self.outbox.stopping:
            self.working = True
            self.tasks.start(self._work())

    async def _work(self) -> None:
        try:
            while self._timer_is_due() and not self.outbox.stopping:
                await self._slice()
            if self.inbox.caught_up:
                seen, self._mail_seen = self._mail_seen, self.now()
                self.outbox.queue(due.chats_owed(seen, self._mail_seen))
                self.outbox.rouse()
        finally:
            self.working, self._set_for = False, inf
        self.wake_by(self.next_due())

    def _timer_is_due(self) -> bool:
        return self.inbox.caught_up and (due.next_timer() or inf) <= self.now()

    async def _slice(self) -> None:
        until = time.monotonic() + SLICE
        try:
            with self.commits.batch() as batch:
                batch.watched = False
                while due.run_next(batch) and time.monotonic() < until:
                    pass
        except Exception as error:
            report_storage_fault(error)
            await asyncio.sleep(STORAGE_RETRY)
        await breathe()

    async def prune(self) -> None:
        more = True
        while more and not self.outbox.stopping:
            try:
                with self.commits.batch() as batch:
                    more = due.prune(batch.now)
            except Exception as error:
                report_storage_fault(error)
                return
            await breathe()
