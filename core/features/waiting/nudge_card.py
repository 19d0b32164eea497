"""The message that lists what a person owes. In private chat, one serves all their games."""

from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page
from core.engine.table import Table
from core.features.waiting import pending, schedule
from core.features.waiting.pending import PendingMove
from core.features.waiting.reminders import Reminder
from core.i18n import _
from core.store.models import Message, Person
from core.store.session import recall
from core.text import Text, italic, joined
from core.timing.durations import DAY, HOUR, say_duration

MOST_LISTED = 5
SHORT_SNOOZE = 3 * HOUR


class Nudged(Struct):
    about: list[int]  # the ids of prompts
    at: float
    fresh: bool  # a hand-over, not a reminder


def send(person: Person, moves: list[PendingMove], fresh: bool = False) -> None:
    """It joins one that hasn't gone out yet, and replaces any that has."""
    first = moves[0].prompt
    table, now = first.table, first.uow.now
    about = [move.prompt.row.id for move in moves]
    for move in moves:
        move.wait.reminded = True
    for earlier in Nudge.sent_to(table, person):
        if earlier.unsent:
            state = earlier.state
            earlier.state = Nudged(sorted({*state.about, *about}), now, state.fresh and fresh)
            earlier.touch()
            return
        earlier.erase()
    Nudge.send(table, person, Nudged(about, now, fresh), first.row.topic)


class Nudge(Reminder[Nudged]):
    kind = "nudge"
    delivery_mode = "once"
    across_games = True
    State = Nudged

    def _owed(self) -> list[PendingMove]:
        tables = [self.table] if self.row.game else self.uow.my_tables()
        return pending.of_actor([table for table in tables if _may_nudge(table)])

    def card(self, page: Page) -> Card | None:
        state, owed = self.state, self._owed()
        if not any(m.prompt.row.id in state.about and m.wait.since <= state.at for m in owed):
            return None
        listed, more = owed[:MOST_LISTED], len(owed) - MOST_LISTED
        games = {move.prompt.row.game for move in listed}
        lines: list[Text] = [self._heading(listed[0].prompt.table, len(games) > 1)]
        for move in listed:
            game = italic(move.prompt.table.game.title) if len(games) > 1 else ""
            lines.append(joined("\n", [game, move.line()]))
        lines += [_("…and {count} more: /todo", count=more) if more > 0 else "", self._outage(owed)]
        return Card(lines, [*pending.rows(listed), self._snoozes(owed)])

    def _heading(self, table: Table, several: bool) -> Text:
        if several:
            return _("🔔 Your tables are waiting on you")
        if self.state.fresh:
            return _("🔔 {who}: your move", who=self.greeting(table))
        return _("🔔 {who}: the table is waiting on you", who=self.greeting(table))

    def _outage(self, owed: list[PendingMove]) -> str:
        back = (recall("outage") or (0, 0))[1]
        if owed[0].wait.since < back and self.state.at - back < owed[0].prompt.table.settings.pace:
            return _("I was offline for a while. If you tapped meanwhile, please tap again.")
        return ""

    def _snoozes(self, owed: list[PendingMove]) -> list[Choice]:
        """Only those that end before a deadline does."""
        long = 2 * (owed[0].prompt.table.settings.pace or DAY)
        left = min(move.deadline or inf for move in owed[:MOST_LISTED]) - self.uow.now
        spans = {
            long: _("Snooze {duration}", duration=say_duration(long)),
            SHORT_SNOOZE: _("Again in {duration}", duration=say_duration(SHORT_SNOOZE)),
        }
        return [
            Choice(label, f"snooze.{seconds:.0f}", partial(self._snooze, owed, seconds), CLOSE)
            for seconds, label in spans.items()
            if seconds + HOUR < left
        ]

    def _snooze(self, owed: list[PendingMove], seconds: float) -> str:
        """Nudges that fall meanwhile are counted unsent, so the GM is asked no later."""
        for table, seat in {(move.prompt.table, move.seat) for move in owed}:
            table.timers.set("snooze", 0, self.uow.now + seconds, seat)
        return _("I'll remind you in {duration}.", duration=say_duration(seconds))

    def undeliverable(self, copy: Message) -> None:
        """They have blocked the bot, so the nudge is planned again, for the group."""
        self.uow.person = self.uow.session.get(Person, copy.owner)
        for move in [] if self.state.fresh else self._owed():
            if move.prompt.row.id in self.state.about:
                move.wait.nudges, move.wait.warned = max(move.wait.nudges - 1, 0), False
                schedule.plan(move.prompt, move.seat, self.uow.now)
        self.uow.person = None
        self.erase()


def _may_nudge(table: Table) -> bool:
    return not (table.timers.frozen or table.seats.away(table.actor.number))
