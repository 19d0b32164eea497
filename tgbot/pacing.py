"""Staying inside Telegram's flood limits, keeping people inside ours, and sharing the loop."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager

from telegram.constants import FloodLimit

from core.app.delivery import Message, OutgoingCall, is_removal, is_urgent, sends_nothing
from core.app.features import REGISTRY
from core.app.messages import is_for_us
from core.engine.events import Event, Said, Tapped
from tgbot.tasks import Tasks, breathe

COMMANDS_A_MINUTE = 30
TAPS_A_MINUTE = 120
MINUTE = 61  # seconds, with a margin
PER_GROUP = int(FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP)
RESERVE = 2  # of those calls, kept for what is urgent
FOR_OTHERS = 2  # more, kept from whoever is hogging the group
WARY = 3600  # seconds after a 429 in which ephemeral messages count against their group
SLICE = 0.01  # seconds of drawing between chances for a tap


class Budget:
    """So many calls in any so many seconds."""

    def __init__(self, calls: int, seconds: float) -> None:
        self.seconds = seconds
        self.spent: deque[float] = deque(maxlen=calls)

    def free_at(self) -> float:
        return self.spent[0] + self.seconds if len(self.spent) == self.spent.maxlen else 0

    def spread_at(self) -> float:
        """As `free_at`, but with the calls that are left spaced out until the next come free."""
        last = self.spent[-1] if self.spent else 0
        running = [at for at in self.spent if at + self.seconds > last]
        left = (self.spent.maxlen or 0) - len(running)
        return last + (running[0] + self.seconds - last) / (left + 1) if running else 0

    def spend(self, now: float) -> None:
        self.spent.append(now)


def _one_a_second() -> Budget:
    return Budget(3, 3.1)


class ChatPace:
    """One chat's budgets, by the steady clock, with a margin for a call's time on the way."""

    def __init__(self, chat: int) -> None:
        self.in_group = chat < 0
        self.budgets = [_one_a_second(), *[Budget(PER_GROUP - RESERVE, MINUTE)] * self.in_group]
        self.reserve = Budget(RESERVE, MINUTE)
        self.hogs_share = Budget(PER_GROUP - RESERVE - FOR_OTHERS, MINUTE)
        self.causes: deque[tuple[float, int]] = deque(maxlen=PER_GROUP)
        self.personal: defaultdict[int, Budget] = defaultdict(_one_a_second)
        self.wary_until = 0.0
        self.closed_until = 0.0  # as Telegram asks
        self.retry_at = 0.0  # after a failure

    def turns(self, owed: list[Message], hog: int | None, now: float) -> list[float]:
        """When each one's call may be made. Only what everyone sees waits for the group."""
        return [self._free_at(message, hog, now) for message in owed]

    def _own_budget(self, message: Message, now: float) -> Budget | None:
        apart = message.only_for and now >= self.wary_until
        return self.personal[message.only_for] if apart else None

    def _free_at(self, message: Message, hog: int | None, now: float) -> float:
        if not is_urgent(message):
            if sends_nothing(message):
                return max(self.closed_until, self.retry_at)
            if own := self._own_budget(message, now):
                return max(self.closed_until, self.retry_at, own.free_at())
            share = self.hogs_share.spread_at() if message.cause == hog else 0
            return max(self.closed_until, self.retry_at, self._room_at(), share)
        room = 0 if is_removal(message) else min(self._room_at(), self.reserve.free_at())
        return max(self.closed_until, self.retry_at if message.tries else 0, room)

    def _room_at(self) -> float:
        return max(budget.free_at() for budget in self.budgets)

    def flooded(self, now: float, seconds: float) -> None:
        self.closed_until = now + seconds
        if self.personal:
            self.wary_until = now + WARY

    def spend(self, now: float, outgoing: OutgoingCall) -> None:
        message = outgoing.message
        if outgoing.call in ("delete", "react"):
            return  # it sends nothing, and no more of them come than there are messages
        if own := self._own_budget(message, now):
            own.spend(now)
            return
        self.causes.append((now, message.cause))
        reserved = is_urgent(message) and self._room_at() > now
        for budget in [self.reserve] if reserved else [*self.budgets, self.hogs_share]:
            budget.spend(now)

    def hog(self, now: float) -> int | None:
        """Whoever has used half of a group's minute."""
        recent = Counter(cause for at, cause in self.causes if cause and at > now - MINUTE)
        hogs = (who for who, calls in recent.items() if calls >= PER_GROUP // 2)
        return next(hogs, None) if self.in_group else None

    def is_fresh(self, now: float) -> bool:
        """Whether it has nothing left to remember."""
        rested = (own.spent[-1] + own.seconds for own in self.personal.values() if own.spent)
        waiting = max(self.closed_until, self.retry_at, self.wary_until, *rested) > now
        return not waiting and all(at < now - MINUTE for at, _cause in self.causes)


class DrawingGate:
    """Lets chats draw freely until a slice of time is spent, then in turn, with pauses for taps.

    The latest to come goes first, so that a tap's own card doesn't wait for a crowd of others.
    """

    def __init__(self, tasks: Tasks) -> None:
        self.tasks = tasks
        self._spent = 0.0
        self._waiting: list[asyncio.Event] = []
        self._admitting = False

    @property
    def is_shut(self) -> bool:
        return self._spent >= SLICE

    @contextmanager
    def timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self._spent += time.monotonic() - began

    async def enter(self) -> None:
        if self.is_shut:
            self._waiting.append(turn := asyncio.Event())
            if not self._admitting:
                self._admitting = True
                self.tasks.start(self._admit())
            await turn.wait()

    async def _admit(self) -> None:
        while self._waiting:
            if self.is_shut:
                await breathe()
                self._spent = 0
            self._waiting.pop().set()
            await asyncio.sleep(0)  # in which it draws
        self._admitting = False


class PersonalLimits:
    """Counts by the minute. A command counts in the minute it was sent, so a backlog passes."""

    def __init__(self) -> None:
        self._places: defaultdict[tuple[int, bool, int], dict[int, int]] = defaultdict(dict)
        self._minute = 0

    def excess(self, update: int, event: Event, now: float) -> int:
        """How far over their limit this puts its sender. An update counts once, however retried."""
        if now // 60 != self._minute:
            self._minute = int(now // 60)
            self._places.clear()
        if isinstance(event, Tapped):
            key, limit = (event.sender.id, True, self._minute), TAPS_A_MINUTE
        elif isinstance(event, Said) and is_for_us(event, REGISTRY.commands):
            who = event.sender.id if event.sender else event.chat
            key, limit = (who, False, int(event.at // 60)), COMMANDS_A_MINUTE
        else:
            return 0
        places = self._places[key]
        return max(places.setdefault(update, len(places) + 1) - limit, 0)
