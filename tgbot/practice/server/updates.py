"""The queue that getUpdates reads: offsets, expiry and the one long poll."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from tgbot.practice.server.wire import ApiError, Json, conflict

KEPT, TAP_KEPT = 24 * 3600, 150
MAX_BATCH, MAX_WAIT = 100, 50
ONLY_ON_REQUEST = ("chat_member", "message_reaction", "message_reaction_count")


@dataclass(slots=True)
class Update:
    id: int
    body: Json
    expires: float
    fetched: bool = False


class Updates:
    def __init__(self, now: Callable[[], float], announce: Callable[[], None]) -> None:
        self.now, self.announce = now, announce
        self.next_id = 700_000_001
        self.allowed: list[str] = []
        self._queue: deque[Update] = deque()
        self._last: Update | None = None
        self._next_expiry = inf
        self._poll: asyncio.Future[ApiError | None] | None = None

    def __len__(self) -> int:
        self._expire()
        return len(self._queue)

    @property
    def polling(self) -> bool:
        return self._poll is not None and not self._poll.done()

    def push(self, body: Json) -> None:
        kind = next((key for key in body if key != "update_id"), "")
        if kind in self.allowed if self.allowed else kind not in ONLY_ON_REQUEST:
            expires = self.now() + (TAP_KEPT if kind == "callback_query" else KEPT)
            body = {"update_id": self.next_id, **body}
            self.next_id += 1
            self._add(Update(body["update_id"], body, expires))

    def redeliver(self) -> None:
        if self._last is None:
            raise ValueError("There has been no update to deliver again.")
        self._add(replace(self._last, fetched=False))

    def clear(self) -> None:
        self._queue.clear()

    def end_poll(self, error: ApiError | None = None) -> None:
        if self._poll and not self._poll.done():
            self._poll.set_result(error)

    async def fetch(self, offset: int, limit: int, timeout: float) -> list[Json]:
        self.end_poll(
            conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        self._confirm(offset)
        if not len(self) and timeout > 0:
            await self._park(min(timeout, MAX_WAIT))
        batch = list(islice(self._queue, min(max(limit, 1), MAX_BATCH)))
        for update in batch:
            update.fetched = True
        return [update.body for update in batch]

    async def _park(self, seconds: float) -> None:
        poll = self._poll = asyncio.get_running_loop().create_future()
        self.announce()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if error := await poll:
                    raise error

    def _add(self, update: Update) -> None:
        self._queue.append(update)
        self._last = update
        self._next_expiry = min(self._next_expiry, update.expires)
        self.end_poll()
        self.announce()

    def _confirm(self, offset: int) -> None:
        while offset < 0 and len(self._queue) > -offset:
            self._queue.popleft()
        # By place as well as by number, since ids may start again lower.
        count = 0
        for place, update in enumerate(self._queue, 1):
            if not update.fetched:
                break
            if update.id < offset:
                count = place
        for _ in range(count):
            self._queue.popleft()

    def _expire(self) -> None:
        now = self.now()
        if now > self._next_expiry:
            self._queue = deque(update for update in self._queue if update.expires >= now)
            self._next_expiry = min((update.expires for update in self._queue), default=inf)
