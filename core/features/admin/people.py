"""People change: leaving, co-GMs, handing over, removing a player, a GM who has gone."""

from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, back, done, grid, opens
from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.seats import chats, seating
from core.features.waiting import schedule
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Person, Seat
from core.text import Text, bold, sentences, short
from core.timing.durations import WEEK, say_duration
from core.typed import covered, spoilers

GONE_AFTER = WEEK  # without a move, after which a group admin may replace the GM
GONE_AFTER_PAUSE = 8 * WEEK


def _gms(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.seated if seat.gm and seat.user]


def require_other_gm(table: Table, seat: Seat) -> None:
    if _gms(table) == [seat]:
        raise Refusal(
            _(
                "“{title}” would have no GM. Hand it over with /gm, or /endgame.",
                title=table.game.title,
            )
        )


def leave(table: Table, said: Said) -> None:
    require_other_gm(table, table.actor.require_seat())
    chats.leave(table, table.actor.require_seat())


def _step_down(table: Table, seat: Seat) -> None:
    seat.gm = False
    if not seat.playing:
        seating.unseat(table, seat, "left")


def _now_out(seat: Seat) -> str:
    return _("{name} had no character, and can /join to play.", name=seat.name) * bool(seat.gone)


def appoint(table: Table, seat: Seat, replacing: list[Seat], announcement: str) -> None:
    seat.gm = True
    for old in replacing:
        if old is not seat:
            _step_down(table, old)
    seat.acted_at = table.uow.now
    schedule.start_over(table, {GM})
    seating.seats_changed(table)
    table.announce(sentences(announcement, *map(_now_out, replacing)))


class Takeover(Struct):
    admin: int = 0  # who asked to name a new GM
    user: int = 0  # and whom


def gm(table: Table, said: Said) -> None:
    named = addressed(table, said.text)
    named.require_known()
    understood = table.actor.is_gm and len(named.seats) == 1 and not named.words
    words = covered(short(said.words, 60), spoilers(said.text))
    unused = (
        _("I haven't acted on “{words}”.", words=words) if said.words and not understood else ""
    )
    page = ("seat", named.seats[0]) if len(named.seats) == 1 else MAIN
    People.create(table, Takeover()).copies.show(page, preface=unused)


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
        names = [opens(self._label(seat), "seat", seat.number) for seat in seats]
        rows = [*grid(names, 2), [done(_("Close"))]]
        return Card([_("Pick someone. A new co-GM joins first.")], rows, {GM})

    def _label(self, seat: Seat) -> str:
        marks = [_("GM")] * seat.gm + [_("removed")] * bool(seat.gone)
        return " · ".join([self.table.seats.name(seat.number), *marks])

    def _seat(self, seat: Seat, sure: bool) -> Card:
        table, me = self.table, self.table.actor.require_seat()
        name = table.seats.name(seat.number)

        def demote() -> None:
            require_other_gm(table, seat)
            _step_down(table, seat)
            seating.seats_changed(table)
            table.announce(sentences(_("{name} is no longer a GM.", name=name), _now_out(seat)))

        def remove() -> None:
            seating.unseat(table, seat, "removed")
            table.announce(_("{name} is out of the game. Their character is kept.", name=name))

        def readmit() -> None:
            seat.gone, seat.barred = "left" if seat.name else "retired", ""

        def only_run() -> None:
            seating.excuse(table, seat)
            seat.playing = False
            seating.retag(table)
            table.announce(_("{name} now only runs the game. Their character is kept.", name=name))

        if sure and seat is not me and seat.user and not seat.gone:
            return self._handing_over(seat)
        ways = []
        if seat.gone == "removed":
            ways.append(Choice(_("Let them /join again"), "readmit", readmit, MAIN))
        elif seat.gm:
            ways.append(Choice(_("No longer a GM"), "demote", demote, CLOSE))
            ways += [Choice(_("No longer a player"), "only_run", only_run, MAIN)] * seat.playing
        elif seat.user and not seat.gone:
            promote = partial(appoint, table, seat, [], _("{name} is now a co-GM.", name=name))
            ways.append(Choice(_("Make co-GM"), "promote", promote, MAIN))
        if seat is not me and not seat.gone:
            ways += [opens(_("Hand the game over…"), "seat", seat.number, "sure")] * bool(seat.user)
            ways.append(Choice(_("Remove from the game"), "remove", remove, MAIN))
        lines: list[Text] = [bold(name), _("A co-GM sees every secret.")]
        return Card(lines, [*grid(ways, 1), [back()]], {GM})

    def _handing_over(self, seat: Seat) -> Card:
        table, me = self.table, self.table.actor.require_seat()
        name = table.seats.name(seat.number)
        hand_over = partial(appoint, table, seat, [me], _("{name} now runs the game.", name=name))

        def stay() -> None:
            seating.join(table, me.name)
            hand_over()

        lines = [_("Hand the game, and its secrets, to {name}? You stop being a GM.", name=name)]
        lines.append(_("Your private notes stay yours. Reveal any that they need, in /notes."))
        ways = [Choice(_("Hand it over"), "hand_over", hand_over, CLOSE)]
        if not me.playing:
            lines.append(_("You play no character, so that takes you out of the game."))
            ways.append(Choice(_("Hand over, stay as a player"), "stay", stay, CLOSE))
        return Card(lines, [*grid(ways, 1), [back()]], {GM})

    @property
    def _absence_allowed(self) -> float:
        return GONE_AFTER_PAUSE if self.table.game.status == "paused" else GONE_AFTER

    def _has_gone(self) -> bool:
        table = self.table
        heard = [seat.acted_at for seat in _gms(table)]
        promised = [
            person.away_until
            for person in table.seats.people(GM)
            if person.away_from <= self.uow.now and person.away_until < inf
        ]
        return all(at + self._absence_allowed <= self.uow.now for at in (*heard, *promised))

    def _taking_over(self) -> Card:
        table = self.table
        if not self._has_gone():
            names = ", ".join(seat.name for seat in _gms(table))
            lines = [
                _("GM: {names}. They can hand the game over with /gm.", names=names),
                _(
                    "If they leave, or make no move for {duration}, "
                    "a group admin can name another.",
                    duration=say_duration(self._absence_allowed),
                ),
            ]
            return Card(lines, [[done(_("Close"))]])
        others = {seat.user: seat.name for seat in table.seats.seated if seat.user}
        choices = [
            Choice(name, f"gm.{user}", partial(self._ask_telegram, user))
            for user, name in (others | {self.uow.user: _("Me")}).items()
        ]
        question = _("The GM has gone. A group admin can name a new one: who?")
        return Card([question], [*grid(choices, 2), [done(_("Cancel"))]])

    def _ask_telegram(self, user: int) -> str:
        self.state.admin, self.state.user = self.uow.user, user
        self.uow.job("admin", self.table.game.chat, str(self.uow.user), self.row.id)
        return _("Checking that you are a group admin…")

    def reported(self, answer: object) -> None:
        table, person = self.table, self.uow.session.get(Person, self.state.user)
        self.erase()
        if not answer:
            self.uow.reply(_("Only a group admin can name a new GM. Ask one to send /gm."))
        elif person and self._has_gone():
            seat = seating.seat_for(table, person)
            appoint(
                table, seat, _gms(table), _("A group admin has made {name} the GM.", name=seat.name)
            )
