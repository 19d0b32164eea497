"""The running bot: its parts, and how they start and stop."""

import asyncio
import logging
from collections.abc import Callable
from itertools import count
from math import inf

from telegram.error import InvalidToken, TelegramError

from core.app import due, job_results
from core.app.batch import Batch, Host
from core.app.features import REGISTRY
from core.dice import Dice
from core.store import faults
from core.store.database import claim, sole_use
from tgbot.api import Api
from tgbot.clock import Clock
from tgbot.commits import Commits, retry_delay
from tgbot.hosting.housekeeping import Housekeeping
from tgbot.hosting.systemd import Systemd
from tgbot.inbox import Inbox
from tgbot.jobs import Jobs
from tgbot.outbox import Outbox
from tgbot.scheduler import Scheduler
from tgbot.settings import Settings
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

GRACE = 5  # seconds for calls under way when it is told to stop


class Service:
    def __init__(
        self,
        settings: Settings,
        dice: Dice | None = None,
        clock: Clock | None = None,
        systemd: Systemd | None = None,
    ) -> None:
        self.settings = settings
        self.systemd = systemd or Systemd({})
        self.api = Api(settings)
        self.tasks = Tasks()
        host = Host(REGISTRY, dice or Dice(), settings.rate_limit, settings.allowed_chats)
        self.commits = Commits(host, clock or Clock())
        self.now = self.commits.now
        self.inbox = Inbox(self.api, self.commits, settings, self.tasks)
        self.outbox = Outbox(self.api, self.commits, self.tasks)
        self.jobs = Jobs(self.api, self.commits, self.tasks)
        self.scheduler = Scheduler(self.commits, self.inbox, self.outbox, self.tasks)
        self.housekeeping = Housekeeping(
            settings.db, self.commits, self.tasks, self.scheduler.alarms
        )
        self.jobs.on_deletion = self.housekeeping.empty_log
        self.commits.on_clock_step = self.scheduler.reset_alarm
        self.commits.on_commit = self._committed
        self.inbox.on_caught_up = self.scheduler.wake
        self.outbox.on_rest = self.scheduler.wake_by_steady
        self._stop = asyncio.Event()

    async def run(self) -> None:
        with sole_use(self.settings.db, self.settings.bot), faults.recording(self.settings.db):
            async with self.api:
                await self._run_until_stopped()

    async def _run_until_stopped(self) -> None:
        self.scheduler.alarms.start()
        self.housekeeping.start()
        watchdog = asyncio.create_task(self.systemd.reassure())
        serving = asyncio.create_task(self._serve())
        serving.add_done_callback(lambda _: self.stop())
        try:
            await self._stop.wait()
        finally:
            self.systemd.tell("STOPPING=1")
            serving.cancel()
            watchdog.cancel()
            await asyncio.wait([serving, watchdog])
            await self._wind_down()
        if not serving.cancelled():
            serving.result()

    def stop(self) -> None:
        self._stop.set()

    async def _serve(self) -> None:
        await self._connect()
        log.info("Playing as @%s, with the database %s", self.api.username, self.settings.db)
        self.systemd.tell("READY=1", f"STATUS=Playing as @{self.api.username}")
        await self.housekeeping.prune()
        with self.commits.batch() as batch, batch.uow() as uow:
            claim(self.settings.bot)
            job_results.add_at_start(uow)
        await self.inbox.run()

    async def _connect(self) -> None:
        for failures in count():
            try:
                self.api.username = (await self.api.bot.get_me()).username or ""
                self.commits.host.username = self.api.username
                self.inbox.note_token_works()
                await self.api.bot.delete_webhook()
            except TelegramError as error:
                if not isinstance(error, InvalidToken):  # an outage mustn't fail the unit's start
                    self.systemd.tell("READY=1", "STATUS=Waiting for Telegram")
                await self.inbox.pause(error, failures)
            else:
                return

    async def _wind_down(self) -> None:
        self.outbox.stopping = True
        self.housekeeping.stop()
        self.scheduler.alarms.pause()
        await self.tasks.finish(GRACE)
        try:
            with self.commits.batch() as batch:
                if self.inbox.caught_up:
                    due.note_alive(batch.now)
        except Exception as error:
            retry_delay(error)
        self.commits.close()
        self.scheduler.alarms.shutdown(wait=False)

    def _committed(self, batch: Batch) -> None:
        if self.outbox.stopping:
            return
        # Soon, not now: the batch's taps are answered first.
        hand_over = self.outbox.wake if batch.watched else self.outbox.queue
        if batch.chats:
            self.tasks.start(_call(hand_over, batch.chats))
        if batch.has_jobs:
            self.jobs.start_all()
        self.scheduler.look_ahead()

    def next_due(self) -> float | None:
        at = self.scheduler.next_due()
        return None if at == inf else at

    async def settle(self) -> None:
        """Do whatever is due by now, and return when nothing is in hand."""
        while self.tasks.running or self.scheduler.next_due() <= self.now():
            if self.tasks.running:
                await asyncio.wait(self.tasks.running)
            else:
                self.scheduler.wake()
            await asyncio.sleep(0)


async def _call(hand_over: Callable[[set[int]], None], chats: set[int]) -> None:
    await breathe()
    hand_over(chats)
