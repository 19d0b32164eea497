"""The two times that the bot goes by."""

import time


class Clock:
    def __init__(self) -> None:
        self._origin = time.time() - time.monotonic()

    def now(self) -> float:
        """The wall clock, for whatever is stored or shown. It can be set back or forward."""
        return time.time()

    def steady(self) -> float:
        """For budgets and waits. It starts level with the wall clock, and never steps."""
        return self._origin + time.monotonic()

    def drift(self) -> float:
        """How far the wall clock is ahead of the steady one."""
        return round(self.now() - self.steady(), 3)
