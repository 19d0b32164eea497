"""Nudging whoever the table waits on: twice, then the GM is asked, then silence."""

from functools import partial
from math import inf
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page
from core.engine import quiet
from core.engine.bulk import Bulk
from core.engine.prompts import Prompt, SharedPrompt, numbered
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.features.waiting import deadlines, pending, stalls
from core.features.waiting.reminders import Reminder
from core.sheets import GM
from core.store.models import Message, Person, Timer
from core.store.session import recall
from core.timing.durations import DAY, HOUR, say_duration
from core.timing.hours import after_weekdays

NUDGES = 2
MENTIONS_THAT_RING = 5
MOST_LISTED = 5


def after_pace(table: Table, since: float) -> float:
    settings = table.settings
    return (
        since + settings.pace
        if settings.weekends
        else after_weekdays(since, settings.pace, settings.zone)
    )


def expect(table: Table, prompt: int, seat: int) -> None:
    if table.settings.pace:
        table.timers.set("nudge", prompt, after_pace(table, table.uow.now), seat)
    else:
        table.timers.clear("nudge", prompt, seat)


def _start_over(prompt: Prompt[Any], seat: int) -> None:
    for waited_on, wait in prompt.row.waits.items():
        if seat in (waited_on, NOBODY):
            wait.nudges = 0
            expect(prompt.table, prompt.number, waited_on)


START_OVER = Bulk("renudge", _start_over)


def start_over(table: Table, seats: set[int]) -> None:
    """Count their waits from now."""
    for seat in [NOBODY] if seats >= table.seats.everyone else seats:
        START_OVER.start(table, seat)


def fall_due(table: Table, timer: Timer) -> None:
    if isinstance(prompt := numbered(table, timer.subject), SharedPrompt):
        remind(prompt, timer.seat)


def remind(prompt: SharedPrompt[Any], seat: int) -> None:
    """One wait has fallen due. Whatever else that seat will soon be nudged for goes with it."""
    table, now, wait = prompt.table, prompt.uow.now, prompt.row.waits.get(seat)
    if wait is None:
        return
    wakes = quiet.after_waking(table, seat, now, 0)
    if wakes > now:
        table.timers.set("nudge", prompt.number, wakes, seat)
    elif (table.timers.due("deadline", prompt.number) or inf) < now + deadlines.LAST_CALL or (
        table.seats.away(GM) and (seat == GM or wait.nudges >= NUDGES)
    ):
        expect(table, prompt.number, seat)
    elif wait.nudges >= NUDGES:
        if seat != GM:
            stalls.overdue(prompt, seat)
    else:
        ripe = []
        for owed_move in pending.pending_moves(table, {seat}):
            due = (
                now
                if owed_move.prompt is prompt
                else table.timers.due("nudge", owed_move.prompt.number, seat)
            )
            if due and due <= now + table.settings.pace / 2 and owed_move.wait.nudges < NUDGES:
                owed_move.wait.nudges += 1
                expect(table, owed_move.prompt.number, seat)
                ripe.append(owed_move.prompt.number)
        for person in table.seats.people(seat):
            _nudge(prompt, person, ripe, fresh=False)


def ring(prompt: SharedPrompt[Any], seats: list[int]) -> None:
    """A hand-over that the group's message won't ring for is rung privately."""
    if seats and not prompt.table.timers.frozen:
        is_quiet = quiet.is_quiet(prompt.uow, prompt.copies.home)
        for seat in seats if is_quiet else seats[MENTIONS_THAT_RING:]:
            for person in prompt.table.seats.people(seat):
                if person.reachable:
                    _nudge(prompt, person, [prompt.number], fresh=True)


def _nudge(prompt: SharedPrompt[Any], person: Person, about: list[int], fresh: bool) -> None:
    table, uow = prompt.table, prompt.uow
    if person.is_away(uow.now):
        return
    queued = Nudge.queued(table, person)
    nudge = queued or Nudge.send(table, person, Nudged([], uow.now, fresh), prompt.row.topic)
    nudge.state.about += about
    nudge.state.at, nudge.state.fresh = uow.now, nudge.state.fresh and fresh
    nudge.touch()


class Nudged(Struct):
    about: list[int]  # prompts
    at: float
    fresh: bool  # a hand-over, not a reminder


class Nudge(Reminder[Nudged]):
    kind = "nudge"
    delivery_mode = "once"
    State = Nudged

    def card(self, page: Page) -> Card | None:
        table, state, uow = self.table, self.state, self.uow
        owed = pending.pending_moves(table, table.actor.acting_seats)
        still = any(d.prompt.number in state.about and d.wait.since <= state.at for d in owed)
        if not still or table.timers.frozen or uow.me.is_away(uow.now):
            return None
        listed, more = owed[:MOST_LISTED], len(owed) - MOST_LISTED
        lines = [
            [
                "🔔 ",
                self.greeting(),
                ": your move" if state.fresh else ": the table is waiting on you",
            ],
            *(owed_move.line() for owed_move in listed),
            f"…and {more} more: /todo" if more > 0 else "",
            self._outage(owed[0].wait.since),
        ]
        long = 2 * (table.settings.pace or DAY)
        snoozes = [
            Choice(label, f"snooze.{seconds:.0f}", partial(self.snooze, seconds), CLOSE)
            for label, seconds in (
                (f"Snooze {say_duration(long)}", long),
                ("Again in 3 hours", 3 * HOUR),
            )
        ]
        return Card(lines, [*pending.rows(listed), snoozes])

    def _outage(self, since: float) -> str:
        _, back = recall("outage") or (0, 0)
        recent = since < back and self.state.at - back < self.table.settings.pace
        return "I was offline for a while. If you tapped meanwhile, please tap again." * recent

    def snooze(self, seconds: float) -> str:
        table = self.table
        for owed_move in pending.pending_moves(table, table.actor.acting_seats):
            owed_move.wait.nudges = min(owed_move.wait.nudges, NUDGES - 1)
            table.timers.set(
                "nudge", owed_move.prompt.number, self.uow.now + seconds, owed_move.seat
            )
        return f"I'll remind you in {say_duration(seconds)}."

    def undeliverable(self, copy: Message) -> None:
        if self.state.fresh:
            self.erase()  # the group has the card already
        else:
            super().undeliverable(copy)
