"""/away and /back for somebody else: the GM lets one game go on without a player."""

from functools import partial
from math import inf

from core.cards import CLOSE, Card, Choice, back, grid
from core.engine.addressing import Addressed, addressed
from core.engine.commands import tables_here
from core.engine.events import Said
from core.engine.pages import moment
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.waiting.bench import bench, unbench
from core.i18n import _, listing
from core.refusal import Refusal
from core.text import Text, joined
from core.timing.absences import Absence, is_about_time


def tables_run(uow: UnitOfWork) -> list[Table]:
    """The games here that the actor is a GM of."""
    return [table for table in _tables(uow) if table.actor.is_gm]


def named(uow: UnitOfWork, said: Said) -> tuple[Table, Addressed] | None:
    """The players that a command starts by naming, and their game."""
    found = [(table, addressed(table, said.text, bare_names=False)) for table in _tables(uow)]
    found = [(table, names) for table, names in found if names.seats or names.unknown]
    if not found:
        _check_unnamed(uow, said)
        return None
    known = [(table, names) for table, names in found if not names.unknown] or found[:1]
    table, names = known[0]
    if names.seats == [table.actor.number] and not names.unknown:
        return table, names
    run = [(table, names) for table, names in known if table.actor.is_gm]
    if not run:
        raise Refusal(
            _(
                "Only a GM can do that for someone else. Ask them to send their own /{command}.",
                command=said.command,
            )
        )
    if len(run) > 1:
        raise Refusal(_("They play in several of your games. Send this where that game is played."))
    run[0][1].require_known()
    return run[0]


def _check_unnamed(uow: UnitOfWork, said: Said) -> None:
    """A name with no @ may as well begin the GM's own reason."""
    if said.words.startswith("@"):
        raise Refusal(_("There is no game here with that player. Send this where they play."))
    first = said.words.partition(" ")[0]
    for table in [] if is_about_time(first) else tables_run(uow):
        if seats := addressed(table, said.text).seats:
            raise Refusal(
                _(
                    "If that is for {name}, write @{name}. "
                    "If it is about you, put those words in quotes.",
                    name=table.seats.name(seats[0]),
                )
            )


def _tables(uow: UnitOfWork) -> list[Table]:
    return uow.my_tables() if uow.private else tables_here(uow)


def send_away(table: Table, seats: list[int], absence: Absence, reason: Text = "") -> None:
    table.actor.require_gm()
    if absence.start > table.uow.now:
        raise Refusal(
            _("Only they can plan an absence ahead. Give just its end, such as: until friday")
        )
    for seat in seats:
        bench(table, table.seats.all[seat], absence.until)
    names = listing(map(table.seats.name, seats))
    if absence.until == inf:
        news: Text = _("Play goes on without {names} until they next move.", names=names)
    else:
        when = moment(table, absence.until)
        news = _(
            "Play goes on without {names} until {when}, or their next move.", names=names, when=when
        )
    table.uow.reply_to_all(joined("\n", [news, reason and _("Reason: {reason}", reason=reason)]))


def bring_back(table: Table, seats: list[int]) -> str:
    """End their benching, and say so."""
    table.actor.require_gm()
    benched = [seat for seat in seats if table.seats.all[seat].benched_until > table.uow.now]
    if not benched:
        raise Refusal(
            _("No GM has marked them as away. An absence of their own ends with their own /back.")
        )
    for seat in benched:
        unbench(table, table.seats.all[seat])
    names = listing(map(table.seats.name, benched))
    return _("Play waits for {names} again.", names=names)


def players_page(table: Table) -> Card:
    def returns(number: int) -> None:
        table.uow.reply_to_all(bring_back(table, [number]))

    choices = []
    for number in table.seats.players:
        seat = table.seats.all[number]
        if seat.benched_until > table.uow.now:
            label = _("{name} is back", name=seat.name)
            choices.append(Choice(label, f"back.{number}", partial(returns, number), CLOSE))
        elif seat is not table.actor.seat:
            leaves = partial(send_away, table, [number], Absence(0, inf))
            choices.append(Choice(seat.name, f"bench.{number}", leaves, CLOSE))
    question = _("Whom shall play go on without? It lasts until they next move.")
    return Card([question], [*grid(choices, 2), [back()]])
