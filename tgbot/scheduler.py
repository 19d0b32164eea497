"""Waking for the earliest due time. APScheduler is the alarm; the database is the only truth."""

import time
from datetime import UTC, datetime, timedelta
from math import inf

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from core.app import due
from core.app.batch import Batch
from tgbot.commits import Commits
from tgbot.inbox import Inbox
from tgbot.outbox import Outbox
from tgbot.tasks import Tasks, breathe

SLICE = 0.01  # seconds of due work between chances for a tap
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
        rested = min(self.outbox.resting.values(), default=inf) + self.commits.clock.drift()
        return min(due.next_timer(), due.next_mail(self._mail_seen) or inf, rested)

    def look_ahead(self) -> None:
        """After a commit. Its own mail has been handed over already."""
        now = self.commits.committed_at
        self._mail_seen = min(self._mail_seen, now)  # the clock may have been set back
        self.wake_by(min(due.next_timer(), due.next_mail(now) or inf))

    def wake_by_steady(self, at: float) -> None:
        self.wake_by(at + self.commits.clock.drift())

    def wake_by(self, at: float) -> None:
        wait = min(max(at - self.now(), 0), LONGEST_SLEEP)
        rings_at = time.monotonic() + wait
        if rings_at < self._set_for - SLICE and self.inbox.caught_up and not self.working:
            self._set_for = rings_at
            when = datetime.now(UTC) + timedelta(seconds=wait)
            self.alarms.add_job(self._ring, "date", run_date=when, id="due", replace_existing=True)

    def reset_alarm(self) -> None:
        """After the wall clock has stepped, since APScheduler goes by it."""
        self._set_for, self._mail_seen = inf, -inf
        self.wake()

    async def _ring(self) -> None:
        self.wake()

    def wake(self) -> None:
        if not self.working and not self.outbox.stopping:
            self.working = True
            self.tasks.start(self._work())

    async def _work(self) -> None:
        try:
            while self._timer_is_due() and not self.outbox.stopping:
                await self.commits.in_background(self._slice)
                await breathe()
            if self.inbox.caught_up:
                seen, self._mail_seen = self._mail_seen, self.now()
                self.outbox.queue(due.chats_owed(seen, self._mail_seen))
                self.outbox.rouse()
        finally:
            self.working, self._set_for = False, inf
        self.wake_by(self.next_due())

    def _timer_is_due(self) -> bool:
        return self.inbox.caught_up and due.next_timer() <= self.now()

    def _slice(self, batch: Batch) -> None:
        until = time.monotonic() + SLICE
        while self.inbox.caught_up and due.run_next(batch) and time.monotonic() < until:
            pass
