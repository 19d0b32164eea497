"""One game, as the person whose turn it is finds it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from core.dice import Dice
from core.effects import Effect
from core.refusal import Refusal
from core.sheets import GM, PARTY, Sheet
from core.store.models import Game, Message, Person, Seat
from core.systems import CONTENT, TRAITS
from core.table.changes import apply
from core.table.clockwork import Clocks
from core.table.journal import Journal
from core.table.timers import Timers
from core.text import Text, joined, mark
from core.timing.durations import WEEK

if TYPE_CHECKING:
    from core.table.turn import Turn

IDLE = 3 * WEEK  # after which the GM is asked whether to pause
NOBODY = -2  # the seat of a bystander, and of a timer
PARTY_NAME = next((each.party for each in CONTENT.values() if each.party), "Party")


class Table:
    def __init__(self, turn: Turn, game: Game) -> None:
        self.turn = turn
        self.game = game
        self.house = game.house
        self.clocks = Clocks(self)
        self.timers = Timers(self)
        self.journal = Journal(self)
        self.board_stale = False
        self.cards_stale = False  # something that any open card may show has changed

    @property
    def dice(self) -> Dice:
        return self.turn.host.dice

    @property
    def trust(self) -> bool:
        return self.house.trust

    def next_number(self) -> int:
        self.game.numbered += 1
        return self.game.numbered

    @cached_property
    def seats(self) -> dict[int, Seat]:
        return {seat.number: seat for seat in self.turn.rows.find(Seat, game=self.game.id)}

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.number > GM and not seat.gone]

    @property
    def players(self) -> list[int]:
        return [seat.number for seat in self.seated if seat.playing]

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seated if seat.user == user), None)

    @property
    def me(self) -> Seat | None:
        return self.seat_of(self.turn.user)

    @property
    def actor(self) -> int:
        me = self.me
        return me.number if me else NOBODY

    @property
    def is_gm(self) -> bool:
        return GM in self.hats

    @property
    def hats(self) -> set[int]:
        """The seats that the actor may move for."""
        return self.hats_of(self.me)

    @staticmethod
    def hats_of(seat: Seat | None) -> set[int]:
        return set() if seat is None else {seat.number, GM} if seat.gm else {seat.number}

    @property
    def everyone(self) -> set[int]:
        return {GM, *self.players}

    def people(self, seat: int) -> list[Person]:
        seats = [each for each in self.seated if (each.gm if seat == GM else each.number == seat)]
        found = (self.turn.rows.get(Person, each.user) for each in seats if each.user)
        return [person for person in found if person]

    def away(self, seat: int) -> bool:
        people = self.people(seat)
        return bool(people) and all(person.away_until > self.turn.now for person in people)

    def name(self, seat: int) -> str:
        return "the GM" if seat == GM else PARTY_NAME if seat == PARTY else self.seats[seat].name

    def names(self, seats: Collection[int]) -> str:
        return ", ".join(map(self.name, seats))

    def mention(self, seat: int) -> Text:
        people = self.people(seat)
        if seat == GM and people:
            return [joined(", ", (mention(each.name, each.id) for each in people)), " (GM)"]
        return mention(self.name(seat), people[0].id) if people else self.name(seat)

    def sheet(self, seat: int) -> Sheet:
        return self.seats[seat].sheet

    def traits(self, group: str, dropped: bool = False) -> dict[str, str]:
        names = {f"{group}.{name.lower()}": name for name in TRAITS[group].names}
        names |= {key: name for key, name in self.house.traits.items() if group_of(key) == group}
        return {
            key: name for key, name in names.items() if dropped or key not in self.house.dropped
        }

    def trait_name(self, trait: str) -> str:
        return self.traits(group_of(trait), dropped=True)[trait]

    def apply(self, effect: Effect) -> None:
        apply(self, effect)

    def note_activity(self) -> None:
        if me := self.me:
            self.game.active_at = me.acted_at = self.turn.now
            if self.timers.due("idle", 0) is None and self.game.status != "ended":
                self.timers.set("idle", 0, self.turn.now + IDLE)

    def require_gm(self, instead: str = "Ask them to do it.") -> None:
        if not self.is_gm:
            raise Refusal(f"Only the GM can do that. {instead}")

    def require_seat(self) -> Seat:
        if me := self.me:
            return me
        raise Refusal("You aren't in this game yet. Send /join to play.")

    @property
    def topic(self) -> int:
        """Where a new card goes: where it was asked for, or else beside the board."""
        return self.turn.topic if self.turn.chat == self.game.chat else self.game.topic

    def announce(self, text: Text, kind: str = "table") -> Message:
        """Tell the group, and the journal."""
        self.journal.record(kind, text)
        return self.turn.mail.owe(self.game.chat, self.topic, text, game=self.game.id)


def group_of(trait: str) -> str:
    return trait.partition(".")[0]


def mention(name: str, user: int) -> Text:
    return mark("mention", name, str(user))
