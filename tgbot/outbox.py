"""Bringing every chat up to date, side by side, each within its own budget."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from functools import partial

from telegram.error import RetryAfter, TelegramError, TimedOut

from core.store.models import Message
from core.table import delivery
from core.table.delivery import Letter
from core.table.turn import Turn
from tgbot import sending
from tgbot.api import Api, MaybeSent, back_off, retry_after
from tgbot.commits import Commits
from tgbot.pacing import Budget, ChatPace
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

OVERALL = 28  # calls a second
STEP_ASIDE = 3  # failures after which a message lets those behind it pass


class Outbox:
    def __init__(self, api: Api, commits: Commits, tasks: Tasks) -> None:
        self.api = api
        self.commits = commits
        self.tasks = tasks
        self.now = commits.now
        self.paced = commits.host.paced
        self.stopping = False
        self.resting: dict[int, float] = {}  # chats, until when
        self.on_rest: Callable[[float], None] = lambda until: None
        self._busy: set[int] = set()
        self._backlog: dict[int, None] = {}
        self._paces: dict[int, ChatPace] = {}
        self._overall = Budget(OVERALL, 1)
        self._turnstile = asyncio.Lock()

    def wake(self, chats: Iterable[int]) -> None:
        """Someone is looking at these chats."""
        for chat in chats:
            if chat not in self._busy and chat not in self.resting:
                self._busy.add(chat)
                self.tasks.start(self._serve(chat))

    def queue(self, chats: Iterable[int]) -> None:
        """These can wait their turn, so that a mass of nudges never holds up a tap."""
        idle = not self._backlog
        self._backlog.update(dict.fromkeys(chats))
        if idle and self._backlog:
            self.tasks.start(self._admit())

    def rouse(self) -> None:
        """Take up the chats that have rested long enough."""
        now = self.now()
        rested = [chat for chat, until in self.resting.items() if until <= now]
        for chat in rested:
            del self.resting[chat]
        self._paces = {chat: pace for chat, pace in self._paces.items() if pace.used_at > now - 120}
        self.queue(rested)

    async def _admit(self) -> None:
        while self._backlog and not self.stopping:
            if self._turnstile.locked():
                await asyncio.sleep(1 / OVERALL)
                continue
            chat = next(iter(self._backlog))
            del self._backlog[chat]
            self.wake([chat])
            if not self._backlog:
                return
            await breathe()

    async def _serve(self, chat: int) -> None:
        try:
            while not self.stopping and chat not in self.resting:
                pace = self._paces.get(chat)
                if pace and pace.free_at() > self.now():
                    self._rest(chat, pace.free_at())
                    return
                turn = Turn(self.commits.host, self.now())
                message = delivery.next_owed(turn, chat, pace.hog() if pace else None)
                if message is None:
                    return
                await self._attend(turn, message)
        finally:
            self._busy.discard(chat)

    async def _attend(self, turn: Turn, message: Message) -> None:
        letter = Letter(message, "skip")
        try:
            letter = delivery.draw(turn, message)
            receipt = await self._post(letter)
        except Exception:
            log.exception("Message %s can't be drawn", message.id)
            later = self.now() + 60 * back_off(message.tries)
            receipt = partial(delivery.try_again, letter=letter, at=later)
        if not await self.commits.write(receipt):
            self._rest(message.chat, self.now() + 60)

    async def _post(self, letter: Letter) -> sending.Receipt:
        message = letter.message
        if letter.call in ("skip", "wait"):
            return partial(delivery.delivered, letter=letter)
        once = message.manner == "once" and letter.call == "send"
        if once:
            await self.commits.write(partial(delivery.sending_once, letter=letter))
        if self.paced:
            await self._spend(message)
        try:
            return await sending.send(self.api, letter)
        except RetryAfter as flood:
            self._rest(message.chat, self.now() + retry_after(flood))
            return partial(delivery.try_again, letter=letter, at=0, failed=False)
        except TelegramError as error:
            log.warning("A call for chat %s failed: %s", message.chat, error.message)
            if once and isinstance(error, MaybeSent | TimedOut):
                return lambda turn: None
            later = self.now() + back_off(message.tries)
            if message.tries >= STEP_ASIDE:
                return partial(delivery.try_again, letter=letter, at=later)
            self._rest(message.chat, later)
            return partial(delivery.try_again, letter=letter, at=0)

    async def _spend(self, message: Message) -> None:
        async with self._turnstile:
            if (wait := self._overall.free_at() - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._overall.spend(time.monotonic())
        pace = self._paces.setdefault(message.chat, ChatPace(message.chat))
        pace.spend(self.now(), message.cause)

    def _rest(self, chat: int, until: float) -> None:
        self.resting[chat] = until
        self.on_rest(until)
