"""A roll command as it was typed: whom it is for, and the words for its dice system."""

from msgspec import Struct

from core.refusal import Refusal
from core.systems import ROLLS
from core.systems.base import Call
from core.table.addressing import addressed
from core.table.events import Said
from core.table.table import Table


class Calling(Struct):
    command: str
    words: str
    seats: list[int]
    unknown: list[str]

    def roll(self, table: Table, seats: list[int]) -> Struct:
        call = Call(seats, self.words, table.turn.private)
        state: Struct = ROLLS[self.command].called(table, call)
        return state


def read_call(table: Table, said: Said) -> Calling:
    named = addressed(table, said.text)
    seats, together = named.seats, ROLLS[said.command].together
    if not table.is_gm:
        named.require_known()
        others = [seat for seat in seats if seat != table.actor]
        if others and not together:
            raise Refusal(
                "Only the GM calls on others. Leave the name out to propose your own roll."
            )
        seats = [table.actor, *others]
    elif not seats and not named.unknown and said.reply and said.reply.sender:
        seat = table.seat_of(said.reply.sender.id)
        seats = [seat.number] if seat and seat.playing and seat is not table.me else []
    return Calling(said.command, named.words, seats, named.unknown)
