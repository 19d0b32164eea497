"""What every roll has in common, whatever its dice system."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, opens
from core.effects import Change, Count, Rate, SetValue
from core.engine.addressing import not_playing
from core.engine.buttons import digest
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.journal import say_changes
from core.engine.prompts import SharedPrompt, make_room, numbered
from core.engine.quiet import after_waking
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.rolls import retaking
from core.features.rolls.editing import merged, overtaken
from core.features.rolls.reading import TypedRoll, read_command
from core.features.rolls.secrecy import (
    cover,
    hidden_in_answer,
    keep_clocks_secret,
    loose_notes,
    masked,
    with_spoilers,
)
from core.features.scenes.scenes import Scene, count_roll, scene_of
from core.features.waiting import deadlines
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import PromptRow
from core.store.values import Orders
from core.systems import ROLLS
from core.tasks import Task
from core.text import Text, bold, joined
from core.timing.durations import HOUR
from core.typed import spoilers

FINISH = Orders(aim="safety")


def is_rating(change: Change) -> bool:
    """One that is given at its first use is no part of what the roll does."""
    return isinstance(change.effect, Rate | SetValue)


class RollRecord(Struct, omit_defaults=True):
    """A roll's stored state."""

    command: str
    roll: Any  # the system's own state
    words: str = ""  # as typed, and for whom, to tell what an edit changes
    challenger: str = ""
    seats: list[int] = []
    also: list[int] = []  # who get cards of their own, once the GM has set the stakes
    spoilers: list[str] = []  # the typed words that stay covered
    final: bool = False
    narrated: bool = False
    cancelled: bool = False
    reopened: bool = False
    changes: list[Change] = []
    played_for: list[int] = []


class RollPrompt(SharedPrompt[RollRecord]):
    kind = "roll"
    State = RollRecord

    def __init__(self, uow: UnitOfWork, row: PromptRow) -> None:
        super().__init__(uow, row)
        self.adopt(msgspec.convert(self.state.roll, ROLLS[self.state.command].State, str_keys=True))
        row.stakes = row.stakes or digest(self.stakes())  # which a migration can't work out

    @classmethod
    def open(cls, table: Table, record: RollRecord) -> Self:
        make_room(table)
        prompt = cls.create(table, record, scene_of(table, record.seats[0]))
        count_roll(table, prompt.row.scene, record.seats)
        return prompt

    def adopt(self, state: Struct) -> None:
        self.state.roll = state
        self.roll = ROLLS[self.state.command](self.table, state)
        self.roll.for_sheet = lambda name: masked(name, self.state.spoilers)

    @property
    def halted(self) -> bool:
        return self.row.scene in self.table.game.halts and self.in_play

    @property
    def in_play(self) -> bool:
        return not (self.state.final or self.state.cancelled)

    @property
    def spent(self) -> bool:
        return not self.in_play

    def title(self) -> str:
        return f"{self.table.seats.names(self.roll.rollers())} · {self.roll.subject()}"

    def gist(self) -> str:
        return masked(self.roll.gist(), self.state.spoilers)

    def awaited(self) -> dict[int, Task]:
        if self.state.cancelled:
            return {}
        return self.roll.awaited() or ({} if self.state.narrated else {GM: Task.NARRATE})

    def stakes(self) -> object:
        return self.roll.stakes()

    def move[R](self, act: Callable[[], R]) -> R:
        before = loose_notes(self.table, self.roll)
        self.state.spoilers = [*self.state.spoilers, *hidden_in_answer(self.uow)]
        reaction = super().move(partial(self._journalled, act))
        keep_clocks_secret(self.table, loose_notes(self.table, self.roll) - before)
        return reaction

    def _journalled[R](self, act: Callable[[], R]) -> R:
        journal, state = self.table.journal, self.state
        if journal.changes:
            journal.record("change")  # some other move's
        reaction = act()
        if not state.cancelled:
            self.roll.settle()
        changes = journal.changes
        state.changes += [change for change in changes if not is_rating(change)]
        if self.in_play and (result := self.roll.result()):
            state.final = self.news = True
            state.narrated = not self.roll.needs_narration()
            text = joined(
                "\n",
                [
                    bold(self.title()),
                    *(with_spoilers(line, state.spoilers) for line in result),
                    self._marks(),
                ],
            )
            journal.record("result", text, prompt=self.number, luck=self.roll.luck())
        elif changes:
            # Only a first rating stands by itself. The rest is undone or refunded with the roll.
            rating = all(map(is_rating, changes))
            kind = "cost" if state.final else "change" if rating else "stake"
            journal.record(kind, prompt=self.number)
        self.news, self.roll.news = self.news or self.roll.news, False
        return reaction

    def settle(self) -> None:
        self._journalled(lambda: None)
        if self.in_play and GM not in self.roll.awaited():
            self._call_the_others()
        for seat in self.awaited() if self.in_play and not self.halted else []:
            orders = self._orders(seat)
            if not self.state.reopened and orders.roll != "deadline":
                self._journalled(partial(self._play, seat, orders))
        table, hours = self.table, self.roll.timeout_hours() if self.in_play else 0
        if not hours:
            table.timers.clear("timeout", self.number)
        elif table.timers.due("timeout", self.number) is None:
            waited = (after_waking(table, s, self.uow.now, hours * HOUR) for s in self.awaited())
            table.timers.set("timeout", self.number, max(waited))

    def _call_the_others(self) -> None:
        state, row = self.state, self.row
        others, state.also = [seat for seat in state.also if seat in self.table.seats.players], []
        for seat in others:
            record = RollRecord(
                state.command,
                self.roll.copied_for(seat),
                state.words,
                seats=[seat],
                spoilers=state.spoilers,
            )
            twin = self.open(self.table, record).row
            twin.topic, twin.chat = row.topic, row.chat
            twin.source, twin.typed = row.source, row.typed

    def on_timeout(self) -> None:
        if self.in_play and not self.halted:
            self.roll.on_timeout()

    def _orders(self, seat: int) -> Orders:
        people = self.table.seats.people(seat) if seat != GM else []
        return people[0].orders if people else Orders()

    def _play(self, seat: int, orders: Orders) -> bool:
        played = bool(orders.roll) and self.roll.roll_for(seat)
        self.roll.settle()
        if orders.aim:
            played |= self.roll.finish_for(seat, orders.aim)
        if played and seat not in self.state.played_for:
            self.state.played_for.append(seat)
        self.news |= played
        return played

    def play_for(self, seat: int, asked: bool) -> bool:
        orders = self._orders(seat)
        if asked:
            orders = Orders("now", orders.aim or "safety")
        return self.in_play and not self.halted and self._play(seat, orders)

    def skip(self, seat: int) -> None:
        """Dice that have been shown stand."""
        state = self.state
        if state.also and seat in self.roll.rollers():
            state.seats, state.also = state.also[:1], state.also[1:]
            self.adopt(self.roll.copied_for(state.seats[0]))
        elif self.in_play and not self.roll.without(seat) and not self._play(seat, FINISH):
            self.cancel()

    def cancel(self) -> None:
        if self.in_play:
            self.refund()
            self.state.cancelled = True
            line = _("Cancelled: {roll}", roll=self.title())
            self.table.journal.record("table", line, prompt=self.number)
        self.state.narrated = True

    def refund(self) -> None:
        """Give back whatever was spent on it."""
        journal = self.table.journal
        spent: Counter[tuple[int, str]] = Counter()
        for entry in journal.of(self.number):
            for change in entry.changes if entry.kind == "stake" else []:
                if isinstance(change.effect, Count):
                    spent[change.effect.seat, change.effect.name] -= change.effect.by
        for (seat, name), count in (+spent).items():
            self.table.apply(Count(seat, name, count))
        if journal.changes:
            journal.record("stake", prompt=self.number)
        self.state.changes = []

    def narrated(self) -> None:
        if self.state.final and not self.state.narrated:
            self.move(partial(setattr, self.state, "narrated", True))

    def shortcut(self, seat: int) -> Choice | None:
        if self.awaited() == {GM: Task.NARRATE}:
            return Choice(_("Narrated"), "narrated", self.narrated, who={GM})
        return None

    def takes(self, said: Said) -> bool:
        stopped = self.state.cancelled or self.halted
        return not stopped and self.roll.replied(said.words, self.uow.private)

    def replied(self, said: Said) -> None:
        if self.table.actor.is_gm:
            self.narrated()
        if isinstance(scene := numbered(self.table, self.row.scene), Scene):
            scene.count_post()

    def edited(self, said: Said) -> None:
        table, state = self.table, self.state
        allowed = state.seats and (table.actor.is_gm or table.actor.number in state.seats)
        if said.command not in ("", state.command) or not allowed or not self.in_play:
            return
        if self.roll.rolled():
            return
        before = TypedRoll(state.command, state.words, state.seats, challenger=state.challenger)
        if said.command:
            after = read_command(table, said)
        else:  # it was written under Act
            after = replace(before, words=self.roll.attempt(table, said.words))
        if after.unknown:
            raise Refusal(not_playing(after.unknown))
        seats = self._recall(after.seats)
        was = before.state_for(table, state.seats)
        if was != state.roll and not (table.actor.is_gm and seats == state.seats):
            raise overtaken()
        state.words, state.challenger, state.seats = after.words, after.challenger, seats
        state.spoilers = [*state.spoilers, *spoilers(said.text)]
        self.move(partial(self.adopt, merged(was, after.state_for(table, seats), state.roll)))
        self.moved = True

    def _recall(self, named: list[int]) -> list[int]:
        """Whom this card is for, now that its command names these."""
        row, state = self.row, self.state
        if not named or self.roll.together:
            return named or state.seats
        cards = self.uow.session.find(PromptRow, chat=row.chat, source=row.source, kind=row.kind)
        if len(cards) == 1:
            state.also = named[1:]
            return named[:1]
        if len(cards) != len(named) or state.seats[0] not in named:
            raise Refusal(_("Each has a card already. Call a new roll, or cancel one under More."))
        return state.seats

    def _marks(self) -> str:
        seats = self.state.played_for
        names = self.table.seats.names(seats)
        return _("🤖 Played automatically for {names}", names=names) if seats else ""

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        if state.cancelled:
            return Card([_("{roll} · cancelled", roll=self.title())]) if page == MAIN else None
        if page == ("more",):
            return self._more()
        if page[:1] == ("table",):
            return deadlines.page(self, page)
        card = self.roll.card(page)
        if card is None or page != MAIN:
            return card and cover(card, state.spoilers)
        name = table.seats.mention if state.final else table.seats.name
        rollers = joined(", ", map(name, [*self.roll.rollers(), *state.also]))
        heading = bold([rollers, f" · {self.roll.subject()}"])
        changes = say_changes(state.changes) if state.final else []
        card.lines = [*card.lines, self._marks(), *changes]
        lines: list[Text] = [heading, *cover(card, state.spoilers).lines]
        rows = [row for row in card.rows if row]
        more = opens(_("More"), "more", who=table.seats.everyone)
        if state.final:
            rows.append([*filter(None, [self.shortcut(GM)]), more])
        elif rows and len(rows[-1]) == 1 and len(rows) > 1:
            rows[-1] = [*rows[-1], more]
        else:
            rows.append([more])
        return Card(lines, rows, card.who)

    def _more(self) -> Card:
        table, state, roll = self.table, self.state, self.roll
        rows = [*cover(Card([], roll.more()), state.spoilers).rows, *deadlines.gm_rows(self)]
        last = []
        if table.actor.is_gm and self.in_play:
            if state.reopened and roll.rolled():
                afresh = partial(retaking.roll_afresh, self)
                rows.append([Choice(_("Roll afresh"), "afresh", afresh, CLOSE, {GM})])
            last.append(Choice(_("Cancel roll"), "cancel", self.cancel, CLOSE, {GM}, "danger"))
        elif table.actor.is_gm:
            last.append(shortcut(_("Undo…"), table, "undo", str(self.number), to=CLOSE))
        elif state.final and roll.assigns and table.actor.number in roll.rollers():
            last.append(
                Choice(_("Take it back"), "take back", partial(retaking.take_back, self), CLOSE)
            )
        return Card([self.title()], [*rows, [*last, done(_("Close"))]], table.seats.everyone)
