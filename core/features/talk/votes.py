"""/vote: the table decides, by a majority or at a deadline."""

from collections import Counter
from functools import partial

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Blank, Menu, SharedPrompt, make_room
from core.engine.table import Table
from core.features.scenes.prose import unspoiled
from core.features.talk.ballots import MOST_OPTIONS as MOST_OPTIONS
from core.features.talk.ballots import Reading, read_vote
from core.features.waiting import deadlines
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.tasks import Task
from core.text import Text, bold, joined
from core.timing.durations import DAY, say_duration
from core.typed import covered, spoilers

DEADLINE = 2 * DAY
ABSTAINED = -1
LONGEST_LABEL = 28


class Ballot(Struct, omit_defaults=True):
    question: str
    options: list[str]  # none for yes or no
    votes: dict[int, int] = {}  # an option's index, by seat
    closed: bool = False
    tied: bool = False
    settled: int | None = None  # the GM's pick, after a tie
    spoilers: list[str] = []
    author: int | None = None  # a seat


def _shown(options: list[str], hidden: list[str]) -> list[Text]:
    return [covered(option, hidden) for option in options] or [_("Yes"), _("No")]


def vote(table: Table, said: Said) -> None:
    if not said.words:
        NewVote.offer(table, Blank())
        return
    readings = read_vote(said.words)
    if len(readings) == 1:
        open_vote(table, readings[0], spoilers(said.text))
    else:
        WhichVote.offer(table, Readings(readings, spoilers(said.text)))


def open_vote(table: Table, reading: Reading, hidden: list[str]) -> None:
    if not table.seats.players:
        raise Refusal(_("Nobody has joined yet, so nobody can vote. Players send /join."))
    if all(map(table.seats.away, table.seats.players)):
        raise Refusal(
            _("Every player is away, so nobody can vote. /status says when they are back.")
        )
    make_room(table)
    ballot = Ballot(reading.question, reading.options, spoilers=hidden, author=table.actor.number)
    deadlines.set_deadline(
        Vote.create(table, ballot), table.uow.now + (reading.seconds or DEADLINE)
    )


class NewVote(Menu[Blank]):
    kind = "new vote"
    State = Blank

    def card(self, page: Page) -> Card:
        question = _(
            "Write the question, then each option on a line. Add (24h) to close it sooner."
        )
        return Card([question], who=self.table.seats.everyone, on_reply=self._written)

    def _written(self, words: str) -> None:
        assert self.uow.said
        vote(self.table, self.uow.said)


class Readings(Struct):
    readings: list[Reading]
    spoilers: list[str]


class WhichVote(Menu[Readings]):
    """Shows its author the ways in which a vote can be read."""

    kind = "which vote"
    State = Readings

    def card(self, page: Page) -> Card:
        hidden, choices = self.state.spoilers, []
        lines: list[Text] = [_("Which vote do you mean? For another, put each option on a line.")]
        for number, reading in enumerate(self.state.readings, 1):
            options = _shown(reading.options, hidden)
            lines.append([f"\n{number}. ", bold(covered(reading.question, hidden))])
            lines += [["• ", option] for option in options]
            if reading.seconds:
                lines.append(_("Closes in {duration}", duration=say_duration(reading.seconds)))
            label = f"{number}. " + " / ".join(map(unspoiled, options))
            choices.append(Choice(label, f"open.{number}", partial(self._open, reading)))
        return Card(lines, [*grid(choices, 1), [done(_("Cancel"))]], self.table.seats.everyone)

    def _open(self, reading: Reading) -> None:
        self.erase()
        self.uow.message, self.uow.typed = self.row.source, self.row.typed
        open_vote(self.table, reading, self.state.spoilers)

    def edited(self, said: Said) -> None:
        if said.command in ("vote", "") and self.table.actor.seat:
            self.erase()
            vote(self.table, said)


class Vote(SharedPrompt[Ballot]):
    kind = "vote"
    skips_at_deadline = True
    State = Ballot

    def title(self) -> str:
        return f"🗳 {unspoiled(covered(self.state.question, self.state.spoilers))}"

    @property
    def halted(self) -> bool:
        """One begun after the X is live, as the table may be choosing how to go on."""
        return self.number in self.table.game.halts and bool(self.awaited())

    @property
    def options(self) -> list[Text]:
        return _shown(self.state.options, self.state.spoilers)

    @property
    def tally(self) -> Counter[int]:
        return Counter(vote for vote in self.state.votes.values() if vote != ABSTAINED)

    @property
    def undecided(self) -> list[int]:
        table = self.table
        return [
            seat
            for seat in table.seats.players
            if seat not in self.state.votes and not table.seats.away(seat)
        ]

    def awaited(self) -> dict[int, Task]:
        if self.state.closed:
            return {GM: Task.SETTLE_TIE} if self.state.tied else {}
        return dict.fromkeys(self.undecided, Task.VOTE)

    def settle(self) -> None:
        if not self.state.closed:
            players = self.table.seats.players
            self.state.votes = {s: vote for s, vote in self.state.votes.items() if s in players}
        voters = self.tally.total() + len(self.undecided)
        majority = 2 * max(self.tally.values(), default=0) > voters
        if not self.state.closed and (majority or not self.undecided):
            self.close()

    def close(self) -> None:
        self.state.closed = self.news = True
        self.state.tied = len(self._best) > 1
        self.table.timers.clear("deadline", self.number)
        self.table.journal.record("vote", joined("\n", self._lines()), prompt=self.number)

    def cancel(self) -> None:
        self.state.closed, self.state.tied = True, False

    def skip(self, seat: int) -> None:
        if not self.state.closed:
            self.state.votes.setdefault(seat, ABSTAINED)

    def cast(self, option: int) -> str:
        if self.state.votes.get(self.table.actor.number) == option:
            raise Refusal(_("That is your vote already. Tap another option to change it."))
        self.state.votes[self.table.actor.number] = option
        return _("You voted: {option}", option=self._labels()[option])

    def edited(self, said: Said) -> None:
        state = self.state
        if said.command not in ("vote", "") or state.closed:
            return
        if state.votes:
            raise Refusal(_("Votes have been cast, so I can't apply that edit. Start a new /vote."))
        reading, *others = read_vote(said.words)
        if others:
            raise Refusal(_("That edit can be read in several ways. Put each option on a line."))
        state.question, state.options = reading.question, reading.options
        state.spoilers = spoilers(said.text)
        if reading.seconds:
            deadlines.set_deadline(self, self.uow.now + reading.seconds)
        self.touch()

    def stakes(self) -> object:
        return self.state.options

    @property
    def _best(self) -> list[int]:
        tally = self.tally
        leaders = [index for index, votes in tally.items() if votes == max(tally.values())]
        return leaders if self.state.settled is None else [self.state.settled]

    @property
    def _numbered(self) -> bool:
        """Options that a button would cut short or uncover are listed in the text."""
        return any(not isinstance(each, str) or len(each) > LONGEST_LABEL for each in self.options)

    def _labels(self) -> list[str]:
        numbered = self._numbered
        return [f"{n}. " * numbered + unspoiled(each) for n, each in enumerate(self.options, 1)]

    def _settle_tie(self, index: int) -> None:
        self.state.settled = index
        self.close()

    def _lines(self) -> list[Text]:
        state, options, numbered = self.state, self.options, self._numbered
        lines: list[Text] = [["🗳 ", bold(covered(state.question, state.spoilers))]]
        for index, option in enumerate(options):
            voters = [seat for seat, vote in state.votes.items() if vote == index]
            count = f": {len(voters)} · {self.table.seats.names(voters)}" if voters else ""
            if voters or numbered:
                lines.append([f"{index + 1}. " * numbered, option, count])
        if state.closed:
            best = bold(joined(" / ", (options[index] for index in self._best)))
            if len(self._best) > 1:
                lines.append(_("A tie: {options}", options=best))
            elif state.settled is not None:
                lines.append(_("Decided: {option}. The GM settled a tie.", option=best))
            elif self._best:
                lines.append(_("Decided: {option}", option=best))
            else:
                lines.append(_("Closed with no votes."))
        return lines

    def card(self, page: Page) -> Card | None:
        table, state, labels = self.table, self.state, self._labels()
        if state.closed:
            tied = self._best if state.tied else []
            picks = [Choice(labels[n], f"tie.{n}", partial(self._settle_tie, n)) for n in tied]
            told = "" if tied or state.settled is not None else table.seats.mention(GM)
            return Card([*self._lines(), told], grid(picks, 1), {GM}) if page == MAIN else None
        if page == ("more",):
            close = Choice(_("Close the vote now"), "close", self.close, CLOSE)
            rows = [[close], *deadlines.gm_rows(self), [done(_("Leave it open"))]]
            return Card([self.title()], rows, {GM})
        if page != MAIN:
            return deadlines.page(self, page)
        options = [
            Choice(label, f"vote.{index}", partial(self.cast, index), staked=True)
            for index, label in enumerate(labels)
        ]
        rows = grid(options, 2 if max(map(len, labels)) <= 18 else 1)
        return Card(
            self._lines(), [*rows, [opens(_("More"), "more", who={GM})]], table.seats.players
        )
