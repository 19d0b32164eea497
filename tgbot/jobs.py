"""Stored jobs, done beside the loop: calls whose answers the game needs, and long work."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import count

from telegram import ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from core.app import job_results as jobs
from core.app.batch import Batch, GivenUp, guarded
from core.app.job_results import Job
from core.i18n import Language, _
from core.refusal import Refusal
from tgbot.api import Api, back_off, retry_after
from tgbot.commits import GATHER, Commits
from tgbot.downloads import download
from tgbot.render import ADMIN_RIGHTS
from tgbot.tags import Tagger
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

DOWNLOAD_TRIES = 5
ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


class Jobs:
    def __init__(self, api: Api, commits: Commits, tasks: Tasks) -> None:
        self.api = api
        self.bot = api.bot
        self.commits = commits
        self.tasks = tasks
        self.on_deletion: Callable[[], None] = lambda: None
        self._started: set[int] = set()  # one that fails stays here, until the next start
        self._tagger = Tagger(api.bot, commits)
        self._loaded: asyncio.Task[None] | None = None
        self._one_import = asyncio.Lock()  # each holds a whole file in memory

    def start_all(self) -> None:
        for job in jobs.pending():
            if job.id not in self._started:
                self._started.add(job.id)
                self.tasks.start(self._run(job))

    async def _run(self, job: Job) -> None:
        try:
            answer = await self._answer(job)
        except Exception as error:
            if not isinstance(error, GivenUp):
                log.exception("A %s job failed", job.what)
            await self.commits.write(partial(jobs.report_fault, id=job.id))
        else:
            result = partial(jobs.report, id=job.id, answer=answer)
            if await self.commits.write(result, f"the result of job {job.id}"):
                self._started.discard(job.id)
        if job.what in jobs.SLICED:
            self.on_deletion()

    async def _answer(self, job: Job) -> object:
        """None if Telegram refuses. What may pass by itself is tried again."""
        for tries in range(DOWNLOAD_TRIES) if job.what == "import" else count():
            try:
                return await self._do(job)
            except Refusal as refusal:
                return str(refusal)
            except (BadRequest, Forbidden, ChatMigrated) as error:
                log.warning("Telegram refused a %s job: %s", job.what, error.message)
                break
            except RetryAfter as flood:
                await asyncio.sleep(retry_after(flood))
            except TelegramError:
                await asyncio.sleep(back_off(tries))
        return None

    async def _do(self, job: Job) -> object:
        if work := jobs.SLICED.get(job.what):
            return await self._in_slices(job, lambda uow: work(uow, job.id))
        if job.what == "import":
            await self._refuse_stranger(job.chat)
            async with self._one_import:
                return await self._import(job)
        if job.what == "tags":
            return await self._tagger.update(job.chat)
        if job.what == "admin":
            return (await self.bot.get_chat_member(job.chat, int(job.detail))).status in ADMINS
        if job.what == "rights":
            return (await self.bot.get_chat_member(job.chat, self.bot.id)).status in ADMINS
        if job.what == "profile":
            return await self._fill_in_profile()
        return await self._set_menus(job)

    async def _set_menus(self, job: Job) -> bool:
        scope = {"type": "chat", "chat_id": job.chat} if job.chat else {"type": job.detail}
        for code, language in (await self._languages(job.chat)).items():
            commands = jobs.command_menu(job, language)
            await self.api.call(
                "setMyCommands", commands=commands, scope=scope, language_code=code or None
            )
        return True

    async def _languages(self, chat: int = 0) -> dict[str, Language]:
        self._loaded = self._loaded or asyncio.create_task(asyncio.to_thread(jobs.load_languages))
        await asyncio.shield(self._loaded)
        return jobs.app_languages(self.commits.host, chat)

    async def _fill_in_profile(self) -> bool:
        """A description that the host has written is kept."""
        rights = {f"can_{right}": True for right in ADMIN_RIGHTS}
        await self.api.call("setMyDefaultAdministratorRights", rights=rights)
        bot = self.bot
        for code, language in (await self._languages()).items():
            text, tag = jobs.description(language), code or None
            if not (await bot.get_my_description(tag)).description:
                await bot.set_my_description(text, tag)
            if not (await bot.get_my_short_description(tag)).short_description:
                await bot.set_my_short_description(text, tag)
        return True

    async def _refuse_stranger(self, user: int) -> None:
        host = self.commits.host
        if not host.groups or jobs.has_seat(host, user):
            return
        for group in host.groups:
            if await self._is_member(group, user):
                return
        raise Refusal(_("I take game files only from members of the groups that my host lists."))

    async def _is_member(self, group: int, user: int) -> bool:
        try:
            member = await self.bot.get_chat_member(group, user)
        except ChatMigrated as moved:
            return await self._is_member(moved.new_chat_id, user)
        except BadRequest, Forbidden:
            return False
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member.status in (*ADMINS, ChatMember.MEMBER)

    async def _import(self, job: Job) -> bool:
        """After a restart the file is fetched again, and the filling goes on where it stopped."""
        data = await download(self.bot, job.detail)
        await breathe()
        with guarded(_name(job)):
            file = jobs.FileImport(job, data)
        del data  # it is large, and the file lets go of it once it is unpacked
        while True:
            await breathe()
            with guarded(_name(job)):
                if next(file.checks, None) is None:
                    break
        return await self._in_slices(job, file.store)

    async def _in_slices(self, job: Job, work: jobs.Slice) -> bool:
        """One commit for each slice, for as long as there is more."""

        def one_slice(batch: Batch) -> bool:
            with guarded(_name(job)), batch.uow() as uow:
                return work(uow)

        while await self.commits.in_background(one_slice):
            await asyncio.sleep(GATHER)
        return True


def _name(job: Job) -> str:
    return f"job {job.id}"
