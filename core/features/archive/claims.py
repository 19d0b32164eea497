"""After an import, players take back their characters."""

from functools import partial
from typing import Self

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, grid, opens
from core.engine.prompts import SharedPrompt
from core.engine.table import Table
from core.features.seats import seating
from core.features.waiting import nudges
from core.refusal import Refusal
from core.sheets import GM, Sheet
from core.store.models import Seat
from core.text import Text, bold


class Cast(Struct):
    seats: list[int]  # the characters that came with the file


class Claims(SharedPrompt[Cast]):
    """It belongs to this chat and these people, so it is no part of the next export."""

    kind = "claims"
    lasting = False
    after_the_end = True
    State = Cast

    @classmethod
    def put_up(cls, table: Table) -> Self:
        seats = [seat.number for seat in table.seats.all.values() if seat.playing and not seat.user]
        return cls.create(table, Cast(seats))

    @property
    def cast(self) -> list[Seat]:
        seats = (self.table.seats.all[number] for number in self.state.seats)
        return [seat for seat in seats if seat.gone in ("", "left")]

    def title(self) -> str:
        return "Characters to claim"

    def is_open(self) -> bool:
        return self.table.game.status != "ended" and any(not seat.user for seat in self.cast)

    def settle(self) -> None:
        self.row.expires = None
        self.table.board_stale |= self.row.open != self.is_open()

    def card(self, page: Page) -> Card:
        table, game = self.table, self.table.game
        held = [seat for seat in self.cast if seat.user and not seat.gm]
        if page != MAIN:
            frees = [
                Choice(s.name, f"free.{s.number}", partial(self._free, s), CLOSE) for s in held
            ]
            question = "Whose claim was wrong? The character can then be claimed again."
            return Card([question], [*grid(frees, 2), [done("Cancel")]], {GM})
        claims = [
            Choice(f"I'm {seat.name}", f"claim.{seat.number}", partial(self._claim, seat))
            for seat in self.cast
            if not seat.user
        ]
        lines: list[Text] = [
            [bold(game.title), " has been restored."],
            "It had ended: the GM can reopen it with /endgame." * (game.status == "ended"),
            "Players: tap your character." * bool(claims),
            *(
                f"{seat.name}: claimed by {p.name}"
                for seat in held
                for p in table.seats.people(seat.number)
            ),
        ]
        free = [opens("Free a claim…", "free", who={GM})] * bool(held)
        return Card(lines, [*grid(claims, 2), free])

    def _claim(self, seat: Seat) -> str:
        table, person = self.table, self.uow.me
        for theirs in list(table.seats.all.values()):
            if theirs.user == person.id and theirs.gone != "retired":
                self._give_up(theirs)
        seat.user = person.id
        seating.seat_for(table, person)
        # A recap starts from here, so a claim opens none of the seat's earlier whispers.
        seat.acted_at = self.uow.now
        nudges.start_over(table, {seat.number})
        self._tell(f"{person.name} has claimed {seat.name}.")
        return f"You are {seat.name}. Open our private chat, for nudges and secrets."

    def _give_up(self, seat: Seat) -> None:
        """Someone who tapped Join first has only a blank character to lose."""
        if seat.gone == "removed":
            raise Refusal("The GM took you out of this game. They can let you back in with /gm.")
        if seat.gm:
            raise Refusal("You are a GM. To play a character as well, send /join and its name.")
        if seat.number in self.state.seats:
            raise Refusal(f"You have {seat.name} already. The GM can free a wrong claim.")
        if seat.sheet != Sheet():
            raise Refusal(f"You have {seat.name} already. Retire them in /sheet, then tap again.")
        seating.unseat(self.table, seat, "retired")
        seat.user, seat.playing = None, False

    def _free(self, seat: Seat) -> str:
        seat.user = None
        self.table.timers.clear("back", seat.number)
        seating.seats_changed(self.table)
        self._tell(f"The GM has freed {seat.name}, who can be claimed again.")
        return "Freed."

    def _tell(self, news: str) -> None:
        game = self.table.game
        self.uow.mail.enqueue(game.chat, self.row.topic, news, game=game.id)
