"""A game's due times. They stand still while it is paused, or the bot is out of its chat."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from core.store.models import Timer

if TYPE_CHECKING:
    from core.engine.table import Table

What: TypeAlias = Literal["nudge", "deadline", "timeout", "post", "tick", "back", "idle"]


class Timers:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.uow = table.uow

    @cached_property
    def _all(self) -> dict[tuple[str, int, int], Timer]:
        found = self.uow.session.find(Timer, game=self.table.game.id)
        return {(timer.what, timer.subject, timer.seat): timer for timer in found}

    @property
    def frozen(self) -> bool:
        return self.table.game.status != "playing" or self.table.game.cut_off

    def stands_still(self, what: str) -> bool:
        """Under an X nothing is added to the story, but the GM is still nudged."""
        return self.frozen or (what in ("tick", "post") and bool(self.table.game.halts))

    def due(self, what: What, subject: int, seat: int = 0) -> float | None:
        """For a frozen timer, when it would be due if it started again now."""
        timer = self._all.get((what, subject, seat))
        if timer is None:
            return None
        return timer.due if timer.left is None else self.uow.now + timer.left

    def set(self, what: What, subject: int, due: float, seat: int = 0, held: bool = False) -> None:
        key = what, subject, seat
        if key not in self._all:
            self._all[key] = self.uow.session.add(
                Timer, game=self.table.game.id, what=what, subject=subject, seat=seat
            )
        self._run(self._all[key], due, held)

    def _run(self, timer: Timer, due: float, held: bool) -> None:
        frozen = held or self.stands_still(timer.what)
        timer.due, timer.left = (None, due - self.uow.now) if frozen else (due, None)
        timer.tries = 0

    def clear(self, what: str, subject: int, seat: int = 0) -> None:
        if timer := self._all.pop((what, subject, seat), None):
            self.uow.session.drop(timer)

    def follow_game(self) -> None:
        """Freeze or thaw them all, after the game's status or its X has changed."""
        held = {clock.number for clock in self.table.clocks.all.values() if clock.paused}
        for timer in self._all.values():
            due = self.uow.now + (timer.left or 0) if timer.due is None else timer.due
            self._run(timer, due, timer.what == "tick" and timer.subject in held)
        self.table.board_stale = self.table.cards_stale = True
