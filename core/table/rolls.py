"""What every roll has in common, whatever its dice system."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, opens
from core.effects import Change, Count, Rate
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Entry, PromptRow
from core.store.values import Orders
from core.systems import ROLLS
from core.table import deadlines
from core.table.addressing import not_playing
from core.table.calling import read_call
from core.table.commands import shortcut
from core.table.events import Said
from core.table.journal import say_changes
from core.table.prompts import Prompt, R, numbered
from core.table.quiet import after_waking
from core.table.reversal import reverse
from core.table.scenes import Scene
from core.table.turn import Turn
from core.text import Text, bold, joined
from core.timing.durations import HOUR


class Called(Struct, omit_defaults=True):
    command: str
    roll: Any  # the system's own state
    final: bool = False
    narrated: bool = False
    cancelled: bool = False
    reopened: bool = False
    changes: list[Change] = []
    played_for: list[int] = []


class RollPrompt(Prompt[Called]):
    kind = "roll"
    State = Called

    def __init__(self, turn: Turn, row: PromptRow) -> None:
        super().__init__(turn, row)
        self.adopt(msgspec.convert(self.state.roll, ROLLS[self.state.command].State, str_keys=True))

    def adopt(self, state: Struct) -> None:
        self.state.roll = state
        self.roll = ROLLS[self.state.command](self.table, state)

    @property
    def halted(self) -> bool:
        return self.row.scene in self.table.game.halts and self.in_play

    @property
    def in_play(self) -> bool:
        return not (self.state.final or self.state.cancelled)

    def title(self) -> str:
        return f"{self.table.names(self.roll.rollers())} · {self.roll.subject()}"

    def awaited(self) -> dict[int, str]:
        if self.state.cancelled:
            return {}
        return self.roll.awaited() or ({} if self.state.narrated else {GM: "narrate"})

    def stakes(self) -> object:
        return self.roll.stakes()

    def move(self, act: Callable[[], R]) -> R:
        return super().move(partial(self._journalled, act))

    def _journalled(self, act: Callable[[], R]) -> R:
        journal, state = self.table.journal, self.state
        if journal.changes:
            journal.record("change")  # some other move's
        reaction = act()
        if not state.cancelled:
            self.roll.settle()
        changes = journal.changes
        state.changes += [change for change in changes if not isinstance(change.effect, Rate)]
        if self.in_play and (result := self.roll.result()):
            state.final = self.news = True
            text = joined("\n", [bold(self.title()), *result, self._marks()])
            journal.record("result", text, prompt=self.number, luck=self.roll.luck())
        elif changes:
            # Only a first rating stands by itself. The rest is undone or refunded with the roll.
            rating = all(isinstance(each.effect, Rate) for each in changes)
            kind = "cost" if state.final else "change" if rating else "stake"
            journal.record(kind, prompt=self.number)
        self.news, self.roll.news = self.news or self.roll.news, False
        return reaction

    def settle(self) -> None:
        self._journalled(lambda: None)
        for seat in self.awaited() if self.in_play and not self.halted else []:
            orders = self._orders(seat)
            if not self.state.reopened and orders.roll != "deadline":
                self._journalled(partial(self._play, seat, orders))
        table, hours = self.table, self.roll.patience() if self.in_play else 0
        if not hours:
            table.timers.clear("lapse", self.number)
        elif table.timers.due("lapse", self.number) is None:
            waited = (after_waking(table, s, self.turn.now, hours * HOUR) for s in self.awaited())
            table.timers.set("lapse", self.number, max(waited))

    def lapse(self) -> None:
        if self.in_play and not self.halted:
            self.roll.lapse()

    def _orders(self, seat: int) -> Orders:
        people = self.table.people(seat) if seat != GM else []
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
        if self.in_play and not self.roll.without(seat):
            self.cancel()

    def cancel(self) -> None:
        if self.in_play:
            self.refund()
            self.state.cancelled = True
            self.table.journal.record("table", f"Cancelled: {self.title()}", prompt=self.number)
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
        if self.awaited() == {GM: "narrate"}:
            return Choice("Narrated", "narrated", self.narrated, who={GM})
        return None

    def replied(self, said: Said) -> None:
        if not self.state.cancelled and not self.halted and self.roll.replied(said.words):
            return
        if self.table.is_gm:
            self.narrated()
        if isinstance(scene := numbered(self.table, self.row.scene), Scene):
            scene.count_post()

    def edited(self, said: Said) -> None:
        table, row, seats = self.table, self.row, self.roll.rollers()
        allowed = table.is_gm or table.actor in seats
        if (
            not (allowed and self.in_play and said.command == self.state.command)
            or self.roll.rolled()
        ):
            return
        calling = read_call(table, said)
        if calling.unknown:
            raise Refusal(not_playing(calling.unknown))
        # One command can open a card for each of several players. Those keep their own.
        alone = (
            len(self.turn.rows.find(PromptRow, chat=row.chat, source=row.source, kind=row.kind))
            == 1
        )
        if alone and calling.seats and (self.roll.together or len(calling.seats) == 1):
            seats = calling.seats
        self.move(self.refund)
        self.move(partial(self.adopt, calling.roll(table, seats)))

    def since_result(self) -> list[Entry]:
        entries = [entry for entry in self.table.journal.of(self.number) if not entry.undone]
        kinds = [entry.kind for entry in entries]
        return entries[kinds.index("result") :] if "result" in kinds else []

    def reopen(self) -> None:
        """Undo the result. The dice stay."""
        table, state, entries = self.table, self.state, self.since_result()
        who = "The GM" if table.is_gm else table.name(table.actor)
        stay = " The dice stay." * self.roll.rolled()
        reverse(table, entries, f"↩️ {who} took back the result of {self.title()}.{stay}")
        undone = sum(not isinstance(c.effect, Rate) for entry in entries for c in entry.changes)
        del state.changes[max(len(state.changes) - undone, 0) :]
        self.roll.reopen()
        state.final = state.narrated = False
        state.reopened = self.news = True

    def take_back(self) -> None:
        table, entries = self.table, self.since_result()
        others = (seat.acted_at for seat in table.seated if seat is not table.me)
        if not entries or entries[0].seat != table.actor or max(others, default=0) > entries[0].at:
            raise Refusal("Someone has acted since, so only the GM can /undo it now.")
        self.reopen()

    def roll_afresh(self) -> None:
        self.refund()
        self.roll.unroll()
        self.state.reopened, self.state.played_for, self.news = False, [], True
        self.table.announce(f"↩️ The GM set aside the dice of {self.title()}, for a fresh roll.")

    def _marks(self) -> str:
        seats = self.state.played_for
        return f"🤖 Played automatically for {self.table.names(seats)}" if seats else ""

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        if state.cancelled:
            return Card([f"{self.title()} · cancelled"]) if page == MAIN else None
        if page == ("more",):
            return self._more()
        if page[:1] == ("table",):
            return deadlines.page(self, page)
        card = self.roll.card(page)
        if card is None or page != MAIN:
            return card
        name = table.mention if state.final else table.name
        heading = bold([joined(", ", map(name, self.roll.rollers())), f" · {self.roll.subject()}"])
        changes = say_changes(state.changes) if state.final else []
        lines: list[Text] = [heading, *card.lines, self._marks(), *changes]
        rows, more = [row for row in card.rows if row], opens("More", "more", who=table.everyone)
        if state.final:
            rows.append([*filter(None, [self.shortcut(GM)]), more] * bool(self.awaited()))
        elif rows and len(rows[-1]) <= 2 and len(rows) > 1:
            rows[-1] = [*rows[-1], more]
        else:
            rows.append([more])
        return Card(lines, rows, card.who)

    def _more(self) -> Card:
        table, state, roll = self.table, self.state, self.roll
        rows = [*roll.more(), *deadlines.gm_rows(self)]
        last = []
        if table.is_gm and self.in_play:
            if state.reopened and roll.rolled():
                rows.append([Choice("Roll afresh", "afresh", self.roll_afresh, CLOSE, {GM})])
            last.append(Choice("Cancel roll", "cancel", self.cancel, CLOSE, {GM}, "danger"))
        elif table.is_gm:
            last.append(shortcut("Undo…", table, "undo", str(self.number), to=CLOSE))
        elif state.final and roll.assigns and table.actor in roll.rollers():
            last.append(Choice("Take it back", "take back", self.take_back, CLOSE))
        return Card([self.title()], [*rows, [*last, done("Close")]], table.everyone)
