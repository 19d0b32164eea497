"""The bench: the GM marks a player as away from one game, until a time or their next move."""

from math import inf

from core.engine.commands import run
from core.engine.pages import moment
from core.engine.table import Table
from core.features.waiting import reminders, schedule
from core.i18n import _
from core.sheets import GM
from core.store.models import Seat, Timer
from core.text import Text, bold


def bench(table: Table, seat: Seat, until: float = inf) -> None:
    seat.benched_until = until
    table.board_stale = table.cards_stale = True
    table.timers.clear("unbench", seat.number)
    if until < inf:
        table.timers.set("unbench", seat.number, until)
    for person in table.seats.people(seat.number):
        with table.uow.speaking_to(person):
            news = _news(table, until)
        table.uow.mail.enqueue(
            person.id, 0, news, game=table.game.id, owner=person.id, delivery_mode="waking"
        )


def _news(table: Table, until: float) -> Text:
    title = bold(table.game.title)
    if until == inf:
        news = _("🌴 {game} goes on without you for now.", game=title)
    else:
        when = moment(table, until)
        news = _("🌴 {game} goes on without you until {when}.", game=title, when=when)
    return [news, " ", _("Make any move there, or send /back, and you are in again, with a recap.")]


def unbench(table: Table, seat: Seat) -> None:
    seat.benched_until = 0
    table.board_stale = table.cards_stale = True
    table.timers.clear("unbench", seat.number)
    schedule.start_over(table, {seat.number})
    if seat is table.actor.seat:
        run(table, "recap")


def time_is_up(table: Table, timer: Timer) -> None:
    unbench(table, table.seats[timer.subject])


def notice_move(table: Table) -> None:
    """Any move of theirs ends a benching, and the GM's question about one."""
    seat, now = table.actor.seat, table.uow.now
    if seat and seat.acted_at == now:
        if seat.reported_at:
            seat.reported_at = 0
            reminders.redraw(table, GM)
        if seat.benched_until > now:
            unbench(table, seat)
