"""Going on without someone who hasn't moved."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Page, Reaction, done, grid, opens
from core.engine.buttons import digest
from core.engine.prompts import SharedPrompt
from core.engine.table import Table
from core.features.waiting import bench, pending
from core.features.waiting.pending import PendingMove
from core.features.waiting.reminders import Reminder
from core.i18n import _, ngettext, pgettext
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Person
from core.text import Text, short

MOST_LISTED = 5


def overdue(prompt: SharedPrompt[Any], seat: int) -> None:
    """Follow their standing orders, and ask the GM if that doesn't clear it."""
    if not (_play(prompt, seat, asked=False) and seat not in prompt.awaited()):
        prompt.row.waits[seat].gm_asked = True
        prompt.table.timers.clear("nudge", prompt.number, seat)
        _ask_the_gm(prompt, seat)


def missed(prompt: SharedPrompt[Any], seat: int) -> None:
    """Skip someone at a deadline. If they were silent throughout, offer the GM the bench, once."""
    theirs, since = prompt.table.seats[seat], prompt.row.waits[seat].since
    _skip(prompt, seat)
    if theirs.acted_at <= since and theirs.reported_at <= theirs.acted_at:
        _ask_the_gm(prompt, seat)


def _ask_the_gm(prompt: SharedPrompt[Any], seat: int) -> None:
    table = prompt.table
    table.seats[seat].reported_at = table.uow.now
    for person in table.seats.people(GM):
        card = next((each for each in Stalled.sent_to(table, person) if each.fresh), None)
        card = card or Stalled.send(table, person, Absences({}, 0), prompt.row.topic)
        card.state.about.setdefault(seat, []).append(prompt.number)
        card.state.at = prompt.uow.now
        card.touch()


def _play(prompt: SharedPrompt[Any], seat: int, asked: bool) -> bool:
    return prompt.move(partial(prompt.play_for, seat, asked))


def play_for(prompts: list[SharedPrompt[Any]], seat: int) -> str:
    played = [_play(prompt, seat, asked=True) for prompt in prompts]
    if not any(played):
        raise Refusal(_("Its card asks something first, such as a rating. Answer that, or Skip."))
    return _("Played for them.")


def _skip(prompt: SharedPrompt[Any], seat: int) -> None:
    table = prompt.table
    line = _("{name} was skipped: {card}", name=table.seats.name(seat), card=prompt.title())
    table.journal.record("skip", line, seat=seat, prompt=prompt.number)
    prompt.move(partial(prompt.skip, seat))


def skip(prompts: list[SharedPrompt[Any]], seat: int) -> str:
    for prompt in prompts:
        _skip(prompt, seat)
    if all(prompt.skips_at_deadline for prompt in prompts):
        return _("Skipped.")
    return _("Skipped. A roll that was theirs alone, and not yet rolled, is cancelled.")


class Absences(Struct):
    about: dict[int, list[int]]  # prompts, by seat
    at: float


class Stalled(Reminder[Absences]):
    """Asks the GM what to do about players who haven't moved."""

    kind = "stalled"
    State = Absences

    def _absent(self) -> dict[int, list[PendingMove]]:
        """Those who have still not moved, each with whatever still waits on them."""
        table, state = self.table, self.state
        waiting = pending.pending_moves(table, set(state.about))
        absent = {}
        for seat in state.about.keys() & table.seats.players:
            moves = [m for m in waiting if m.seat == seat and m.wait.since <= state.at]
            moves = [m for m in moves if m.prompt.number in state.about[seat]]
            theirs = table.seats[seat]
            if moves or (theirs.acted_at < theirs.reported_at and not table.seats.away(seat)):
                absent[seat] = moves
        return dict(sorted(absent.items()))

    def card(self, page: Page) -> Card | None:
        table, absent = self.table, self._absent()
        if not absent:
            return None
        moves = {move.prompt.number: move for theirs in absent.values() for move in theirs}
        listed = list(moves.values())[:MOST_LISTED]
        heading = ngettext(
            "⏳ {who}: {names} hasn't moved.",
            "⏳ {who}: {names} haven't moved.",
            len(absent),
            who=self.greeting(table),
            names=table.seats.names(absent),
        )
        ways = [r for seat in absent for r in self._ways(seat, absent[seat], len(absent) == 1)]
        cards = grid(pending.bringing([move.prompt for move in listed]), 1)
        again = _("I won't ask again. /status lists it, and More on its card has the same choices.")
        wait = Choice(_("Wait"), "wait", lambda: Answer(again, alert=True), CLOSE)
        last = wait if listed else done(_("Keep waiting for them"))
        rows = [*ways, *cards]
        if len(absent) > 1 and page != ("each",):
            go_on = partial(self._go_on, absent)
            move = f"bench.{digest(list(absent))}"
            label = pgettext("several players", "Go on without them")
            rows = [
                [Choice(label, move, go_on, style="primary")],
                [opens(_("One by one…"), "each")],
            ]
        return Card([heading, *(move.line() for move in listed)], [*rows, [last]], {GM})

    def _ways(self, seat: int, moves: list[PendingMove], alone: bool) -> list[list[Choice]]:
        prompts, name = [move.prompt for move in moves], self.table.seats.name(seat)
        go_on = Choice(
            _("Go on without them") if alone else _("Go on without {name}", name=name),
            f"bench.{seat}",
            partial(self._go_on, {seat: moves}),
            style="primary",
        )
        play = Choice(
            _("Play for them") if alone else _("Play for {name}", name=name),
            f"play.{seat}",
            partial(play_for, prompts, seat),
        )
        once = Choice(
            _("Skip") if alone else _("Skip {name}", name=name),
            f"skip.{seat}",
            partial(skip, prompts, seat),
        )
        playable = any(not prompt.skips_at_deadline for prompt in prompts)
        for choice in (play, once):
            choice.do = partial(self._settled, seat, choice.do)
        return [[go_on], [*[play] * playable, *[once] * bool(prompts)]]

    def _settled(self, seat: int, act: Callable[[], Reaction] | None) -> Reaction:
        del self.state.about[seat]
        return act and act()

    def _go_on(self, absent: dict[int, list[PendingMove]]) -> Answer:
        table = self.table
        for seat, moves in absent.items():
            skip([move.prompt for move in moves], seat)
            bench.bench(table, table.seats[seat])
        name = short(table.seats.names(absent), 120)
        return Answer(_("Nothing waits for {name} until they next move.", name=name), alert=True)


def report_unreachable(table: Table, person: Person, topic: int) -> None:
    """Tell the GM, once for as long as it lasts, of a player whom no nudge can ring."""
    seat = table.seats.of(person.id)
    if seat and not seat.gm and not seat.unreachable:
        seat.unreachable = True
        for gm in table.seats.people(GM):
            Unreachable.send(table, gm, Unreached(seat.number), topic)


class Unreached(Struct):
    seat: int


class Unreachable(Reminder[Unreached]):
    kind = "unreachable"
    State = Unreached

    def card(self, page: Page) -> Card | None:
        table, seat = self.table, self.state.seat
        if all(person.reachable for person in table.seats.people(seat)):
            return None
        link = f"https://t.me/{self.uow.host.username}?start=todo"
        lines: list[Text] = [
            _(
                "🔕 {who}: I can't reach {name}.",
                who=self.greeting(table),
                name=table.seats.name(seat),
            ),
            _("Quiet hours keep the group silent, and they haven't opened our private chat."),
            _("Pass this link on to them: {link}", link=link),
        ]
        return Card(lines, [[done(_("Close"))]], {GM})
