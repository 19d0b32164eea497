"""How clocks move, by hand, by rolls and by time."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import inf

from core.effects import Change, Tick
from core.engine.foes import say_wound
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Clock, Entry, Foe
from core.typed import same
lazy from core.engine.table import Table

SMALLEST, LARGEST = 2, 24
MOST_CLOCKS = 60


def shown(clock: Clock) -> int:
    return clock.size - clock.filled if clock.down else clock.filled


def count(clock: Clock) -> str:
    return f"{shown(clock)}/{clock.size}"


def is_full(clock: Clock) -> bool:
    return clock.filled == clock.size


class Clocks:
    """Every clock of one game, by number. A roll is aimed at a foe through the same lookups."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.moved: set[int] = set()  # by this update, so their cards are stale
        self.filled: Counter[int] = Counter()  # by this update, and how many times

    @cached_property
    def all(self) -> dict[int, Clock]:
        found = self.table.uow.session.find(Clock, game=self.table.game.id)
        return {clock.number: clock for clock in found}

    @property
    def visible(self) -> list[Clock]:
        secrets = self.table.journal.shows_secrets
        return [clock for clock in self.all.values() if secrets or not clock.secret]

    def names(self) -> dict[int, str]:
        standing = [foe for foe in self.table.foes.all.values() if foe.health]
        targets: list[Foe | Clock] = [*standing, *self.visible]
        return {each.number: each.name for each in targets}

    def name(self, number: int) -> str:
        if clock := self.all.get(number):
            return clock.name if clock in self.visible else _("a hidden clock")
        foe = self.table.foes.get(number)
        return foe.name if foe else _("a removed clock")

    def find(self, words: str) -> int | None:
        clock = self.called(words)
        return clock.number if clock else self.table.foes.find(words)

    def called(self, words: str) -> Clock | None:
        """The GM may name a secret clock. To anyone else there is no such thing."""
        clocks = self.all.values() if self.table.actor.is_gm else self.visible
        named = {clock.name: clock for clock in clocks}
        return named.get(same(words, named) or "")

    def start(self, name: str, size: int) -> int:
        table = self.table
        if len(self.all) >= MOST_CLOCKS:
            raise Refusal(
                _("A game holds {most} clocks. Remove one through /clocks first.", most=MOST_CLOCKS)
            )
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

    def resize(self, clock: Clock, size: int) -> None:
        """A clock that is cut down to its count has filled."""
        was_full, clock.size = is_full(clock), size
        if clock.filled >= size:
            clock.filled, clock.laps = 0 if clock.repeats else size, clock.laps + clock.repeats
            self.filled[clock.number] += not was_full

    def tick(self, number: int, by: int) -> None:
        if (clock := self.all.get(number)) and by:
            laps, was_full = clock.laps, is_full(clock)
            landed = max(-clock.filled, by if clock.repeats else min(by, clock.size - clock.filled))
            self._move(clock, landed, by - landed)
            self.filled[number] += clock.laps - laps or (is_full(clock) and not was_full)
        elif by and (foe := self.table.foes.all.get(number)):
            landed = max(-foe.filled, min(by, foe.health))
            self._move(foe, landed, by - landed)

    def untick(self, entry: Entry, number: int) -> None:
        """Put a clock where it would be without an entry, by landing the later ticks again."""
        clock = self.all.get(number) or self.table.foes.get(number)
        if clock is None:
            return
        lap, repeats = (clock.laps, clock.repeats) if isinstance(clock, Clock) else (0, False)
        ticks, name = list(_ticks([entry], number)), self.name(number)
        if lap != ticks[-1][2].laps:
            raise Refusal(_("That can't be undone: {clock} has come round since.", clock=name))
        later = list(_ticks(self.table.journal.after(entry, f'"clock":{number},'), number))
        was = clock.filled - sum(tick.by for _entry, _change, tick in later)
        lowest, top = (-lap * clock.size, inf) if repeats else (0, clock.size)
        now = max(lowest, was - sum(tick.by for _entry, _change, tick in ticks))
        for cause, change, tick in later:
            was, wanted = was + tick.by, tick.by + change.excess
            # It stopped at the size of its day.
            landed = int(max(lowest, min(now + wanted, was if change.excess > 0 else top))) - now
            if cause.kind == "change" and abs(landed) < abs(tick.by):
                raise Refusal(
                    _("That can't be undone: {clock} has been set by hand since.", clock=name)
                )
            now += landed
            laps = lap + now // clock.size * repeats
            change.effect, change.excess = Tick(number, landed, laps), wanted - landed
        self._move(clock, int(max(lowest, min(now, top))) - clock.filled)

    def _move(self, clock: Clock | Foe, by: int, excess: int = 0) -> None:
        clock.filled += by
        if isinstance(clock, Foe):
            wound = Change(Tick(clock.number, by), say_wound(clock, by), excess=excess)
            self.table.journal.changes.append(wound)
            self.table.cards_stale = True
            return
        if clock.repeats:
            laps, clock.filled = divmod(clock.filled, clock.size)
            clock.laps += laps
        tick = Tick(clock.number, by, clock.laps)
        self.table.journal.changes.append(Change(tick, say_tick(clock, by), clock.secret, excess))
        self.moved.add(clock.number)

    def wind(self, clock: Clock) -> None:
        """Keep its timer in step with its schedule. A paused one keeps the time it had left."""
        table = self.table
        if clock.schedule is None or is_full(clock):
            table.timers.clear("tick", clock.number)
            return
        due = table.timers.due("tick", clock.number)
        due = due or clock.schedule.first(table.uow.now, table.settings.zone)
        table.timers.set("tick", clock.number, due, held=clock.paused)


def _ticks(entries: list[Entry], clock: int) -> Iterator[tuple[Entry, Change, Tick]]:
    """An undo's own ticks are left out, since the ticks that it replayed were rewritten."""
    for entry in entries:
        for change in entry.changes if entry.kind != "undo" else []:
            if isinstance(change.effect, Tick) and change.effect.clock == clock:
                yield entry, change, change.effect


def say_tick(clock: Clock, by: int) -> str:
    if not by:
        return _("{clock} stays at {count}", clock=clock.name, count=count(clock))
    step = -by if clock.down else by
    return _("{clock} {by:+}, now {count}", clock=clock.name, by=step, count=count(clock))


def clock_notes(clock: Clock) -> list[str]:
    notes = [
        clock.schedule.say() if clock.schedule and not is_full(clock) else "",
        _("counts down") * clock.down,
        _("repeats") * clock.repeats,
        _("paused") * clock.paused,
        _("secret") * clock.secret,
    ]
    return list(filter(None, notes))


def say_clock(clock: Clock) -> str:
    dots = "●" * shown(clock) + "○" * (clock.size - shown(clock))
    face = f"⏱ {clock.name} {count(clock)} {dots * (clock.size <= 12)}".rstrip()
    return " · ".join([face, *clock_notes(clock)])
