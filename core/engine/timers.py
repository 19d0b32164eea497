"""A game's due times. Most stand still while it is paused, or the bot is out of its chat."""

from typing import Literal, get_args

from peewee import SQL

from core.store.models import Timer
lazy from core.engine.table import Table

# Not `type` statements, whose values get_args would leave unread.
BulkStep = Literal["refresh", "excuse", "renudge", "close", "narrate", "supersede"]  # see bulk.py
RealTime = Literal["back", "unbench", "resume", BulkStep]  # these never stand still
StoryTime = Literal["deadline", "post", "tick"]  # these also stand still under an X
What = Literal["nudge", "snooze", "timeout", "idle", StoryTime, RealTime]

_REAL_TIME, _STORY_TIME = get_args(RealTime), get_args(StoryTime)


class Timers:
    """Each is read only when it is needed, since a large table has thousands."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.uow = table.uow
        self._known: dict[tuple[str, int, int], Timer | None] = {}

    @property
    def frozen(self) -> bool:
        return self.table.game.status != "playing" or self.table.game.cut_off

    def stands_still(self, what: str) -> bool:
        if what in _REAL_TIME:
            return False
        return self.frozen or (what in _STORY_TIME and bool(self.table.game.halts))

    def due(self, what: What, subject: int, seat: int = 0) -> float | None:
        """For a frozen timer, when it would be due if it started again now."""
        timer = self._find(what, subject, seat)
        return self._due(timer) if timer else None

    def set(self, what: What, subject: int, due: float, seat: int = 0, held: bool = False) -> None:
        timer = self._find(what, subject, seat) or self.uow.session.add(
            Timer, game=self.table.game.id, what=what, subject=subject, seat=seat, due=due
        )
        self._known[what, subject, seat] = timer
        self._run(timer, due, held)

    def clear(self, what: str, subject: int, seat: int = 0) -> None:
        if timer := self._find(what, subject, seat):
            self.drop(timer)

    def drop(self, timer: Timer) -> None:
        self.uow.session.drop(timer)
        self._known[timer.what, timer.subject, timer.seat] = None

    def follow_game(self) -> None:
        """Freeze or thaw them all, after the game's status or its X has changed."""
        table, now = self.table, self.uow.now
        held = [clock.number for clock in table.clocks.all.values() if clock.paused]
        for timer in filter(None, self._known.values()):
            self._run(timer, self._due(timer), timer.what == "tick" and timer.subject in held)
        self.uow.session.save()
        still = Timer.what.in_([what for what in get_args(What) if self.stands_still(what)])
        still |= (Timer.what == "tick") & Timer.subject.in_(held)
        ours = Timer.game == table.game.id
        # The unary + keeps SQLite off the index of every game's due times.
        running = SQL('+"due" IS NOT NULL')
        Timer.update(left=Timer.due - now, due=None).where(ours, still, running).execute()
        Timer.update(due=Timer.left + now, left=None).where(ours, ~still, ~running).execute()
        table.board_stale = table.cards_stale = True

    def _find(self, what: str, subject: int, seat: int) -> Timer | None:
        key = what, subject, seat
        if key not in self._known:
            self._known[key] = self.uow.session.one(
                Timer, game=self.table.game.id, what=what, subject=subject, seat=seat
            )
        return self._known[key]

    def _due(self, timer: Timer) -> float:
        return self.uow.now + (timer.left or 0) if timer.due is None else timer.due

    def _run(self, timer: Timer, due: float, held: bool) -> None:
        frozen = held or self.stands_still(timer.what)
        timer.due, timer.left = (None, due - self.uow.now) if frozen else (due, None)
        timer.tries = 0
