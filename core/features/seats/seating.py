"""Taking and leaving seats."""

import hmac
import secrets
from functools import partial
from math import inf
from typing import Any

from core.engine.bulk import Bulk
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Prompt, SharedPrompt, numbered, prompt_of
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.waiting import reach, reminders
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.store.models import Message, Person, Seat
from core.store.session import recall, remember
from core.typed import NAME_LIMIT, named, same

LOBBY = -1  # its card's number in every game
MOST_SEATED = 50
MOST_SEATS = 500  # with those who have left or retired


def add_seat(table: Table, number: int, name: str, **details: object) -> Seat:
    seats = table.seats.all
    seats[number] = table.uow.session.add(
        Seat, game=table.game.id, number=number, name=name, **details
    )
    return seats[number]


def _taken(table: Table, but: Seat | None) -> list[str]:
    return [
        "GM",
        "party",
        table.seats.name(PARTY),
        *(seat.name for seat in table.seats.seated if seat.playing and seat is not but),
    ]


def rename(table: Table, seat: Seat, words: str) -> None:
    name = named(words, _("Character's name")).removeprefix("@") or "@"
    if same(name, _taken(table, seat)):
        raise Refusal(_("“{name}” is taken at this table. Choose another name.", name=name))
    if name != seat.name:
        table.journal.record("table", _("{old} is now called {new}.", old=seat.name, new=name))
    seat.name = name
    retag(table)
    seats_changed(table)


def seat_for(table: Table, person: Person) -> Seat:
    """Their seat, the one that they left, or a new one."""
    theirs = (s for s in table.seats.all.values() if s.user == person.id and s.gone != "retired")
    seat = next(theirs, None)
    if seat and not seat.gone:
        return seat
    if len(table.seats.seated) >= MOST_SEATED or (not seat and len(table.seats.all) >= MOST_SEATS):
        raise Refusal(
            _(
                "The table is full: {people} people, or {characters} characters. Ask the GM.",
                people=MOST_SEATED,
                characters=MOST_SEATS,
            )
        )
    seat = seat or add_seat(table, table.next_number(), person.name[:NAME_LIMIT], user=person.id)
    seat.gone, base, copy = "", seat.name, 1
    while same(seat.name, _taken(table, seat)):
        copy += 1
        seat.name = f"{base[:60]} {copy}"
    expect_back(table, seat, person)
    seats_changed(table)
    return seat


def fingerprint(table: Table) -> str:
    """A keyed hash of the acting user, which differs from game to game."""
    if not (key := recall("fingerprint key")):
        remember("fingerprint key", key := secrets.token_hex())
    who = f"{table.game.id} {table.uow.user}"
    return hmac.new(key.encode(), who.encode(), "sha256").hexdigest()


def require_not_removed(table: Table) -> None:
    for seat in (each for each in table.seats.all.values() if each.gone == "removed"):
        if seat.user == table.uow.user or (seat.barred and seat.barred == fingerprint(table)):
            raise Refusal(_("The GM took you out of this game. They can let you back in with /gm."))


def join(table: Table, name: str = "") -> Seat:
    person = table.uow.me
    require_not_removed(table)
    unclaimed = any(seat.playing and not seat.user for seat in table.seats.seated)
    if unclaimed and not name and not any(s.user == person.id for s in table.seats.all.values()):
        raise Refusal(
            _(
                "Characters wait to be claimed: tap yours on their card, which /status brings up. "
                "For a new character, send /join and its name."
            )
        )
    new = table.actor.seat is None or not table.actor.seat.playing
    seat = seat_for(table, person)
    seat.playing = True
    if new:
        table.journal.record("table", _("{name} joined.", name=seat.name))
    if name:
        rename(table, seat, name)
    elif seat.name != person.name:
        retag(table)
    seats_changed(table)
    table.note_activity()
    return seat


def _skip(prompt: Prompt[Any], seat: int) -> None:
    if isinstance(prompt, SharedPrompt):
        prompt.move(partial(prompt.skip, seat))


EXCUSE = Bulk("excuse", _skip)


def excuse(table: Table, seat: Seat) -> None:
    """Whatever waited on them goes on without them."""
    EXCUSE.start(table, seat.number)
    seats_changed(table)


def unseat(table: Table, seat: Seat, how: str) -> None:
    """The character is kept. The game's cards in their private chat stop following it."""
    uow = table.uow
    excuse(table, seat)
    seat.gone, seat.gm = how, False
    retag(table)
    table.timers.clear("back", seat.number)
    for copy in uow.session.find(Message, chat=seat.user or 0, game=table.game.id, status="live"):
        if how != "retired" and isinstance(prompt_of(uow, copy), SharedPrompt):
            uow.mail.delete(copy)


def expect_back(table: Table, seat: Seat, person: Person) -> None:
    """Set a timer for when their absence next begins or ends."""
    if coming := [at for at in (person.away_from, person.away_until) if table.uow.now < at < inf]:
        table.timers.set("back", seat.number, min(coming))
    else:
        table.timers.clear("back", seat.number)


def invite_to_private_chat(table: Table) -> None:
    """Once, at the next tap of someone whom nudges may fail to ring."""
    uow, seat = table.uow, table.actor.seat
    tapped = seat and uow.tapped and not seat.invited and not uow.me.reachable
    if seat and tapped and seat.number in reach.unreachable(table):
        seat.invited = True
        why = _("Quiet hours often keep this group silent. I can ring you in our private chat.")
        link_to_private_chat(uow, why, "todo")


def reached(uow: UnitOfWork) -> None:
    """The acting user has opened the private chat."""
    for table in uow.my_tables():
        seat = table.actor.require_seat()
        seat.unreachable = seat.invited = False
        reminders.redraw(table, GM)
        seats_changed(table)


def retag(table: Table) -> None:
    """Have the group's member tags follow its characters' names."""
    table.uow.job("tags", table.game.chat)


def seats_changed(table: Table) -> None:
    table.board_stale = table.cards_stale = True
    if lobby := numbered(table, LOBBY):
        lobby.touch()
