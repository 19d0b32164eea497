"""How clocks move, by hand, by rolls and by time."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from core.effects import Change, Tick
from core.refusal import Refusal
from core.store.models import Clock
from core.typed import same

if TYPE_CHECKING:
    from core.engine.table import Table

SMALLEST, LARGEST = 2, 24
MOST_CLOCKS = 60


def shown(clock: Clock) -> int:
    return clock.size - clock.filled if clock.down else clock.filled


def count(clock: Clock) -> str:
    return f"{shown(clock)}/{clock.size}"


class Clocks:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.moved: set[int] = set()  # in this turn, so their cards are stale
        self.filled: dict[int, int] = {}  # in this turn, and how many times

    @cached_property
    def all(self) -> dict[int, Clock]:
        found = self.table.uow.session.find(Clock, game=self.table.game.id)
        return {clock.number: clock for clock in found}

    @property
    def visible(self) -> list[Clock]:
        secrets = self.table.uow.private and self.table.actor.is_gm
        return [clock for clock in self.all.values() if secrets or not clock.secret]

    def names(self) -> dict[int, str]:
        return {clock.number: clock.name for clock in self.visible}

    def name(self, number: int) -> str:
        return self.names().get(
            number, "a hidden clock" if number in self.all else "a removed clock"
        )

    def find(self, words: str) -> int | None:
        """The GM may name a secret clock. To anyone else there is no such thing."""
        clocks = self.all.values() if self.table.actor.is_gm else self.visible
        numbers = {clock.name: clock.number for clock in clocks}
        return numbers.get(same(words, numbers) or "")

    def start(self, name: str, size: int) -> int:
        table = self.table
        if len(self.all) >= MOST_CLOCKS:
            raise Refusal(f"A game holds {MOST_CLOCKS} clocks. Remove one through /clocks first.")
        number = table.next_number()
        self.all[number] = table.uow.session.add(
            Clock, game=table.game.id, number=number, name=name, size=size, topic=table.topic
        )
        self.moved.add(number)
        return number

    def remove(self, clock: Clock) -> None:
        self.table.timers.clear("tick", clock.number)
        self.table.uow.session.drop(self.all.pop(clock.number))
        self.moved.add(clock.number)

    def tick(self, number: int, by: int) -> None:
        if clock := self.all.get(number):
            laps, was_full = clock.laps, clock.filled == clock.size
            self._move(
                clock,
                max(-clock.filled, by if clock.repeats else min(by, clock.size - clock.filled)),
            )
            if times := clock.laps - laps or (clock.filled == clock.size and not was_full):
                self.filled[number] = self.filled.get(number, 0) + times

    def obstacle(self, tick: Tick) -> str:
        clock = self.all.get(tick.clock)
        if clock is None:
            return ""
        if clock.laps != tick.laps:
            return f"{self.name(tick.clock)} has come round since"
        back = clock.filled - tick.by + (clock.laps * clock.size if clock.repeats else 0)
        fits = back >= 0 and (clock.repeats or back <= clock.size)
        return "" if fits else f"{self.name(tick.clock)} has been set by hand since"

    def untick(self, tick: Tick) -> None:
        if clock := self.all.get(tick.clock):
            self._move(clock, -tick.by)

    def _move(self, clock: Clock, by: int) -> None:
        if not by:
            return
        clock.filled += by
        if clock.repeats:
            laps, clock.filled = divmod(clock.filled, clock.size)
            clock.laps += laps
        said = f"{clock.name} {-by if clock.down else by:+}, now {count(clock)}"
        change = Change(Tick(clock.number, by, clock.laps), said, clock.secret)
        self.table.journal.changes.append(change)
        self.moved.add(clock.number)

    def wind(self, clock: Clock) -> None:
        """Keep its timer in step with its schedule. A paused one keeps the time it had left."""
        table = self.table
        if clock.schedule is None or clock.filled == clock.size:
            table.timers.clear("tick", clock.number)
            return
        due = table.timers.due("tick", clock.number)
        due = due or clock.schedule.first(table.uow.now, table.settings.zone)
        table.timers.set("tick", clock.number, due, held=clock.paused)


def say_clock(clock: Clock, segments: bool = True) -> str:
    dots = "●" * shown(clock) + "○" * (clock.size - shown(clock))
    notes = [
        clock.schedule.say() if clock.schedule and clock.filled < clock.size else "",
        "counts down" * clock.down,
        "repeats" * clock.repeats,
        "paused" * clock.paused,
        "secret" * clock.secret,
    ]
    face = f"⏱ {clock.name} {count(clock)} {dots * (segments and clock.size <= 12)}".rstrip()
    return " · ".join([face, *filter(None, notes)])
