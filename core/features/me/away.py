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
from core.features.seats import seating
from core.features.waiting import nudges
from core.i18n import _, ngettext
from core.refusal import Refusal
from core.store.models import Timer
from core.text import Mark, Text, joined, mark
from core.timing.absences import Absence, read_absence
from core.timing.durations import DAY, WEEK, say_duration
from core.timing.moments import say_day, say_moment
from core.typed import covered, spoilers

USUAL_DAYS = (1, 3, 7)
FAR_OFF = 26 * WEEK  # an end so distant may be a slip, so the reply says how far it is


class AwayQuestion(Struct):
    """What was typed, while the person is asked how long they mean."""

    absences: list[tuple[float, float | None]] = []  # a start, and an end if there is one
    reason: Mark | None = None


def away(uow: UnitOfWork, said: Said) -> None:
    _check_own(said)
    absences, reason = read_absence(said.words, uow.now, _zone(uow))
    _leave_or_ask(uow, absences, covered(reason, spoilers(said.text)) if reason else "")


def come_back(uow: UnitOfWork, said: Said) -> None:
    """`/back friday` moves the end of an absence. Other words are shown with the welcome."""
    _check_own(said)
    absences, note = read_absence(said.words, uow.now, _zone(uow))
    shown = covered(note, spoilers(said.text)) if note else ""
    if absences and said.words.lower() not in ("today", "now"):
        start = uow.me.away_from if uow.me.away_from > uow.now else 0
        moved = [
            Absence(each.start or (start if start < each.until else 0), each.until)
            for each in absences
        ]
        _ask(uow, moved, shown)
    else:
        _end_absence(uow, shown)


def absence_changed(table: Table, timer: Timer) -> None:
    """Someone's absence has begun or ended."""
    table.board_stale = table.cards_stale = True
    for person in table.seats.people(timer.subject):
        seating.expect_back(table, table.seats.all[timer.subject], person)
    nudges.start_over(table, acting_seats_of(table.seats.all[timer.subject]))


def _check_own(said: Said) -> None:
    if said.words.startswith("@"):
        raise Refusal(
            _(
                "Each person sends their own /{command}. A GM can Skip someone, under More.",
                command=said.command,
            )
        )


def _zone(uow: UnitOfWork) -> str:
    return uow.me.zone or next((table.settings.zone for table in uow.my_tables()), "")


def _leave_or_ask(uow: UnitOfWork, absences: list[Absence], reason: Text) -> None:
    if len(absences) == 1:
        _leave(uow, absences[0], reason)
    else:
        _ask(uow, absences, reason)


def _ask(uow: UnitOfWork, absences: list[Absence], reason: Text) -> None:
    stored = [(each.start, each.until if each.until < inf else None) for each in absences]
    Away.offer(uow, AwayQuestion(stored, mark("", reason) if reason else None))


def _record(uow: UnitOfWork, absence: Absence) -> None:
    person = uow.me
    was_away = person.is_away(uow.now)
    person.away_from, person.away_until = absence.start, absence.until
    for table in uow.my_tables():
        seating.expect_back(table, table.actor.require_seat(), person)
        table.board_stale = table.cards_stale = True
        if was_away and not person.is_away(uow.now):
            nudges.start_over(table, table.actor.acting_seats)


def _leave(uow: UnitOfWork, absence: Absence, reason: Text) -> None:
    if absence.until <= uow.now:
        raise Refusal(_("That time has passed. Send /away again."))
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
    uow.reply(joined("\n", [joined(" ", [news, distance, effect]), why]))


def _end_absence(uow: UnitOfWork, note: Text = "") -> None:
    person = uow.me
    if person.away_until <= uow.now:
        raise Refusal(_("You aren't marked as away. /recap catches you up."))
    if person.is_away(uow.now):
        news = _("Welcome back, {name}. /recap catches you up.", name=person.name)
    else:
        news = _("{name} won't be away after all.", name=person.name)
    _record(uow, Absence(0, 0))
    quoted = note and _("{name}: {words}", name=person.name, words=note)
    uow.reply(joined("\n", [news, quoted]))


class Away(Menu[AwayQuestion]):
    """Asks how long an absence is, or which of several meanings was meant."""

    kind = "away"
    State = AwayQuestion

    def card(self, page: Page) -> Card:
        uow = self.uow
        if page == ("typed",):
            question = _("When? Such as: until friday, 10d, Jan 8 - Jan 15")
            return Card([question], on_reply=self._typed)
        meanings = [Absence(start, until or inf) for start, until in self.state.absences]
        if meanings:
            choices = [
                self._choice(self._label(each, meanings), f"meaning.{number}", each)
                for number, each in enumerate(meanings)
            ]
        else:
            choices = [
                self._choice(
                    say_duration(days * DAY), f"days.{days}", Absence(0, uow.now + days * DAY)
                )
                for days in USUAL_DAYS
            ]
            choices.append(self._choice(_("Until I'm back"), "endless", Absence(0, inf)))
        if uow.me.away_until > uow.now:
            label = _("I'm back now") if uow.me.is_away(uow.now) else _("Call it off")
            choices.append(Choice(label, "back", partial(_end_absence, uow), CLOSE))
        question = _("Which do you mean?") if meanings else _("Away for how long?")
        why = self.state.reason and _("Reason: {reason}", reason=self.state.reason)
        last = [opens(_("Another time…"), "typed"), done(_("Cancel"))]
        return Card([question, why or ""], [*grid(choices, 1 if meanings else 2), last])

    def _choice(self, label: str, move: str, absence: Absence) -> Choice:
        return Choice(
            label, move, partial(_leave, self.uow, absence, self.state.reason or ""), CLOSE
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

    def _typed(self, words: str) -> None:
        absences, reason = read_absence(words, self.uow.now, _zone(self.uow))
        reasons = [each for each in (self.state.reason, reason) if each]
        self.erase()
        _leave_or_ask(self.uow, absences, joined(" · ", reasons) if reasons else "")
