"""Stored jobs, done beside the loop: calls whose answers the game needs, and long work."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from core.app import job_results
from core.app.features import REGISTRY
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.forgetting import erase_next
from core.features.admin.sweeping import sweep
from core.features.archive.importing import fill_next
from core.features.archive.reading import GameFile
from core.features.archive.slices import slices
from core.features.talk.help import menu
from core.refusal import Refusal
from core.store.models import Job
from tgbot.api import Api, back_off, retry_after
from tgbot.commits import Commits
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

DOWNLOAD_TRIES = 5


class Jobs:
    def __init__(self, api: Api, commits: Commits, tasks: Tasks) -> None:
        self.api = api
        self.commits = commits
        self.tasks = tasks
        self._running: set[int] = set()
        self._one_import = asyncio.Lock()  # each holds a whole file in memory

    def start_all(self) -> None:
        for job in Job.select():
            if job.id not in self._running:
                self._running.add(job.id)
                self.tasks.start(self._run(job))

    async def _run(self, job: Job) -> None:
        tries = 0
        while True:
            try:
                answer = await self._ask(job)
            except (BadRequest, Forbidden, ChatMigrated) as error:
                log.warning("Telegram refused a %s job: %s", job.what, error.message)
                answer = None
            except Refusal as refusal:
                answer = str(refusal)
            except TelegramError as error:
                answer, tries = None, tries + 1
                if job.what != "import" or tries < DOWNLOAD_TRIES:
                    flood = isinstance(error, RetryAfter) and retry_after(error)
                    await asyncio.sleep(flood or back_off(tries - 1))
                    continue
            await self.commits.write(partial(job_results.report, id=job.id, answer=answer))
            self._running.discard(job.id)
            return

    async def _ask(self, job: Job) -> object:
        if job.what == "import":
            async with self._one_import:
                return await self._import(job)
        if job.what == "sweep":
            return await self._in_slices(lambda uow: sweep())
        if job.what == "erase":
            return await self._in_slices(partial(erase_next, id=job.id))
        if job.what == "admin":
            member = await self.api.call("getChatMember", chat_id=job.chat, user_id=int(job.detail))
            return member["status"] in ("creator", "administrator")
        scope = {"type": "chat", "chat_id": job.chat} if job.chat else {"type": job.detail}
        listed = menu(REGISTRY, job.detail if job.chat else "", job.detail == "all_private_chats")
        commands = [{"command": name, "description": about} for name, about in listed.items()]
        return await self.api.call("setMyCommands", commands=commands, scope=scope)

    async def _import(self, job: Job) -> object:
        """After a restart the file is fetched again, and the filling goes on where it stopped."""
        bot, found = self.api.bot, await self.api.call("getFile", file_id=job.detail)
        data = await bot.request.retrieve(f"{bot.base_file_url}/{found['file_path']}")
        await breathe()
        file = GameFile(data)
        await breathe()
        for _ in slices(file.check(REGISTRY)):
            await breathe()
        return await self._in_slices(partial(fill_next, id=job.prompt or 0, file=file))

    async def _in_slices(self, work: Callable[[UnitOfWork], bool]) -> bool | str:
        """One commit for each, for as long as there is more. Gives True, or what stopped it."""
        outcome: bool | str | None = None

        def step(uow: UnitOfWork) -> None:
            nonlocal outcome
            try:
                outcome = None if work(uow) else True
            except Refusal as refusal:
                outcome = str(refusal)

        while outcome is None:
            if not await self.commits.write(step):
                return "Sorry, that ran into a fault of mine."
        return outcome
