"""/away and /back: nobody waits on, or nudges, someone who is away."""

from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import acting_seats_of
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.me import benching
from core.features.seats import seating
from core.features.waiting import schedule
from core.features.waiting.bench import unbench
from core.i18n import _, ngettext
from core.keyword_patterns import pattern
from core.refusal import Refusal
from core.store.models import Timer
from core.text import Mark, Text, joined, mark, plain
from core.timing.absences import Absence, read_absence
from core.timing.durations import DAY, WEEK, say_duration
from core.timing.moments import say_day, say_moment
from core.typed import covered, spoilers, tidy

USUAL_DAYS = (1, 3, 7)
FAR_OFF = 26 * WEEK  # an end so distant may be a slip, so the reply says how far it is
_AT_ONCE = r"<<today|now>>\W*"


class AwayQuestion(Struct):
    """What was typed, while the person is asked how long they mean."""

    absences: list[tuple[float, float | None]] = []  # a start, and an end if there is one
    reason: Mark | None = None
    seats: list[int] = []  # if a GM is asking for these players, and not for themselves


def away(uow: UnitOfWork, said: Said) -> None:
    table, seats, text = _subject(uow, said)
    _begin_or_ask(uow, table, seats, *_read(uow, text))


def come_back(uow: UnitOfWork, said: Said) -> None:
    """`/back friday` offers to move the end of an absence. Other words are repeated."""
    table, seats, text = _subject(uow, said)
    absences, note = _read(uow, text)
    at_once = pattern(_AT_ONCE, "people", "time").fullmatch(tidy(plain(text)))
    if absences and not at_once:
        planned = 0 if seats or uow.me.away_from <= uow.now else uow.me.away_from
        moved = [
            Absence(each.start or (planned if planned < each.until else 0), each.until)
            for each in absences
        ]
        Away.offer(table or uow, _question(moved, note, seats))
        return
    news = benching.bring_back(table, seats) if table else _return(uow)
    quoted = note and not at_once and _("{name}: {words}", name=uow.me.name, words=note)
    uow.reply_to_all(joined("\n", [news, quoted or ""]))


def absence_changed(table: Table, timer: Timer) -> None:
    """Someone's absence has begun or ended."""
    table.board_stale = table.cards_stale = True
    for person in table.seats.people(timer.subject):
        seating.expect_back(table, table.seats.all[timer.subject], person)
    schedule.start_over(table, acting_seats_of(table.seats.all[timer.subject]))


def _subject(uow: UnitOfWork, said: Said) -> tuple[Table | None, list[int], Mark]:
    """The game and the players that a GM names, if any, and the rest of the text."""
    found = benching.named(uow, said) if said.words else None
    if found is None:
        return None, [], said.text
    table, names = found
    if names.seats == [table.actor.number]:
        return None, [], names.rest
    return table, names.seats, names.rest


def _read(uow: UnitOfWork, text: Mark) -> tuple[list[Absence], Text]:
    absences, reason = read_absence(tidy(plain(text)), uow.now, _zone(uow))
    return absences, reason and covered(reason, spoilers(text))


def _zone(uow: UnitOfWork) -> str:
    return uow.me.zone or next((table.settings.zone for table in uow.my_tables()), "")


def _question(absences: list[Absence], reason: Text, seats: list[int]) -> AwayQuestion:
    stored = [(each.start, each.until if each.until < inf else None) for each in absences]
    return AwayQuestion(stored, mark("", reason) if reason else None, seats)


def _begin_or_ask(
    uow: UnitOfWork, table: Table | None, seats: list[int], absences: list[Absence], reason: Text
) -> None:
    if len(absences) == 1 or (seats and not absences):
        _begin(uow, table, seats, absences[0] if absences else Absence(0, inf), reason)
    else:
        Away.offer(table or uow, _question(absences, reason, seats))


def _begin(
    uow: UnitOfWork, table: Table | None, seats: list[int], absence: Absence, reason: Text
) -> None:
    if absence.until <= uow.now:
        raise Refusal(_("That time has passed. Send /away again."))
    if table:
        benching.send_away(table, seats, absence, reason)
    else:
        _leave(uow, absence, reason)


def _record(uow: UnitOfWork, absence: Absence) -> None:
    person = uow.me
    was_away = person.is_away(uow.now)
    person.away_from, person.away_until = absence.start, absence.until
    for table in uow.my_tables():
        seating.expect_back(table, table.actor.require_seat(), person)
        table.board_stale = table.cards_stale = True
        if was_away and not person.is_away(uow.now):
            schedule.start_over(table, table.actor.acting_seats)


def _leave(uow: UnitOfWork, absence: Absence, reason: Text) -> None:
    _record(uow, absence)
    name, zone, endless = uow.me.name, _zone(uow), absence.until == inf
    start = say_moment(absence.start, zone)
    until = "" if endless else say_moment(absence.until, zone)
    if absence.start <= uow.now:
        effect = _("Scenes won't wait. /back ends it sooner.")
        news = (
            _("{name} is away until further notice.", name=name)
            if endless
            else _("{name} is away until {until}.", name=name, until=until)
        )
    else:
        effect = _("Play goes on as usual until it starts. /back calls it off.")
        news = (
            _("{name} will be away from {start} until further notice.", name=name, start=start)
            if endless
            else _(
                "{name} will be away from {start} until {until}.",
                name=name,
                start=start,
                until=until,
            )
        )
    distance = ""
    if uow.now + FAR_OFF < absence.until < inf:
        weeks = int((absence.until - uow.now) // WEEK)
        distance = ngettext("That is {count} week off.", "That is {count} weeks off.", weeks)
    why = reason and _("Reason: {reason}", reason=reason)
    uow.reply_to_all(joined("\n", [joined(" ", [news, distance, effect]), why]))


def _return(uow: UnitOfWork) -> str:
    """End the actor's absence and benchings, and say so."""
    person = uow.me
    benches = [t for t in uow.my_tables() if t.actor.require_seat().benched_until > uow.now]
    if person.is_away(uow.now) or benches:
        news = _("Welcome back, {name}. /recap catches you up.", name=person.name)
    elif person.away_until > uow.now:
        news = _("{name} won't be away after all.", name=person.name)
    else:
        raise Refusal(_("You aren't marked as away. /recap catches you up."))
    if person.is_away(uow.now) or not benches:  # coming off the bench cancels no plans
        _record(uow, Absence(0, 0))
    for table in benches:
        unbench(table, table.actor.require_seat())
    return news


class Away(Menu[AwayQuestion]):
    """Asks how long an absence is, or which of several meanings was meant."""

    kind = "away"
    State = AwayQuestion

    def card(self, page: Page) -> Card | None:
        uow, seats = self.uow, self.state.seats
        tables_run = [] if seats else benching.tables_run(uow)
        if page == ("typed",):
            question = _("When? Such as: until friday, 10d, Jan 8 - Jan 15")
            return Card([question], on_reply=self._typed)
        if page == ("players",):
            return benching.players_page(tables_run[0]) if len(tables_run) == 1 else None
        meanings = [Absence(start, until or inf) for start, until in self.state.absences]
        choices = [
            self._choice(self._label(each, meanings), f"meaning.{number}", each)
            for number, each in enumerate(meanings)
        ] or self._usual()
        if not seats and uow.me.away_until > uow.now:
            label = _("I'm back now") if uow.me.is_away(uow.now) else _("Call it off")
            choices.append(Choice(label, "back", self._back_now, CLOSE))
        if len(tables_run) == 1 and not meanings:
            choices.append(opens(_("Someone else…"), "players"))
        question = _("Which do you mean?") if meanings else _("Away for how long?")
        why = self.state.reason and _("Reason: {reason}", reason=self.state.reason)
        last = [opens(_("Another time…"), "typed"), done(_("Cancel"))]
        return Card([question, why or ""], [*grid(choices, 1 if meanings else 2), last])

    @property
    def _game(self) -> Table | None:
        return self.table if self.state.seats else None

    def _usual(self) -> list[Choice]:
        lengths = [
            self._choice(
                say_duration(days * DAY), f"days.{days}", Absence(0, self.uow.now + days * DAY)
            )
            for days in USUAL_DAYS
        ]
        return [*lengths, self._choice(_("Until I'm back"), "endless", Absence(0, inf))]

    def _choice(self, label: str, move: str, absence: Absence) -> Choice:
        seats, reason = self.state.seats, self.state.reason or ""
        return Choice(
            label, move, partial(_begin, self.uow, self._game, seats, absence, reason), CLOSE
        )

    def _label(self, absence: Absence, others: list[Absence]) -> str:
        """Two moments don't fit on a button, so times of day are left out where they can be."""
        zone = _zone(self.uow)
        if not absence.start:
            return (
                _("Until I'm back")
                if absence.until == inf
                else _("Until {until}", until=say_moment(absence.until, zone))
            )
        if absence.until == inf:
            return _("From {start}", start=say_moment(absence.start, zone))
        days = [(say_day(e.start, zone), say_day(e.until, zone)) for e in others if e.until < inf]
        say = say_day if len(set(days)) == len(days) else say_moment
        return _(
            "{start} to {until}", start=say(absence.start, zone), until=say(absence.until, zone)
        )

    def _back_now(self) -> None:
        self.uow.reply_to_all(_return(self.uow))

    def _typed(self, words: str) -> None:
        uow, table, seats = self.uow, self._game, self.state.seats
        absences, reason = read_absence(words, uow.now, _zone(uow))
        reason_typed = reason and covered(reason, spoilers(uow.said.text) if uow.said else [])
        reasons = [each for each in (self.state.reason, reason_typed) if each]
        self.erase()
        _begin_or_ask(uow, table, seats, absences, joined(" · ", reasons) if reasons else "")
