"""A game's seats, and the one that the acting user holds."""

from collections.abc import Collection
from functools import cached_property

from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, PARTY, Sheet
from core.store.models import Game, Person, Seat
from core.systems import CONTENT
from core.text import Text, joined, mark, sentences
lazy from core.engine.unit_of_work import UnitOfWork

NOBODY = -2  # the seat number of a bystander, and of a timer


class Seats:
    """Every seat of one game, by number."""

    def __init__(self, uow: UnitOfWork, game: Game) -> None:
        self.uow = uow
        self.game = game
        self._by_user: dict[int, dict[int, Seat]] = {}

    @cached_property
    def _read(self) -> dict[int, Seat]:
        """At first only those in the game now: most moves need none of the hundreds that left."""
        return self._find(gone="")

    @cached_property
    def all(self) -> dict[int, Seat]:
        self._read = self._find()
        return self._read

    def __getitem__(self, number: int) -> Seat:
        if number not in self._read:
            self._read.update(self._find(number=number))
        return self._read[number]

    def _find(self, **where: object) -> dict[int, Seat]:
        found = self.uow.session.find(Seat, game=self.game.id, **where)
        return {seat.number: seat for seat in found}

    @property
    def seated(self) -> list[Seat]:
        """The players and GMs who are in the game now."""
        return [seat for number, seat in self._read.items() if number > GM and not seat.gone]

    @property
    def players(self) -> list[int]:
        return [seat.number for seat in self.seated if seat.playing]

    @property
    def everyone(self) -> set[int]:
        return {GM, *self.players}

    def of(self, user: int) -> Seat | None:
        """Many moves need no other seat, and then no other is read."""
        seats = vars(self).get("_read") or self._by_user.get(user)
        if seats is None:
            seats = self._by_user[user] = self._find(user=user)
        return next((s for s in seats.values() if s.user == user and not s.gone), None)

    def acting_for(self, user: int) -> set[int]:
        return acting_seats_of(self.of(user))

    def people(self, number: int) -> list[Person]:
        """Whoever holds a seat. `GM` is held by every GM."""
        if number == GM:
            seats = [seat for seat in self.seated if seat.gm]
        else:
            seats = [self._read[number]] if number in self._read else []
        found = (self.uow.session.get(Person, s.user) for s in seats if s.user and not s.gone)
        return [person for person in found if person]

    def away(self, number: int) -> bool:
        return self.away_until(number) > self.uow.now

    def away_until(self, number: int) -> float:
        """By their own word, or because the GM has benched them; 0 if they are here."""
        now, seat = self.uow.now, self._read.get(number)
        own = min((p.away_until if p.is_away(now) else 0 for p in self.people(number)), default=0)
        return max(own, seat.benched_until if seat and seat.benched_until > now else 0)

    def name(self, number: int) -> str:
        if number == GM:
            return _("the GM")
        if number == PARTY:
            return _(CONTENT[self.game.system].party or N_("The party"))
        return self[number].name or _("A former player")

    def names(self, numbers: Collection[int]) -> str:
        return ", ".join(map(self.name, numbers))

    def mention(self, number: int) -> Text:
        people = self.people(number)
        if number == GM and people:
            return _("{names} (GM)", names=joined(", ", (mention(p.name, p.id) for p in people)))
        return mention(self.name(number), people[0].id) if people else self.name(number)

    def sheet(self, number: int) -> Sheet:
        return self[number].sheet


class Actor:
    """The acting user's seat and permissions in one game."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats

    @property
    def seat(self) -> Seat | None:
        user = self._seats.uow.user
        return self._seats.of(user) if user else None

    @property
    def number(self) -> int:
        seat = self.seat
        return seat.number if seat else NOBODY

    @property
    def is_gm(self) -> bool:
        seat = self.seat
        return bool(seat and seat.gm)

    @property
    def acting_seats(self) -> set[int]:
        return acting_seats_of(self.seat)

    def require_gm(self, instead: str = "") -> None:
        if not self.is_gm:
            raise Refusal(
                sentences(_("Only the GM can do that."), instead or _("Ask them to do it."))
            )

    def require_seat(self) -> Seat:
        if seat := self.seat:
            return seat
        raise Refusal(_("You aren't in this game yet. Send /join to play."))


def acting_seats_of(seat: Seat | None) -> set[int]:
    """The seats that someone may move for: their own and, for a GM, `GM`."""
    return set() if seat is None else {seat.number, GM} if seat.gm else {seat.number}


def mention(name: str, user: int) -> Text:
    return mark("mention", name, str(user))
