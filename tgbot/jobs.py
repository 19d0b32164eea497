"""Stored jobs: calls whose answers the game needs, made beside the loop."""

import asyncio
import logging
from functools import partial

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from core.store.models import Job
from core.table import errands
from core.table.help import menu
from tgbot.api import Api, back_off, retry_after
from tgbot.commits import Commits
from tgbot.tasks import Tasks

log = logging.getLogger(__name__)


class Jobs:
    def __init__(self, api: Api, commits: Commits, tasks: Tasks) -> None:
        self.api = api
        self.commits = commits
        self.tasks = tasks
        self._running: set[int] = set()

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
            except TelegramError as error:
                await asyncio.sleep(
                    retry_after(error) if isinstance(error, RetryAfter) else back_off(tries)
                )
                tries += 1
                continue
            await self.commits.write(partial(errands.report, id=job.id, answer=answer))
            self._running.discard(job.id)
            return

    async def _ask(self, job: Job) -> object:
        if job.what == "admin":
            member = await self.api.call("getChatMember", chat_id=job.chat, user_id=int(job.detail))
            return member["status"] in ("creator", "administrator")
        scope = {"type": "chat", "chat_id": job.chat} if job.chat else {"type": job.detail}
        listed = menu(job.detail if job.chat else "", job.detail == "all_private_chats")
        commands = [{"command": name, "description": about} for name, about in listed.items()]
        return await self.api.call("setMyCommands", commands=commands, scope=scope)
