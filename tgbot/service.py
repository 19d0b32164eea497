"""The running bot: its parts, and how they start and stop."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from math import inf
from pathlib import Path

from telegram.error import InvalidToken, TelegramError

from core.app import due
from core.app.batch import Batch
from core.app.features import REGISTRY
from core.dice import Dice
from core.engine.unit_of_work import Host
from core.refusal import Refusal
from core.store import backups
from core.store.database import claim, sole_use
from tgbot.api import Api
from tgbot.commits import Commits, report_storage_fault
from tgbot.inbox import Inbox, pause
from tgbot.jobs import Jobs
from tgbot.outbox import Outbox
from tgbot.scheduler import Scheduler
from tgbot.settings import Settings
from tgbot.systemd import Systemd
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

GRACE = 5  # seconds for calls under way when it is told to stop
FIRST_BACKUP = 5  # seconds after starting, so that waiting moves go first


class Service:
    def __init__(
        self,
        settings: Settings,
        dice: Dice | None = None,
        now: Callable[[], float] = time.time,
        systemd: Systemd | None = None,
    ) -> None:
        self.settings = settings
        self.systemd = systemd or Systemd({})
        self.now = now
        self.api = Api(settings)
        self.tasks = Tasks()
        host = Host(REGISTRY, dice or Dice(), settings.rate_limit, settings.allowed_chats)
        self.commits = Commits(host, now)
        self.inbox = Inbox(self.api, self.commits, settings, self.tasks)
        self.outbox = Outbox(self.api, self.commits, self.tasks)
        self.jobs = Jobs(self.api, self.commits, self.tasks)
        self.scheduler = Scheduler(self.commits, self.inbox, self.outbox, self.tasks)
        self.commits.on_commit = self._committed
        self.inbox.on_caught_up = self.scheduler.wake
        self.outbox.on_rest = self.scheduler.wake_by
        self._stop = asyncio.Event()

    async def run(self) -> None:
        with sole_use(self.settings.db, self.settings.bot):
            async with self.api:
                await self._run_until_stopped()

    async def _run_until_stopped(self) -> None:
        self.scheduler.alarms.start()
        # Asked hourly, so that a day lost to sleep, a stop or a full disk is made up.
        first = datetime.fromtimestamp(time.time() + FIRST_BACKUP, UTC)
        self.scheduler.alarms.add_job(
            self._back_up, "interval", hours=1, next_run_time=first, id="backup"
        )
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
        await self.scheduler.prune()
        with self.commits.batch() as batch, batch.uow() as uow:
            claim(self.settings.bot)
            for scope in ("all_private_chats", "all_group_chats"):
                uow.job("menu", 0, scope)
        self.scheduler.alarms.add_job(self.scheduler.prune, "interval", hours=6)
        await self.inbox.run()

    async def _connect(self) -> None:
        for failures in count():
            try:
                self.api.username = (await self.api.call("getMe"))["username"]
                await self.api.call("deleteWebhook")
            except TelegramError as error:
                if not isinstance(error, InvalidToken):  # an outage mustn't fail the unit's start
                    self.systemd.tell("READY=1", "STATUS=Waiting for Telegram")
                await pause(error, failures)
            else:
                return

    async def _back_up(self) -> None:
        self.tasks.start(asyncio.to_thread(_daily_backup, self.settings.db, self.now()))

    async def _wind_down(self) -> None:
        self.outbox.stopping = True
        self.scheduler.alarms.pause()
        await self.tasks.finish(GRACE)
        try:
            with self.commits.batch() as batch:
                if self.inbox.caught_up:
                    due.note_alive(batch.now)
        except Exception as error:
            report_storage_fault(error)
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


def _daily_backup(path: Path, now: float) -> None:
    try:
        if made := backups.daily(path, now):
            log.info("Backed up to %s", made)
    except Refusal as refusal:
        log.error("The daily backup failed, and is tried again in an hour. %s", str(refusal))


async def _call(hand_over: Callable[[set[int]], None], chats: set[int]) -> None:
    await breathe()
    hand_over(chats)
