"""Bringing every chat up to date, side by side, each within its own budget."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from functools import partial

from telegram.error import RetryAfter, TelegramError, TimedOut

from core.app import delivery, receipts
from core.app.delivery import OutgoingCall
from core.engine.unit_of_work import UnitOfWork
from core.store.models import Message
from tgbot import sending
from tgbot.api import Api, MaybeSent, back_off, retry_after
from tgbot.commits import Commits
from tgbot.pacing import Budget, ChatPace
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

OVERALL = 30  # calls a second
STEP_ASIDE = 5  # failures after which a message lets those behind it pass
NO_CALL = ("skip", "wait", "hold")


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
        self._overall = Budget(OVERALL, 1.15)  # a burst opens connections, so it arrives late
        self._turnstile = asyncio.Lock()

    def wake(self, chats: Iterable[int]) -> None:
        """Someone is looking at these chats."""
        for chat in chats:
            if chat not in self._busy:
                self._busy.add(chat)
                self.resting.pop(chat, None)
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
        self._paces = {
            chat: pace
            for chat, pace in self._paces.items()
            if chat in self._busy or not pace.is_fresh(now)
        }
        self.wake([chat for chat, until in self.resting.items() if until <= now])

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
        pace = self._paces[chat] = self._paces.get(chat) or ChatPace(chat)
        try:
            while not self.stopping:
                # Every wait comes before the drawing, so that nothing stale is sent.
                await self._pass_turnstile()
                uow = UnitOfWork(self.commits.host, self.now())
                hog = pace.hog(uow.now) if self.paced else None
                owed = delivery.owed(uow, chat, hog)
                if not owed:
                    return
                if (free_at := pace.free_at(owed[0].cause == hog)) > uow.now:
                    self.resting[chat] = free_at
                    self.on_rest(free_at)
                    return
                await self._attend(uow, owed, pace)
        finally:
            self._busy.discard(chat)

    async def _pass_turnstile(self) -> None:
        if self.paced:
            async with self._turnstile:
                if (wait := self._overall.free_at() - time.monotonic()) > 0:
                    await asyncio.sleep(wait)

    async def _attend(self, uow: UnitOfWork, owed: list[Message], pace: ChatPace) -> None:
        """Make the first call that is needed. Cards that haven't changed share a commit."""
        stored = []
        for message in owed:
            outgoing, receipt = await self._deliver(uow, message, pace)
            stored.append(self.commits.write(receipt))
            if outgoing.call != "skip" or message.delivery_mode == "once":
                break  # it has awaited, so the rows in hand may be stale
        if not all([await each for each in stored]):
            pace.closed_until = self.now() + 60

    async def _deliver(
        self, uow: UnitOfWork, message: Message, pace: ChatPace
    ) -> tuple[OutgoingCall, sending.Receipt]:
        outgoing = OutgoingCall(message, "skip")
        try:
            outgoing = delivery.draw(uow, message)
            if self.paced and outgoing.call not in NO_CALL:
                self._overall.spend(time.monotonic())
                pace.spend(uow.now, message.cause)
            if outgoing.is_once:
                outgoing = await self._claim(outgoing)
            receipt = await self._post(outgoing, pace)
        except Exception:
            log.exception("Message %s can't be drawn", message.id)
            later = self.now() + 60 * back_off(message.tries)
            receipt = partial(receipts.try_again, outgoing=outgoing, at=later, failed=True)
        return outgoing, receipt

    async def _claim(self, outgoing: OutgoingCall) -> OutgoingCall:
        """Mark a nudge as sent. Its move may be made while that is stored, so draw it again."""
        await self.commits.write(partial(receipts.sending_once, outgoing=outgoing))
        uow = UnitOfWork(self.commits.host, self.now())
        message = receipts.current(uow, outgoing)
        return delivery.draw(uow, message) if message else OutgoingCall(outgoing.message, "skip")

    async def _post(self, outgoing: OutgoingCall, pace: ChatPace) -> sending.Receipt:
        message = outgoing.message
        if outgoing.call == "hold":
            return partial(receipts.shut_out, outgoing=outgoing, for_good=True)
        if outgoing.call in NO_CALL:
            return partial(receipts.delivered, outgoing=outgoing)
        try:
            return await sending.send(self.api, outgoing)
        except RetryAfter as flood:
            pace.closed_until = self.now() + retry_after(flood)
            return partial(receipts.try_again, outgoing=outgoing)
        except TelegramError as error:
            log.warning("A call for chat %s failed: %s", message.chat, error.message)
            if outgoing.is_once and isinstance(error, MaybeSent | TimedOut):
                return lambda uow: None
            later = self.now() + back_off(message.tries)
            if message.tries >= STEP_ASIDE:
                return partial(receipts.try_again, outgoing=outgoing, at=later, failed=True)
            pace.closed_until = later
            return partial(receipts.try_again, outgoing=outgoing, failed=True)
