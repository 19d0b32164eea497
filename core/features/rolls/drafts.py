"""The roll commands, and the menu in which a GM builds a roll before the table sees it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from core.cards import (
    CLOSE,
    MAIN,
    Answer,
    Card,
    Choice,
    Page,
    Reaction,
    back,
    done,
    grid,
    opens,
    ticked,
)
from core.engine.addressing import not_playing
from core.engine.events import Said
from core.engine.prompts import Menu, numbered
from core.engine.table import Table
from core.features.rolls.editing import merged
from core.features.rolls.prompt import RollPrompt, RollRecord
from core.features.rolls.reading import TypedRoll, read_command
from core.features.rolls.secrecy import cover, hidden_in_answer, keep_clocks_secret, loose_notes
from core.features.scenes.scenes import scene_of
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems import ROLLS
from core.systems.base import Roll
from core.text import bold, short

LOOK_BACK = 20  # cards, for Again
MOST_AGAIN = 5


def call(table: Table, said: Said) -> None:
    typed = read_command(table, said)
    if not typed.seats or typed.unknown:
        RollDraft.offer(table, Draft(typed))
        return
    roll = _roll(table, typed)
    if table.actor.is_gm and roll.drafting():
        RollDraft.offer(table, Draft(typed, roll.state, _recent(table, typed)))
    else:
        _open(table, typed, roll)


def _first(typed: TypedRoll) -> list[int]:
    """The seats of the first card."""
    return typed.seats if ROLLS[typed.command].together else typed.seats[:1]


def _roll(table: Table, typed: TypedRoll) -> Roll[Any]:
    roll = ROLLS[typed.command](table, typed.state_for(table, _first(typed)))
    if typed.seats != _first(typed):
        roll.called_on_several()
    return roll


def _open(table: Table, typed: TypedRoll, roll: Roll[Any]) -> RollPrompt:
    keep_clocks_secret(table, loose_notes(table, roll))
    first = _first(typed)
    record = RollRecord(typed.command, roll.state, typed.words, typed.challenger, first)
    record.also, record.spoilers = typed.seats[len(first) :], typed.spoilers
    return RollPrompt.open(table, record)


def _recent(table: Table, typed: TypedRoll) -> list[int]:
    """The numbers of this scene's latest rolls of the same kind, one for each set of stakes."""
    if typed.words or not ROLLS[typed.command].repeats:
        return []
    scene, last = scene_of(table, typed.seats[0]), table.game.numbered
    found: dict[tuple[str, str], int] = {}
    for number in range(last, max(last - LOOK_BACK, 0), -1):
        each = numbered(table, number)
        here = each if isinstance(each, RollPrompt) and each.row.scene == scene else None
        if here and here.state.command == typed.command and here.roll.was_called():
            found.setdefault((here.roll.subject(), here.roll.gist()), number)
    return list(found.values())[:MOST_AGAIN]


class Draft(msgspec.Struct, omit_defaults=True):
    typed: TypedRoll
    roll: Any = None  # the system's own state, once it is known who rolls
    recent: list[int] = []


class RollDraft(Menu[Draft]):
    kind = "who rolls"
    State = Draft

    @property
    def roll(self) -> Roll[Any]:
        kind = ROLLS[self.state.typed.command]
        if not isinstance(self.state.roll, kind.State):
            self.state.roll = msgspec.convert(self.state.roll, kind.State, str_keys=True)
        return kind(self.table, self.state.roll)

    def is_open(self) -> bool:
        return True  # so that it shows whoever joins, and what sheets and clocks now hold

    def move[R](self, act: Callable[[], R]) -> R:
        typed = self.state.typed
        typed.spoilers = [*typed.spoilers, *hidden_in_answer(self.uow)]
        reaction = super().move(act)
        if self.state.roll is not None and not self.erased:
            self.roll.settle()
            if not self.roll.drafting():
                self._call()
        return reaction

    def _call(self) -> None:
        typed, players = self.state.typed, self.table.seats.players
        if not set(typed.seats).intersection(players):
            raise Refusal(_("They have left the game. Pick someone else."))
        self.erase()
        self.uow.message, self.uow.typed = self.row.source, self.row.typed
        prompt = _open(self.table, typed, self.roll)
        for seat in typed.seats:
            if seat not in players:
                prompt.skip(seat)

    def takes(self, said: Said) -> bool:
        drafted = self.state.roll is not None and self.table.actor.is_gm
        return drafted and self.roll.replied(said.words, self.uow.private)

    def edited(self, said: Said) -> None:
        table, before = self.table, self.state.typed
        if said.command not in ROLLS or not table.actor.is_gm:
            return
        after = read_command(table, said)
        after = replace(after, seats=after.seats or before.seats)
        same = (after.command, after.seats, after.unknown) == (before.command, before.seats, [])
        if self.state.roll is None or not same:
            self.erase()
            call(table, said)
            return
        was, typed = (_roll(table, each).state for each in (before, after))
        self.state.typed, self.state.roll = after, merged(was, typed, self.roll.state)
        self.move(lambda: None)

    def card(self, page: Page) -> Card | None:
        if self.state.roll is None:
            return self._who(page)
        roll, typed = self.roll, self.state.typed
        title = f"{self.table.seats.names(typed.seats)} · {roll.subject()}"
        if page == ("again",):
            return Card([_("Which stakes?")], [*grid(self._again(), 1), [back()]], {GM})
        card = (
            Card([title], [*roll.more(), [done(_("‹ Back"))]], {GM})
            if page == ("more",)
            else roll.card(page)
        )
        if card is None:
            return None
        card = _homing(cover(card, typed.spoilers))
        if page == MAIN:
            again = [opens(_("Again"), "again")] * bool(self.state.recent and not roll.gist())
            card.lines = [bold(title), *card.lines]
            card.rows.append([*again, opens(_("More"), "more"), done(_("Cancel"))])
            card.who = {GM}
        return card

    def _again(self) -> list[Choice]:
        def repeat(earlier: RollPrompt) -> Answer:
            self.roll.repeat(earlier.roll.state)
            self.state.typed.spoilers += earlier.state.spoilers
            return Answer(to=MAIN)

        found = (numbered(self.table, number) for number in self.state.recent)
        return [
            Choice(
                short(f"{each.roll.subject()} · {each.gist()}".rstrip(" ·"), 40),
                f"again.{each.number}",
                partial(repeat, each),
            )
            for each in found
            if isinstance(each, RollPrompt)
        ]

    def _who(self, page: Page) -> Card:
        seats, typed = self.table.seats, self.state.typed
        players, chosen, cancel = seats.players, typed.seats, done(_("Cancel"))
        lines = [
            not_playing(typed.unknown) if typed.unknown else "",
            _("Who rolls?")
            if players
            else _("Nobody has joined yet. Players send /join, and appear here."),
        ]
        if page == ("several",) or chosen:
            names = [
                Choice(
                    ticked(seats.name(s), s in chosen),
                    f"{s}.{s in chosen}",
                    partial(self._toggle, s),
                )
                for s in players
            ]
            last = [Choice(_("Next"), "go", partial(self._take, chosen), style="primary")] * bool(
                chosen
            )
        else:
            names = [Choice(seats.name(s), str(s), partial(self._take, [s])) for s in players]
            everyone = Choice(_("Everyone"), "all", partial(self._take, players))
            last = [everyone, opens(_("Several…"), "several")] * (len(players) > 1)
        return Card(lines, [*grid(names, 3), [*last, cancel]], {GM})

    def _toggle(self, seat: int) -> Answer:
        self.state.typed.seats = sorted(set(self.state.typed.seats) ^ {seat})
        return Answer(to=("several",))

    def _take(self, seats: list[int]) -> Answer:
        table, state = self.table, self.state
        state.typed.seats = [seat for seat in seats if seat in table.seats.players]
        if not state.typed.seats:
            raise Refusal(_("They have left the game. Pick someone else."))
        state.typed.unknown = []
        state.roll, state.recent = _roll(table, state.typed).state, _recent(table, state.typed)
        return Answer(to=MAIN)


def _homing(card: Card) -> Card:
    """A page that would close over a shared card leads back to the draft instead."""

    def home(act: Callable[..., Reaction], *words: str) -> Reaction:
        reaction = act(*words)
        if isinstance(reaction, Answer) and reaction.to == CLOSE:
            reaction.to = MAIN
        return reaction

    for choice in (choice for row in card.rows for choice in row):
        choice.to = MAIN if choice.to == CLOSE else choice.to
        choice.do = choice.do and partial(home, choice.do)
    card.on_reply = card.on_reply and partial(home, card.on_reply)
    return card
