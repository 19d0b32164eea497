"""Quiet hours: whose phone must not ring now."""

from peewee import SQL

from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.store.models import Game, Person, Seat
from core.store.session import GIVEN, prepared
from core.timing.hours import Quiet

_sleepers = prepared(
    Person.select(Person.zone, Person.quiet_from, Person.quiet_to)
    .from_(Game, Seat, Person)
    .where(Game.chat == GIVEN, Seat.game == Game.id, Person.id == Seat.user)
    .where(Game.status != SQL("'ended'"), Seat.gone == SQL("''"), Person.zone != SQL("''"))
)


def hours(person: Person) -> Quiet:
    """There are none until their zone is known."""
    return Quiet(
        person.zone, person.quiet_from, person.quiet_to if person.zone else person.quiet_from
    )


def sleepers(chat: int) -> list[Quiet]:
    """The quiet hours of everyone who plays in a group."""
    found = dict.fromkeys(_sleepers(chat))  # DISTINCT would double the query's cost
    return [Quiet(zone, start, end) for zone, start, end in found if start != end]


def is_quiet(uow: UnitOfWork, chat: int) -> bool:
    """Whether a message to this chat would wake someone."""
    if chat > 0:
        person = uow.session.get(Person, chat)
        return bool(person and hours(person).covers(uow.now))
    if chat not in uow.quiet_groups:
        uow.quiet_groups[chat] = any(quiet.covers(uow.now) for quiet in sleepers(chat))
    return uow.quiet_groups[chat]


def after_waking(table: Table, seat: int, since: float, seconds: float) -> float:
    """When someone in this seat has been awake for that long."""
    moments = (hours(person).after(since, seconds) for person in table.seats.people(seat))
    return min(moments, default=since + seconds)
