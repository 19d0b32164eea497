"""Whom ephemeral messages reach. Telegram doesn't promise them, so this learns from what happens.

It is all forgotten at a restart, which costs one more try.
"""

from collections import OrderedDict
from dataclasses import dataclass, field
from math import inf

from core.timing.durations import HOUR, MINUTE

AT_ONCE = (2, 30)  # seconds after a message, in which asking again means that it wasn't seen
LATELY = 5 * MINUTE  # in which the same command may be sent for want of an answer
UNSEEN_REST = HOUR
REFUSED_REST = 10 * MINUTE
MOST_KEPT = 10_000


@dataclass
class _Member:
    asked: str = ""  # their last command or tap
    asked_at: float = 0  # for the first time
    answered_at: float = inf  # by an ephemeral message
    answers: list[int] = field(default_factory=list)  # the ids of their rows
    resting_until: float = 0


class Ephemerals:
    def __init__(self) -> None:
        self.ignored = False  # the server is too old for them, and posts them to everyone
        self._members: OrderedDict[tuple[int, int], _Member] = OrderedDict()

    def _member(self, chat: int, user: int) -> _Member:
        member = self._members.setdefault((chat, user), _Member())
        self._members.move_to_end((chat, user))
        if len(self._members) > MOST_KEPT:
            self._members.popitem(last=False)
        return member

    def reach(self, chat: int, user: int, now: float) -> bool:
        return not self.ignored and self._member(chat, user).resting_until <= now

    def note_ask(self, chat: int, user: int, what: str, now: float) -> list[int]:
        """If they are asking again at once, returns the messages that they can't have seen."""
        member = self._member(chat, user)
        if what != member.asked:
            member.asked, member.asked_at = what, now
            member.answered_at, member.answers = inf, []
        elif AT_ONCE[0] <= now - member.answered_at <= AT_ONCE[1]:
            member.resting_until = now + UNSEEN_REST
            return member.answers
        return []

    def first_asked(self, chat: int, user: int, what: str, now: float) -> float | None:
        """When they sent this same command, if they may have missed its answer."""
        member = self._members.get((chat, user))
        if member and member.asked == what and AT_ONCE[0] <= now - member.answered_at <= LATELY:
            return member.asked_at
        return None

    def note_sent(self, chat: int, user: int, row: int, now: float) -> None:
        member = self._member(chat, user)
        member.answered_at, member.answers = now, [*member.answers[-3:], row]

    def note_seen(self, chat: int, user: int) -> None:
        """They have tapped or answered one."""
        self._members.pop((chat, user), None)

    def note_refused(self, chat: int, user: int, now: float) -> None:
        self._member(chat, user).resting_until = now + REFUSED_REST
