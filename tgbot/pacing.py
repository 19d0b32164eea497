"""Staying inside Telegram's flood limits, and keeping people inside ours."""

from collections import Counter, defaultdict, deque

from core.app.features import REGISTRY
from core.app.messages import is_for_us
from core.engine.events import Event, Said, Tapped

COMMANDS_A_MINUTE = 30
TAPS_A_MINUTE = 120
MINUTE = 61  # seconds, with a margin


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
        self.budgets = [Budget(3, 3.1), *([Budget(20, MINUTE)] if chat < 0 else [])]
        self.hogs_share = Budget(16, MINUTE)  # the rest is kept for the others
        self.causes: deque[tuple[float, int]] = deque(maxlen=20)
        self.closed_until = 0.0  # after a failure, or as Telegram asks
        self.in_group = chat < 0

    def free_at(self, hogging: bool) -> float:
        budgets = [*self.budgets, self.hogs_share] if hogging else self.budgets
        return max(self.closed_until, *(budget.free_at() for budget in budgets))

    def spend(self, now: float, cause: int) -> None:
        self.causes.append((now, cause))
        for budget in (*self.budgets, self.hogs_share):
            budget.spend(now)

    def hog(self, now: float) -> int | None:
        """Whoever has used half of a group's minute."""
        recent = Counter(cause for at, cause in self.causes if cause and at > now - MINUTE)
        return next((who for who, calls in recent.items() if calls >= 10 and self.in_group), None)

    def is_fresh(self, now: float) -> bool:
        """As good as a new one."""
        return self.closed_until <= now and all(at < now - MINUTE for at, _ in self.causes)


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
