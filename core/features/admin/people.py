"""People change: leaving, co-GMs, handing over, removing a player, a GM who has gone."""

from collections.abc import Callable
from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, back, done, grid, opens
from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.seats import chats, seating
from core.features.waiting import nudges
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Person, Seat
from core.text import bold
from core.timing.durations import WEEK, say_duration

GONE_AFTER = WEEK  # without a move, after which a group admin may replace the GM
GONE_AFTER_PAUSE = 8 * WEEK


def _gms(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.seated if seat.gm and seat.user]


def require_other_gm(table: Table, seat: Seat) -> None:
    if _gms(table) == [seat]:
        raise Refusal(f"“{table.game.title}” would have no GM. Hand it over with /gm, or /endgame.")


def leave(table: Table, said: Said) -> None:
    require_other_gm(table, table.actor.require_seat())
    chats.leave(table, table.actor.require_seat())


def _step_down(table: Table, seat: Seat) -> None:
    seat.gm = False
    if not seat.playing:
        seating.unseat(table, seat, "left")


def appoint(table: Table, seat: Seat, replacing: list[Seat], announcement: str) -> None:
    seat.gm = True
    for old in replacing:
        if old is not seat:
            _step_down(table, old)
    seat.acted_at = table.uow.now
    nudges.start_over(table, {GM})
    seating.seats_changed(table)
    table.announce(announcement)


class Takeover(Struct):
    admin: int = 0  # who asked to name a new GM
    user: int = 0  # and whom


def gm(table: Table, said: Said) -> None:
    named = addressed(table, said.text)
    named.require_known()
    People.offer(table, Takeover(), ("seat", named.seats[0]) if named.seats else MAIN)


class People(Menu[Takeover]):
    kind = "people"
    State = Takeover

    def card(self, page: Page) -> Card:
        table = self.table
        if not table.actor.is_gm:
            return self._taking_over()
        match page:
            case ("seat", int(number), *sure) if number > GM and number in table.seats.all:
                return self._seat(table.seats.all[number], bool(sure))
        seats = [s for s in table.seats.all.values() if s.number > GM and s.gone in ("", "removed")]
        names = [
            opens(
                seat.name + " · GM" * seat.gm + " · removed" * bool(seat.gone), "seat", seat.number
            )
            for seat in seats
        ]
        return Card(
            ["Pick someone. A new co-GM joins first."], [*grid(names, 2), [done("Close")]], {GM}
        )

    def _seat(self, seat: Seat, sure: bool) -> Card:
        table, me = self.table, self.table.actor.require_seat()

        def way(label: str, act: Callable[[], None], to: Page = MAIN) -> Choice:
            return Choice(label, label, act, to)

        def demote() -> None:
            require_other_gm(table, seat)
            _step_down(table, seat)
            seating.seats_changed(table)
            table.announce(f"{seat.name} is no longer a GM.")

        def remove() -> None:
            seating.unseat(table, seat, "removed")
            table.announce(f"{seat.name} is out of the game. Their character is kept.")

        def only_run() -> None:
            seating.excuse(table, seat)
            seat.playing = False
            table.announce(f"{seat.name} now only runs the game. Their character is kept.")

        if sure and seat is not me and seat.user and not seat.gone:
            hand_over = partial(appoint, table, seat, [me], f"{seat.name} now runs the game.")
            question = f"Hand the game, and its secrets, to {seat.name}? You stop being a GM."
            return Card([question], [[way("Hand it over", hand_over, CLOSE)], [back()]], {GM})
        ways = []
        if seat.gone == "removed":
            ways.append(way("Let them /join again", partial(setattr, seat, "gone", "left")))
        elif seat.gm:
            ways.append(way("No longer a GM", demote, CLOSE))
            ways += [way("No longer a player", only_run)] * seat.playing
        elif seat.user and not seat.gone:
            ways.append(
                way("Make co-GM", partial(appoint, table, seat, [], f"{seat.name} is now a co-GM."))
            )
        if seat is not me and not seat.gone:
            ways += [opens("Hand the game over…", "seat", seat.number, "sure")] * bool(seat.user)
            ways.append(way("Remove from the game", remove))
        return Card(
            [bold(seat.name), "A co-GM sees every secret."], [*grid(ways, 1), [back()]], {GM}
        )

    @property
    def _patience(self) -> float:
        return GONE_AFTER_PAUSE if self.table.game.status == "paused" else GONE_AFTER

    def _has_gone(self) -> bool:
        table = self.table
        heard = [seat.acted_at for seat in _gms(table)]
        promised = [
            person.away_until for person in table.seats.people(GM) if person.away_until < inf
        ]
        return all(at + self._patience <= self.uow.now for at in (*heard, *promised))

    def _taking_over(self) -> Card:
        table = self.table
        if not self._has_gone():
            names = ", ".join(seat.name for seat in _gms(table))
            idle = say_duration(self._patience)
            rule = f"If they leave, or make no move for {idle}, a group admin can name another."
            return Card(
                [f"GM: {names}. They can hand the game over with /gm.", rule], [[done("Close")]]
            )
        others = {seat.user: seat.name for seat in table.seats.seated if seat.user}
        choices = [
            Choice(name, f"gm.{user}", partial(self._ask_telegram, user))
            for user, name in (others | {self.uow.user: "Me"}).items()
        ]
        question = "The GM has gone. A group admin can name a new one: who?"
        return Card([question], [*grid(choices, 2), [done("Cancel")]])

    def _ask_telegram(self, user: int) -> str:
        self.state.admin, self.state.user = self.uow.user, user
        self.uow.job("admin", self.table.game.chat, str(self.uow.user), self.row.id)
        return "Checking that you are a group admin…"

    def reported(self, answer: object) -> None:
        table, person = self.table, self.uow.session.get(Person, self.state.user)
        self.erase()
        if not answer:
            self.uow.reply("Only a group admin can name a new GM. Ask one to send /gm.")
        elif person and self._has_gone():
            seat = seating.seat_for(table, person)
            appoint(table, seat, _gms(table), f"A group admin has made {seat.name} the GM.")
