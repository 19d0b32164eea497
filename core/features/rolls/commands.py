"""The roll commands: whom a roll is for, and opening its card."""

from functools import partial

from core.cards import Answer, Card, Choice, Page, done, grid, opens, ticked
from core.engine.addressing import not_playing
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.rolls.prompt import RollPrompt, RollRecord
from core.features.rolls.reading import TypedRoll, read_command
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems import ROLLS


def call(table: Table, said: Said) -> None:
    typed = read_command(table, said)
    if typed.seats and not typed.unknown:
        _open(table, typed, typed.seats)
    else:
        WhoRolls.offer(table, typed)


def _open(table: Table, typed: TypedRoll, seats: list[int]) -> None:
    first, also = (seats, []) if ROLLS[typed.command].together else (seats[:1], seats[1:])
    state = typed.state_for(table, first)
    record = RollRecord(typed.command, state, typed.words, typed.challenger, first, also)
    RollPrompt.open(table, record)


class WhoRolls(Menu[TypedRoll]):
    kind = "who rolls"
    State = TypedRoll

    def is_open(self) -> bool:
        return True  # so that it shows whoever joins

    def card(self, page: Page) -> Card:
        table, state = self.table, self.state
        players, chosen = table.seats.players, state.seats
        lines = [
            not_playing(state.unknown) if state.unknown else "",
            _("Who rolls?")
            if players
            else _("Nobody has joined yet. Players send /join, and appear here."),
        ]
        if page == ("several",) or chosen:
            names = [
                Choice(
                    ticked(table.seats.name(s), s in chosen),
                    f"{s}.{s in chosen}",
                    partial(self._toggle, s),
                )
                for s in players
            ]
            go = [Choice(_("Call the roll"), "go", partial(self._take, chosen), style="primary")]
            return Card(lines, [*grid(names, 3), [*go * bool(chosen), done(_("Cancel"))]], {GM})
        names = [Choice(table.seats.name(s), str(s), partial(self._take, [s])) for s in players]
        many = [
            Choice(_("Everyone"), "all", partial(self._take, players)),
            opens(_("Several…"), "several"),
        ]
        return Card(lines, [*grid(names, 3), [*many * (len(players) > 1), done(_("Cancel"))]], {GM})

    def _toggle(self, seat: int) -> Answer:
        self.state.seats = sorted(set(self.state.seats) ^ {seat})
        return Answer(to=("several",))

    def _take(self, seats: list[int]) -> None:
        seats = [seat for seat in seats if seat in self.table.seats.players]
        if not seats:
            raise Refusal(_("They have left the game. Pick someone else."))
        self.erase()
        self.uow.message, self.uow.typed = self.row.source, self.row.typed
        _open(self.table, self.state, seats)

    def edited(self, said: Said) -> None:
        if said.command in ROLLS and self.table.actor.is_gm:
            self.erase()
            call(self.table, said)
