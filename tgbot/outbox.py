"""Bringing every chat up to date, side by side, each in order and within its own budget.

A message whose call fails keeps its place, and its chat waits. If it goes on failing, the next is
tried straight after it: only if that one goes through is the fault the message's, not the chat's.
Only files leave the order: one can take a minute to write, so they go beside the rest.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import islice

from telegram.constants import FloodLimit
from telegram.error import BadRequest, RetryAfter, TelegramError, TimedOut

from core.app import delivery, receipts
from core.app.batch import GivenUp, UnitOfWork, guarded
from core.app.delivery import Message, OutgoingCall
from tgbot import sending
from tgbot.api import Api, MaybeSent, back_off, retry_after
from tgbot.commits import Commits
from tgbot.pacing import MINUTE, Budget, ChatPace, DrawingGate
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

OVERALL = int(FloodLimit.MESSAGES_PER_SECOND)
ADMITTED = 10  # chats at a time from the backlog, which then share their commits
SUSPECT_AFTER = 5  # failures in a row, which take 8 s
SUSPECT_TEXT_AFTER = 25  # 10 minutes, as a server's error is hardly ever a plain text's fault
NO_CALL: dict[str, Callable[..., None]] = {  # and their receipts
    "skip": receipts.delivered,
    "wait": receipts.delivered,
    "hold": partial(receipts.shut_out, for_good=True),
    "publish": receipts.publish,
    "renew": receipts.renew,
}


class Outbox:
    def __init__(self, api: Api, commits: Commits, tasks: Tasks) -> None:
        self.api = api
        self.commits = commits
        self.tasks = tasks
        self.stopping = False
        self.resting: dict[int, float] = {}  # chats, until when by the steady clock
        self.on_rest: Callable[[float], None] = lambda until: None
        self.overall = Budget(OVERALL, 1.15)  # a burst opens connections, so it arrives late
        self.gate = DrawingGate(tasks)
        self.damaged: set[int] = set()  # messages left alone until the next start
        self.files: dict[int, set[int]] = {}  # by chat, the messages that a FileSender has
        self._busy: set[int] = set()
        self._backlog: dict[int, None] = {}
        self._paces: dict[int, ChatPace] = {}
        self._turnstile = asyncio.Lock()

    def wake(self, chats: Iterable[int]) -> None:
        """Serve these chats now, as someone is looking at them."""
        for chat in chats:
            if chat not in self._busy:
                self._busy.add(chat)
                self.resting.pop(chat, None)
                self.tasks.start(self._serve(chat))

    def queue(self, chats: Iterable[int]) -> None:
        """Serve these in turn, so that a mass of nudges never holds up a tap."""
        idle = not self._backlog
        self._backlog.update(dict.fromkeys(chats))
        if idle and self._backlog:
            self.tasks.start(self._admit())

    def rouse(self) -> None:
        """Take up the chats that have rested long enough."""
        now = self.commits.steady()
        self._paces = {
            chat: pace
            for chat, pace in self._paces.items()
            if chat in self._busy or chat in self.files or not pace.is_fresh(now)
        }
        self.wake([chat for chat, until in self.resting.items() if until <= now])

    async def _admit(self) -> None:
        while self._backlog and not self.stopping:
            if self._turnstile.locked():
                await asyncio.sleep(1 / OVERALL)
                continue
            chats = list(islice(self._backlog, ADMITTED))
            for chat in chats:
                del self._backlog[chat]
            self.wake(chats)
            if not self._backlog:
                return
            await breathe()

    async def _serve(self, chat: int) -> None:
        pace = self._paces[chat] = self._paces.get(chat) or ChatPace(chat)
        sender = ChatSender(self, chat, pace)
        try:
            await self._run(sender)
        finally:
            self._busy.discard(chat)
        if sender.rest_until:
            self.resting[chat] = sender.rest_until
            self.on_rest(sender.rest_until)

    def set_aside(self, file: Message) -> None:
        if file.chat not in self.files:
            self.tasks.start(self._serve_files(file.chat))
        self.files.setdefault(file.chat, set()).add(file.id)

    async def _serve_files(self, chat: int) -> None:
        try:
            await self._run(FileSender(self, chat, self._paces[chat]))
        finally:
            del self.files[chat]
        self.wake([chat])  # for any that has to wait

    async def _run(self, sender: ChatSender) -> None:
        while not self.stopping:
            # Every wait comes before the drawing, so that nothing stale is sent.
            await self._pass_turnstile()
            await self.gate.enter()
            if self.overall.free_at() > time.monotonic():
                continue  # others have spent it meanwhile
            if not await sender.step():
                break

    async def _pass_turnstile(self) -> None:
        if self.commits.host.paced:
            async with self._turnstile:
                if (wait := self.overall.free_at() - time.monotonic()) > 0:
                    await asyncio.sleep(wait)


def _no_receipt(uow: UnitOfWork) -> None:
    """The message's row stays as it is."""


class ChatSender:
    """Makes one chat's calls, until nothing is owed to it or it has to wait."""

    def __init__(self, outbox: Outbox, chat: int, pace: ChatPace) -> None:
        self.outbox = outbox
        self.commits = outbox.commits
        self.paced = outbox.commits.host.paced
        self.chat = chat
        self.pace = pace
        self.rest_until = 0.0
        self._passed: set[int] = set()  # messages that failed, and let the next be tried
        self._refused: list[OutgoingCall] = []  # those of them that got an unfamiliar 400
        self._retry_at = 0.0  # for them all, so that they come back together

    async def step(self) -> bool:
        """Make the first call that is needed. False if there is no more to do now."""
        with closing(self._read()) as uow:
            return await self._step(uow)

    async def _step(self, uow: UnitOfWork) -> bool:
        now = self.commits.steady()
        hog = self.pace.hog(now) if self.paced else None
        try:
            with self.outbox.gate.timed():
                owed = self._owed(uow, hog)
        except Exception:
            log.exception("The queue of chat %s can't be read", self.chat)
            self.rest_until = now + MINUTE
            return False
        if not owed:
            if self._passed:  # in case a move has made one of them due meanwhile
                self.rest_until = now + max(self._retry_at - uow.now, 1)
            return False
        free_at = self.pace.turns(owed, hog, now)
        if min(free_at) > now:
            self.rest_until = min(free_at)
            return False
        stored = {}
        ready = [message for message, at in zip(owed, free_at, strict=True) if at <= now]
        for message in ready:  # cards that haven't changed share a commit
            outgoing, receipt = await self._deliver(uow, message)
            stored[message.id] = self.commits.write(receipt)
            if outgoing.call != "skip" or message.delivery_mode == "once":
                break  # it has awaited, so the rows in hand may be stale
            if self.outbox.gate.is_shut:
                break
        self.outbox.damaged.update([id for id, worked in stored.items() if not await worked])
        return bool(self._passed) or delivery.is_owed(self.chat, self.commits.now())

    def _owed(self, uow: UnitOfWork, hog: int | None) -> list[Message]:
        left_out = self._passed.union(self.outbox.files.get(self.chat, ()))
        return delivery.owed(uow, self.chat, hog, left_out, self.outbox.damaged)

    def _read(self) -> UnitOfWork:
        return UnitOfWork(self.commits.host, self.commits.now())

    async def _deliver(
        self, uow: UnitOfWork, message: Message
    ) -> tuple[OutgoingCall, sending.Receipt]:
        outgoing = OutgoingCall(message, "skip")
        try:
            with guarded(f"message {message.id}"), self.outbox.gate.timed():
                outgoing = delivery.draw(uow, message)
            if outgoing.is_file and not isinstance(self, FileSender):
                self.outbox.set_aside(message)
                return outgoing, _no_receipt
            if self.paced and outgoing.call not in NO_CALL:
                self.outbox.overall.spend(time.monotonic())
            if outgoing.is_once:
                outgoing = await self._claim(outgoing)
            receipt = await self._post(outgoing)
        except GivenUp:
            self.outbox.damaged.add(message.id)
            receipt = _no_receipt
        except Exception:
            log.exception("Message %s can't be drawn", message.id)
            receipt = self._pass_over(outgoing)
        return outgoing, receipt

    async def _claim(self, outgoing: OutgoingCall) -> OutgoingCall:
        """Mark a nudge as sent. It is drawn again if a move changes it while that is stored."""
        await self.commits.write(partial(receipts.sending_once, outgoing=outgoing))
        uow = self._read()
        message = receipts.current(uow, outgoing)
        if message and message.version == outgoing.message.version:
            return outgoing
        return delivery.draw(uow, message) if message else OutgoingCall(outgoing.message, "skip")

    async def _post(self, outgoing: OutgoingCall) -> sending.Receipt:
        if outgoing.call in NO_CALL:
            return partial(NO_CALL[outgoing.call], outgoing=outgoing)
        await asyncio.sleep(0)  # so that a crowd of chats all draw, then all send: it is faster
        began = self.commits.steady()
        try:
            receipt, accepted = await sending.send(self.outbox.api, outgoing)
        except RetryAfter as flood:
            self.pace.flooded(self.commits.steady(), retry_after(flood))
            return partial(receipts.try_again, outgoing=outgoing)
        except TelegramError as error:
            return self._failed(outgoing, error)
        if self.paced:
            self.pace.spend(self.commits.steady() if outgoing.is_file else began, outgoing)
        if accepted and outgoing.call == "send":
            self._blame_refused(outgoing.message.topic)
        return receipt

    def _failed(self, outgoing: OutgoingCall, error: TelegramError) -> sending.Receipt:
        log.warning("A call for chat %s failed: %s", self.chat, error.message)
        if outgoing.is_once and isinstance(error, MaybeSent | TimedOut):
            return _no_receipt
        tries, refused = outgoing.message.tries, isinstance(error, BadRequest)
        new_text = outgoing.call == "send" and not outgoing.attached
        if tries < (SUSPECT_TEXT_AFTER if new_text and not refused else SUSPECT_AFTER):
            self.pace.retry_at = self.commits.steady() + back_off(tries)
            return partial(receipts.try_again, outgoing=outgoing, failed=True)
        if refused and outgoing.is_file:  # no other message follows it, to show whose the fault is
            return sending.bad_content(outgoing, error.message)
        if refused:
            self._refused.append(outgoing)
        return self._pass_over(outgoing)

    def _pass_over(self, outgoing: OutgoingCall) -> sending.Receipt:
        self._passed.add(outgoing.message.id)
        wait = min(10 * (outgoing.message.tries + 1), 60 * MINUTE)
        self._retry_at = self._retry_at or self.commits.now() + wait
        return partial(receipts.try_again, outgoing=outgoing, at=self._retry_at, failed=True)

    def _blame_refused(self, topic: int) -> None:
        """We can post there, so what was refused just before is at fault in its content."""
        for outgoing in [each for each in self._refused if each.message.topic == topic]:
            self._refused.remove(outgoing)
            self._passed.remove(outgoing.message.id)
            self.commits.write(sending.bad_content(outgoing, "though it takes others"))


class FileSender(ChatSender):
    """Writes and sends the files that a chat's own sender has set aside, one at a time."""

    def _owed(self, uow: UnitOfWork, hog: int | None) -> list[Message]:
        ids = self.outbox.files[self.chat] - self._passed - self.outbox.damaged
        return delivery.still_owed(uow, self.chat, ids)
