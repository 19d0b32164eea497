"""Telegram's sending limits. Edits and pins spend the same budget as new messages."""

from collections import defaultdict, deque
from math import ceil

from tgbot.practice.server.wire import flooded

CHAT_BURST = 5  # then one a second
GROUP_PER_MINUTE = 20
ALL_PER_SECOND = 30


class Flood:
    def __init__(self) -> None:
        self._all: deque[float] = deque(maxlen=ALL_PER_SECOND)
        self._groups: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_PER_MINUTE))
        self._rested: dict[int, float] = {}  # when each chat has its whole burst back

    def spend(self, chat_id: int, now: float) -> None:
        rested = max(self._rested.get(chat_id, now), now) + 1
        windows = [(self._all, 1)] + ([(self._groups[chat_id], 60)] if chat_id < 0 else [])
        free_at = max(
            [rested - CHAT_BURST]
            + [sent[0] + seconds for sent, seconds in windows if len(sent) == sent.maxlen]
        )
        if free_at > now:
            raise flooded(ceil(free_at - now))
        self._rested[chat_id] = rested
        for sent, _ in windows:
            sent.append(now)
