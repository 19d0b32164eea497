"""/away and /back: nobody waits on, or nudges, someone who is away."""

import re
from contextlib import suppress
from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens
from core.engine.commands import run
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import acting_seats_of
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import seating
from core.features.waiting import nudges
from core.refusal import Refusal
from core.store.models import Timer
from core.timing.durations import DAY, WEEK, say_duration
from core.timing.moments import read_moment, say_moment


def _zone(uow: UnitOfWork) -> str:
    return uow.me.zone or next((table.settings.zone for table in uow.my_tables()), "")


def set_away(uow: UnitOfWork, until: float) -> None:
    person = uow.me
    person.away_until = until
    for table in uow.my_tables():
        seating.expect_back(table, table.actor.require_seat(), person)
        table.board_stale = table.cards_stale = True
        if not until:
            nudges.start_over(table, table.actor.acting_seats)
    if not until:
        uow.reply(f"Welcome back, {person.name}. /recap catches you up.")
        return
    when = "further notice" if until == inf else say_moment(until, _zone(uow))
    if uow.now + 26 * WEEK < until < inf:
        when += f", which is {(until - uow.now) // WEEK:.0f} weeks off"
    uow.reply(f"{person.name} is away until {when}. Scenes won't wait. /back ends it sooner.")


def absence_changed(table: Table, timer: Timer) -> None:
    """Someone's absence has begun or ended."""
    table.board_stale = table.cards_stale = True
    for person in table.seats.people(timer.subject):
        seating.expect_back(table, table.seats.all[timer.subject], person)
    nudges.start_over(table, acting_seats_of(table.seats.all[timer.subject]))


def _read(uow: UnitOfWork, words: str) -> list[float]:
    words = re.sub(r"(?i)^(for |over )?(this |the )?weekend\b", "monday", words)
    words = re.sub(r"(?i)^back (on )?", "", words)
    with suppress(Refusal):
        return read_moment(words, uow.now, _zone(uow))
    return read_moment(re.split(r",| \(| - ", words)[0], uow.now, _zone(uow))  # less its reason


class Meanings(Struct):
    moments: list[float] = []


def away(uow: UnitOfWork, said: Said) -> None:
    if said.words.startswith("@"):
        raise Refusal("Each person sends their own /away. A GM can Skip someone, under More.")
    moments = _read(uow, said.words) if said.words else []
    if len(moments) == 1:
        set_away(uow, moments[0])
    else:
        Away.offer(uow, Meanings(moments))


def come_back(uow: UnitOfWork, said: Said) -> None:
    if uow.me.away_until <= uow.now:
        raise Refusal("You aren't marked as away. /recap catches you up.")
    set_away(uow, 0)


class Away(Menu[Meanings]):
    kind = "away"
    State = Meanings

    def card(self, page: Page) -> Card:
        uow = self.uow
        if page == ("typed",):
            return Card(["Until when? Such as: friday, 14 March, 10d"], on_reply=self._typed)
        moments = {say_moment(at, _zone(uow)): at for at in self.state.moments}
        spans = {say_duration(span): uow.now + span for span in (DAY, 3 * DAY, WEEK)}
        choices = [
            Choice(label, label, partial(set_away, uow, until), CLOSE)
            for label, until in (moments or spans | {"Until I'm back": inf}).items()
        ]
        question = "Which do you mean?" if moments else "Away for how long?"
        last = [opens("Another time…", "typed"), done("Cancel")]
        return Card([question], [*grid(choices, 1 if moments else 2), last])

    def _typed(self, words: str) -> None:
        self.erase()
        run(self.uow, "away", words)
