"""Staying inside Telegram's flood limits, and keeping people inside ours."""

from collections import Counter, deque

from core.table.events import Event, Said, Tapped

COMMANDS_A_MINUTE = 30
TAPS_A_MINUTE = 120


class Budget:
    """So many calls in any so many seconds."""

    def __init__(self, calls: int, seconds: float) -> None:
        self.seconds = seconds
        self.spent: deque[float] = deque(maxlen=calls)

    def free_at(self) -> float:
        return self.spent[0] + self.seconds if len(self.spent) == self.spent.maxlen else 0

    def spend(self, now: float) -> None:
        self.spent.append(now)


class ChatPace:
    """One chat's budgets, with a margin for the time that a call takes to arrive."""

    def __init__(self, chat: int) -> None:
        self.budgets = [Budget(3, 3.1), *([Budget(20, 61)] if chat < 0 else [])]
        self.causes: deque[int] = deque(maxlen=20)
        self.used_at = 0.0

    def free_at(self) -> float:
        return max(budget.free_at() for budget in self.budgets)

    def spend(self, now: float, cause: int) -> None:
        self.causes.append(cause)
        self.used_at = now
        for budget in self.budgets:
            budget.spend(now)

    def hog(self) -> int | None:
        """Whoever has caused half of the latest calls."""
        for cause, calls in Counter(filter(None, self.causes)).most_common(1):
            return cause if calls >= 10 else None
        return None


class PersonalLimits:
    """Counts by the minute. A command counts in the minute it was sent, so a backlog passes."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, bool, int]] = Counter()
        self._minute = 0

    def excess(self, event: Event, now: float) -> int:
        """How far over their limit this puts its sender."""
        if now // 60 != self._minute:
            self._minute, self._counts = int(now // 60), Counter()
        if isinstance(event, Tapped):
            key, limit = (event.sender.id, True, self._minute), TAPS_A_MINUTE
        elif isinstance(event, Said) and event.command:
            who = event.sender.id if event.sender else event.chat
            key, limit = (who, False, int(event.at // 60)), COMMANDS_A_MINUTE
        else:
            return 0
        self._counts[key] += 1
        return max(self._counts[key] - limit, 0)
