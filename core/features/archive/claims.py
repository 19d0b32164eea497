"""After an import, players take back their characters."""

from functools import partial
from typing import Self

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, grid, opens
from core.engine.prompts import SharedPrompt
from core.engine.table import Table
from core.features.admin import claiming
from core.features.seats import seating
from core.i18n import _
from core.sheets import GM
from core.store.models import Seat
from core.text import Text, bold


class Cast(Struct):
    seats: list[int]  # the characters that came with the file


class Claims(SharedPrompt[Cast]):
    """The card that lists the characters to claim. It is no part of the next export."""

    kind = "claims"
    lasting = False
    after_the_end = True
    State = Cast

    @classmethod
    def put_up(cls, table: Table) -> Self:
        return cls.create(table, Cast([seat.number for seat in claiming.unclaimed(table)]))

    @property
    def cast(self) -> list[Seat]:
        seats = (self.table.seats.all[number] for number in self.state.seats)
        return [seat for seat in seats if seat.gone in ("", "left")]

    def title(self) -> str:
        return _("Characters to claim")

    def is_open(self) -> bool:
        return self.table.game.status != "ended" and any(not seat.user for seat in self.cast)

    def settle(self) -> None:
        self.row.expires = None
        self.table.board_stale |= self.row.open != self.is_open()

    def card(self, page: Page) -> Card:
        table, game = self.table, self.table.game
        held = [seat for seat in self.cast if seat.user]
        if page != MAIN:
            frees = [
                Choice(s.name, f"free.{s.number}", partial(self._free, s), CLOSE) for s in held
            ]
            question = _("Whose claim was wrong? The character can then be claimed again.")
            return Card([question], [*grid(frees, 2), [done(_("Cancel"))]], {GM})
        claims = [
            Choice(
                _("I'm {name}", name=seat.name),
                f"claim.{seat.number}",
                partial(claiming.claim, table, seat),
            )
            for seat in self.cast
            if not seat.user
        ]
        lines: list[Text] = [
            _("{title} has been restored.", title=bold(game.title)),
            _("It had ended: the GM can reopen it with /endgame.") * (game.status == "ended"),
            _("Players: tap your character.") * bool(claims),
            *(
                _("{character}: claimed by {person}", character=seat.name, person=person.name)
                for seat in held
                for person in table.seats.people(seat.number)
            ),
        ]
        free = [opens(_("Free a claim…"), "free", who={GM})] * bool(held)
        return Card(lines, [*grid(claims, 2), free])

    def _free(self, seat: Seat) -> str:
        table, people = self.table, self.table.seats.people(seat.number)
        gm, seat.gm, seat.user = seat.gm, False, None
        for person in people if gm else []:
            seating.seat_for(table, person).gm = True
        table.timers.clear("back", seat.number)
        seating.seats_changed(table)
        seating.retag(table)
        claiming.tell(
            table, _("The GM has freed {name}, who can be claimed again.", name=seat.name)
        )
        return _("Freed.")
