"""The real bot and the local server in one process, on a clock that can be moved."""

import asyncio
import time
from pathlib import Path

from core.dice import Dice
from tgbot.clock import Clock
from tgbot.practice.server import Server
from tgbot.service import Service
from tgbot.settings import Settings

PATIENCE = 30  # real seconds, after which a bot that won't come to rest is an error


class StageClock(Clock):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage

    def now(self) -> float:
        return self.stage.now() + self.stage.clock_error

    def steady(self) -> float:
        return super().steady() + self.stage.offset


class Stage:
    service: Service

    def __init__(
        self,
        db_path: Path,
        dice: Dice | None = None,
        start: float | None = None,
        rate_limit: bool = False,
    ) -> None:
        self.db_path, self.dice, self.rate_limit = db_path, dice or Dice(), rate_limit
        self.offset = 0.0 if start is None else start - time.time()
        self.clock_error = 0.0  # of the bot's wall clock, while `offset` is time really passing
        self.allowed_chats: frozenset[int] = frozenset()  # from the bot's next start
        self.server = Server(now=self.now)
        self._bot: asyncio.Task[None] | None = None

    def now(self) -> float:
        return time.time() + self.offset

    async def open(self) -> None:
        await self.server.start()
        await self.start_bot()

    async def close(self) -> None:
        try:
            await self.stop_bot()
        finally:
            await self.server.stop()

    async def start_bot(self) -> None:
        """Start a new bot on the same database, and let it catch up."""
        server = self.server
        settings = Settings(
            token=server.token,
            db=self.db_path,
            api_url=server.url,
            rate_limit=self.rate_limit,
            allowed_chats=self.allowed_chats,
        )
        self.service = Service(settings, dice=self.dice, clock=StageClock(self))
        self._bot = asyncio.create_task(self.service.run())
        await self.settle()

    async def stop_bot(self) -> None:
        bot, self._bot = self._bot, None
        if bot:
            self.service.stop()
            await bot
            # Or its last poll, not yet seen to be dead, would pass for the next bot's.
            self.server.updates.end_poll()

    async def settle(self) -> None:
        """Wait until the bot has done all there is to do by now. Its crash is raised here."""
        if not (bot := self._bot):
            return
        rest = asyncio.create_task(self._rest())
        try:
            await asyncio.wait([bot, rest], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            if bot.done():
                self._bot = None
                bot.result()
            elif rest.done():
                rest.result()
            else:
                raise TimeoutError(
                    f"The bot is still busy after {PATIENCE} s, with {self.server.pending} "
                    f"updates waiting. Its last calls: {self.server.calls[-3:]}"
                )
        finally:
            rest.cancel()

    async def skip(self, seconds: float) -> None:
        """Move time on, stopping at each moment when the bot has something due."""
        await self.settle()
        left, done = seconds, None
        while self._bot and (due := self.service.next_due()) not in (None, done):
            assert due is not None
            # A hair past it, so that rounding can't leave the bot just short.
            step = max(due - self.service.now() + 0.001, 0)
            if step > left:
                break
            self.offset += step
            left, done = left - step, due
            await self.settle()
        self.offset += left
        await self.settle()

    async def _rest(self) -> None:
        while True:
            while not self._listening():
                await self.server.changed()
            await self.service.settle()
            # The bot's own work can make updates, as a pin does.
            if self._listening():
                return

    def _listening(self) -> bool:
        return self.server.down or (self.server.polling and not self.server.pending)
