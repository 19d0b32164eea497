"""The job that brings a group's member tags up to date."""

import asyncio
import logging
from collections import defaultdict
from functools import partial

from telegram import Bot, ChatMemberMember, ChatMemberRestricted
from telegram.error import BadRequest, Forbidden

from core.app.job_results import tags
from tgbot.commits import Commits

log = logging.getLogger(__name__)


class Tagger:
    def __init__(self, bot: Bot, commits: Commits) -> None:
        self.bot, self.commits = bot, commits
        self._in_turn: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def update(self, chat: int) -> bool:
        async with self._in_turn[chat]:
            for user, old, new in tags.changes(chat):
                try:
                    ours = await self._replace(chat, user, old, new)
                except (BadRequest, Forbidden) as error:
                    log.debug("Telegram refused a member tag: %s", error.message)
                    ours = new and old
                if ours != old:
                    await self.commits.write(partial(tags.note, chat=chat, user=user, tag=ours))
        return True

    async def _replace(self, chat: int, user: int, old: str, new: str) -> str:
        """Gives the tag of ours that they now have. An admin's title isn't ours to set."""
        member = await self.bot.get_chat_member(chat, user)
        regular = isinstance(member, ChatMemberMember | ChatMemberRestricted)
        if not regular or (getattr(member, "tag", None) or old) != old:
            return ""
        await self.bot.set_chat_member_tag(chat, user, new)
        return new
