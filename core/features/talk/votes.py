"""/vote: the table decides, by a majority or at a deadline."""

import re
from collections import Counter
from functools import partial

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Blank, Menu, SharedPrompt, make_room
from core.engine.table import Table
from core.features.waiting import deadlines
from core.refusal import Refusal
from core.sheets import GM
from core.tasks import Task
from core.text import Text, bold, joined
from core.timing.durations import DAY, as_duration, read_duration
from core.typed import limited, named, take_notes

MOST_OPTIONS = 10
DEADLINE = 2 * DAY
ABSTAINED = -1
_ASKING = re.compile(r"(shall|should|do|does|will|would|can|is|are) (we|i|you|it|they) ", re.I)


class Ballot(Struct, omit_defaults=True):
    question: str
    options: list[str]
    votes: dict[int, int] = {}  # an option's index, by seat
    closed: bool = False
    tied: bool = False
    settled: int | None = None  # the GM's pick, after a tie


def vote(table: Table, said: Said) -> None:
    if said.words:
        open_vote(table, said.words)
    else:
        NewVote.offer(table, Blank())


def read(words: str) -> tuple[Ballot, float]:
    """A question with no options is one for yes or no."""
    spans = []

    def span(note: str) -> bool:
        note = re.sub("(?i)^(deadline:?|in|for) ", "", note)
        if as_duration(note):
            spans.append(read_duration(note))
        return bool(as_duration(note))

    question, *options = (take_notes(line, span) for line in words.split("\n"))
    if not any(options):
        asked = re.fullmatch(r"(.+?[?:]) (.+)", question)
        listed = asked[2] if asked else question
        options = re.split(r"[,;|/](?: or )?| or ", listed.rstrip("?"))
        prose = re.search(r", (and|but|so|because) ", listed) and " or " not in listed
        if len(options) < 2 or prose or not (asked or re.search(r"[;|]| or | / ", listed)):
            options = ["Yes", "No"]
        elif asked or not _ASKING.match(question):
            question = asked[1] if asked else "Which?"
        else:  # “Shall we go left or right?” keeps its words, and offers its last ones
            options[0] = " ".join(options[0].split()[-len(options[1].split()) :])
    options = [re.sub(r"^(-|\*|[0-9]+[.)]) ", "", option.strip()) for option in options]
    options = list(dict.fromkeys(named(option, "option") for option in options if option))
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise Refusal(f"A vote takes 2 to {MOST_OPTIONS} options. Put each on a line of its own.")
    return Ballot(limited(question, "question"), options), spans[-1] if spans else DEADLINE


def open_vote(table: Table, words: str) -> None:
    if not table.seats.players:
        raise Refusal("Nobody has joined yet, so nobody can vote. Players send /join.")
    if all(map(table.seats.away, table.seats.players)):
        raise Refusal("Every player is away, so nobody can vote. /status says when they are back.")
    make_room(table)
    ballot, span = read(words)
    deadlines.set_deadline(Vote.create(table, ballot), table.uow.now + span)


class NewVote(Menu[Blank]):
    kind = "new vote"
    State = Blank

    def card(self, page: Page) -> Card:
        question = "Write the question, then each option on a line. Add (24h) to close it sooner."
        return Card(
            [question], who=self.table.seats.everyone, on_reply=partial(open_vote, self.table)
        )


class Vote(SharedPrompt[Ballot]):
    kind = "vote"
    skips_at_deadline = True
    State = Ballot

    def title(self) -> str:
        return f"🗳 {self.state.question}"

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
            raise Refusal("That is your vote already. Tap another option to change it.")
        self.state.votes[self.table.actor.number] = option
        return f"You voted: {self.state.options[option]}"

    def edited(self, said: Said) -> None:
        if said.command == "vote" and not self.state.votes and not self.state.closed:
            self.state, span = read(said.words)
            if span != DEADLINE:
                deadlines.set_deadline(self, self.uow.now + span)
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
        """Options too long for their buttons are listed in the text."""
        return max(map(len, self.state.options)) > 28

    def _label(self, index: int) -> str:
        return f"{index + 1}. " * self._numbered + self.state.options[index]

    def _settle_tie(self, index: int) -> None:
        self.state.settled = index
        self.close()

    def _lines(self) -> list[Text]:
        state = self.state
        lines: list[Text] = [["🗳 ", bold(state.question)]]
        for index in range(len(state.options)):
            voters = [seat for seat, vote in state.votes.items() if vote == index]
            count = f": {len(voters)} · {self.table.seats.names(voters)}" * bool(voters)
            lines.append(f"{self._label(index)}{count}" * bool(voters or self._numbered))
        if state.closed:
            best = [state.options[index] for index in self._best]
            verdict = "Decided: " if len(best) == 1 else "A tie: "
            lines.append([verdict, bold(" / ".join(best))] if best else "Closed with no votes.")
        return lines

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        if state.closed:
            tied = self._best if state.tied else []
            picks = [Choice(self._label(n), f"tie.{n}", partial(self._settle_tie, n)) for n in tied]
            told = "" if tied else table.seats.mention(GM)
            card = Card([*self._lines(), told], grid(picks, 1), {GM})
            return card if page == MAIN else None
        if page == ("more",):
            close = Choice("Close the vote now", "close", self.close, CLOSE)
            return Card(
                [self.title()], [[close], *deadlines.gm_rows(self), [done("Leave it open")]], {GM}
            )
        if page != MAIN:
            return deadlines.page(self, page)
        options = [
            Choice(self._label(index), f"vote.{index}", partial(self.cast, index), staked=True)
            for index in range(len(state.options))
        ]
        across = 2 if max(map(len, state.options)) <= 18 else 1
        return Card(
            self._lines(),
            [*grid(options, across), [opens("More", "more", who={GM})]],
            table.seats.players,
        )
