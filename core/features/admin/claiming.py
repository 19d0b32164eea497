"""Claiming a character that came with an imported game."""

from core.engine.table import Table
from core.features.seats import seating
from core.features.waiting import schedule
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, Sheet
from core.store.models import Seat


def unclaimed(table: Table) -> list[Seat]:
    """A GM's kept character counts too, though it isn't in play."""
    return [
        seat
        for seat in table.seats.all.values()
        if seat.number > GM and not seat.user and seat.gone in ("", "left")
        if seat.playing or seat.sheet != Sheet()
    ]


def claim(table: Table, seat: Seat) -> str:
    """A GM stays a GM. Nobody becomes one, or gets the character's earlier whispers."""
    person, gm = table.uow.me, table.actor.is_gm
    seating.require_not_removed(table)
    for theirs in list(table.seats.all.values()):
        if theirs.user == person.id and theirs.gone != "retired":
            _give_up(table, theirs)
    seat.user, seat.playing, seat.gm = person.id, True, gm
    seat.held_since = max((entry.id for entry in table.journal.latest(1)), default=0)
    seat.acted_at, seat.read_to = table.uow.now, seat.held_since
    seating.seat_for(table, person)
    seating.expect_back(table, seat, person)
    seating.seats_changed(table)
    seating.retag(table)
    schedule.start_over(table, {seat.number})
    tell(table, _("{person} has claimed {name}.", person=person.name, name=seat.name))
    return _("You are {name}. Open our private chat, for nudges and secrets.", name=seat.name)


def _give_up(table: Table, seat: Seat) -> None:
    """Only a blank seat is given up: a GM's, or that of someone who tapped Join first."""
    if seat.held_since:
        raise Refusal(_("You have {name} already. The GM can free a wrong claim.", name=seat.name))
    if seat.sheet != Sheet():
        raise Refusal(
            _("You have {name} already. Retire them in /sheet, then try again.", name=seat.name)
        )
    seating.unseat(table, seat, "retired")
    seat.playing = False


def tell(table: Table, news: str) -> None:
    """Tell the group, and leave it out of the story."""
    table.uow.mail.enqueue(table.game.chat, table.topic, news, game=table.game.id)
