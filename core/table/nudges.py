"""Nudging whoever the table waits on: twice, then the GM is asked, then silence."""

from functools import partial
from math import inf
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page
from core.sheets import GM
from core.store.models import Message, Person
from core.store.rows import recall
from core.table import deadlines, owing, quiet, stalls
from core.table.prompts import Prompt
from core.table.reminders import Reminder
from core.table.table import Table
from core.timing.durations import DAY, HOUR, say_duration
from core.timing.hours import after_weekdays

NUDGES = 2
MENTIONS_THAT_RING = 5
MOST_LISTED = 5


def after_pace(table: Table, since: float) -> float:
    house = table.house
    return since + house.pace if house.weekends else after_weekdays(since, house.pace, house.zone)


def expect(table: Table, prompt: int, seat: int) -> None:
    if table.house.pace:
        table.timers.set("nudge", prompt, after_pace(table, table.turn.now), seat)
    else:
        table.timers.clear("nudge", prompt, seat)


def start_over(table: Table, seats: set[int]) -> None:
    for debt in owing.debts(table, seats):
        debt.wait.nudges = 0
        expect(table, debt.prompt.number, debt.seat)


def remind(prompt: Prompt[Any], seat: int) -> None:
    """One wait has fallen due. Whatever else that seat will soon be nudged for goes with it."""
    table, now, wait = prompt.table, prompt.turn.now, prompt.row.waits.get(seat)
    if wait is None:
        return
    wakes = quiet.after_waking(table, seat, now, 0)
    if wakes > now:
        table.timers.set("nudge", prompt.number, wakes, seat)
    elif (table.timers.due("deadline", prompt.number) or inf) < now + deadlines.LAST_CALL or (
        table.away(GM) and (seat == GM or wait.nudges >= NUDGES)
    ):
        expect(table, prompt.number, seat)
    elif wait.nudges >= NUDGES:
        if seat != GM:
            stalls.overdue(prompt, seat)
    else:
        ripe = []
        for debt in owing.debts(table, {seat}):
            due = (
                now
                if debt.prompt is prompt
                else table.timers.due("nudge", debt.prompt.number, seat)
            )
            if due and due <= now + table.house.pace / 2 and debt.wait.nudges < NUDGES:
                debt.wait.nudges += 1
                expect(table, debt.prompt.number, seat)
                ripe.append(debt.prompt.number)
        for person in table.people(seat):
            _nudge(prompt, person, ripe, fresh=False)


def ring(prompt: Prompt[Any], seats: list[int]) -> None:
    """A hand-over that the group's message won't ring for is rung privately."""
    if seats and not prompt.table.timers.frozen:
        hushed = quiet.hushed(prompt.turn, prompt.home)
        for seat in seats if hushed else seats[MENTIONS_THAT_RING:]:
            for person in prompt.table.people(seat):
                if person.reachable:
                    _nudge(prompt, person, [prompt.number], fresh=True)


def _nudge(prompt: Prompt[Any], person: Person, about: list[int], fresh: bool) -> None:
    table, turn = prompt.table, prompt.turn
    if person.away_until > turn.now:
        return
    queued = Nudge.queued(table, person)
    nudge = queued or Nudge.send(table, person, Nudged([], turn.now, fresh), prompt.row.topic)
    nudge.state.about += about
    nudge.state.at, nudge.state.fresh = turn.now, nudge.state.fresh and fresh
    nudge.touch()


class Nudged(Struct):
    about: list[int]  # prompts
    at: float
    fresh: bool  # a hand-over, not a reminder


class Nudge(Reminder[Nudged]):
    kind = "nudge"
    manner = "once"
    State = Nudged

    def card(self, page: Page) -> Card | None:
        table, state, turn = self.table, self.state, self.turn
        owed = owing.debts(table, table.hats)
        still = any(d.prompt.number in state.about and d.wait.since <= state.at for d in owed)
        if not still or table.timers.frozen or turn.me.away_until > turn.now:
            return None
        listed, more = owed[:MOST_LISTED], len(owed) - MOST_LISTED
        lines = [
            [
                "🔔 ",
                self.greeting(),
                ": your move" if state.fresh else ": the table is waiting on you",
            ],
            *(debt.line() for debt in listed),
            f"…and {more} more: /todo" if more > 0 else "",
            self._outage(owed[0].wait.since),
        ]
        long = 2 * (table.house.pace or DAY)
        snoozes = [
            Choice(label, f"snooze.{seconds:.0f}", partial(self.snooze, seconds), CLOSE)
            for label, seconds in (
                (f"Snooze {say_duration(long)}", long),
                ("Again in 3 hours", 3 * HOUR),
            )
        ]
        return Card(lines, [*owing.rows(listed), snoozes])

    def _outage(self, since: float) -> str:
        _, back = recall("outage") or (0, 0)
        recent = since < back and self.state.at - back < self.table.house.pace
        return "I was offline for a while. If you tapped meanwhile, please tap again." * recent

    def snooze(self, seconds: float) -> str:
        table = self.table
        for debt in owing.debts(table, table.hats):
            debt.wait.nudges = min(debt.wait.nudges, NUDGES - 1)
            table.timers.set("nudge", debt.prompt.number, self.turn.now + seconds, debt.seat)
        return f"I'll remind you in {say_duration(seconds)}."

    def undeliverable(self, copy: Message) -> None:
        if self.state.fresh:
            self.erase()  # the group has the card already
        else:
            super().undeliverable(copy)
