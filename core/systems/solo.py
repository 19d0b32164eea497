"""A roll by one player: all its steps up to the dice, so that a system adds only its rules."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Keyboard, Page, Reaction, grid, opens
from core.i18n import _
from core.sheets import GM
from core.systems.base import Aim, Roll, RollCommand, Table, require
from core.systems.clarification import Clarification, Reading
from core.systems.negotiation import ClockLink, Negotiation, Terms, numbered
from core.systems.options import OptionReader
from core.systems.roller import Roller, own_menu, refuse_button
from core.tasks import Task
from core.text import Text, italic
from core.typed import limited, named

DESCRIPTION_LIMIT = 1000
MARKS = ("❌", "⚠️", "✅")  # bad, mixed and good for the player
MOST_BUTTONS = 5  # on a shared card that isn't a picker


class SoloState[T: Terms](Struct, omit_defaults=True):
    negotiation: Negotiation[T]
    description: str = ""
    unclear: list[Clarification] = []
    typed_whole: bool = False  # so it needs no Call the roll, once nothing is unclear
    dice: list[int] = []


class SoloRoll[S: SoloState[Any], T: Terms](Roll[S], Roller[T]):
    """It takes the pages "trait" and "refuse"."""

    repeats = True
    private = False  # while it reads a command that the group can't see
    title: ClassVar[str]  # its heading until it has a trait
    blank: T  # the terms before anything is typed

    def __init__(self, table: Table, state: S) -> None:
        Roll.__init__(self, table, state)
        Roller.__init__(self, table, state.negotiation)

    # What a system provides, besides what Roller asks for

    @abstractmethod
    def reader(self) -> OptionReader: ...

    @abstractmethod
    def read(self, words: str) -> None:
        """Read the typed form, and set `typed_whole` if it is enough to roll on."""

    @abstractmethod
    def term_lines(self) -> list[Text]:
        """The terms, and the odds on them."""

    @abstractmethod
    def options(self) -> list[Choice]:
        """Its own buttons for the card, likeliest first. Those that don't fit go under More."""

    @abstractmethod
    def menu(self, page: Page) -> Card | None:
        """Its other pages before the dice."""

    @abstractmethod
    def after_dice(self, page: Page) -> Card | None:
        """Every page once the dice are cast."""

    @abstractmethod
    def result_lines(self) -> list[Text]:
        """Empty until the dice have a final result."""

    def rare_options(self) -> list[Choice]:
        """Those that are always under More."""
        return []

    def draft_rows(self) -> Keyboard:
        """The GM's buttons above Call the roll."""
        return grid(self.options(), 2)

    def as_called(self, terms: T) -> T:
        """The terms without what a player chose, for Again."""
        return terms

    def aim_at(self, foe: ClockLink, goal: str) -> None:
        """For a roll that `attacks`."""
        raise NotImplementedError

    def awaited_after_dice(self) -> dict[int, Task]:
        return {}

    def missing(self) -> tuple[str, Keyboard] | None:
        """What a draft still needs besides its trait, and the buttons that give it."""
        return None

    def approvals(self) -> list[Choice]:
        """Approve comes first."""
        return [self.approval()]

    def follow_sheet(self, terms: T) -> T:
        """The terms without whatever they took from the sheet and it no longer has."""
        return terms

    # The shared steps

    @classmethod
    def from_command(cls, table: Table, command: RollCommand) -> S:
        seat = command.seats[0]
        roll = cls(
            table, cls.State(Negotiation(seat, GM if table.actor.is_gm else seat, cls.blank))
        )
        roll.private = command.private
        roll.read(command.words)
        roll.settle()
        return roll.state

    @classmethod
    def attack(cls, table: Table, seat: int, foe: int, by_foe: bool) -> S:
        """It is the player's proposal."""
        roll = cls(table, cls.State(Negotiation(seat, seat, cls.blank), typed_whole=True))
        roll.aim_at(ClockLink(foe), _("Attack {foe}", foe=table.clocks.name(foe)))
        return roll.state

    @property
    def held_up(self) -> bool:
        return bool(self.state.unclear)

    @property
    def _lacks_trait(self) -> bool:
        return self.rated and not self.terms.trait

    def describe(self, edit: Callable[[str], str]) -> None:
        words = edit(self.state.description).strip()
        self.state.description = words and limited(words, _("Description"), DESCRIPTION_LIMIT)

    def pick_trait(self, trait: str) -> Reaction:
        word, _space, rest = self.state.description.partition(" ")
        if not self.terms.trait and trait in self.table.traits.near(self.traits.id, word):
            self.state.description = rest
        return super().pick_trait(trait)

    def settle(self) -> None:
        negotiation = self.negotiation
        if not negotiation.is_open:
            return
        negotiation.amend(self.follow_sheet, agreed=True)
        targets = {0, *(number for value in astuple(self.terms) for number in numbered(value))}
        self.state.unclear[:] = [each for each in self.state.unclear if each.target in targets]
        if self.held_up or self._lacks_trait:
            return
        # A proposer gives their rating first, so that the GM's approval can roll.
        rated = negotiation.author == GM or self.rating is not None
        if negotiation.stage == "draft" and self.state.typed_whole and rated and not self.missing():
            self.send()
        self.settle_terms()

    def rollers(self) -> list[int]:
        return [self.seat]

    def subject(self) -> str:
        return self.table.traits.name(self.terms.trait) if self.terms.trait else _(self.title)

    def gist(self) -> str:
        return self.state.description

    def unclear(self) -> list[Clarification]:
        return self.state.unclear

    def was_called(self) -> bool:
        return bool(self.negotiation.agreed)

    def repeat(self, earlier: S) -> None:
        self.state.description = earlier.description
        self.negotiation.items_made = earlier.negotiation.items_made
        self.negotiation.terms = self.as_called(earlier.negotiation.agreed or self.blank)

    def copied_for(self, seat: int) -> S:
        state = deepcopy(self.state)
        state.negotiation.seat, state.negotiation.consent = seat, None
        return state

    def validate(self) -> None:
        """A system adds the limits of its own terms, for each of `versions`."""
        state, negotiation = self.state, self.negotiation
        require(self.seat > GM and len(state.description) <= DESCRIPTION_LIMIT)
        require(negotiation.stage != "rolled" or not self._lacks_trait)
        for trait in filter(None, (each.trait for each in self.versions)):
            require(self.rated and trait.partition(".")[0] == self.traits.id)
        require(self.reader().can_ask(state.unclear))

    @property
    def versions(self) -> list[T]:
        """The terms on the card, and the agreed ones."""
        return [self.terms, *filter(None, [self.negotiation.agreed])]

    def awaited(self) -> dict[int, Task]:
        negotiation = self.negotiation
        if negotiation.is_open and self.state.unclear:
            return {self.state.unclear[0].seat: Task.SET_STAKES}
        match negotiation.stage:
            case "draft":
                return {negotiation.author: Task.SET_STAKES}
            case "asked":
                return {GM: Task.APPROVE}
            case "ready":
                return {self.seat: Task.ROLL}
        return self.awaited_after_dice() if negotiation.stage == "rolled" else {}

    def stakes(self) -> object:
        return self.terms, self.state.dice or self.rating

    def rolled(self) -> bool:
        return bool(self.state.dice)

    def result(self) -> Sequence[Text]:
        if self.negotiation.stage == "backed out":
            name = self.table.seats.name(self.seat)
            return [_("{name} backs out. Nothing is rolled.", name=name)]
        lines = self.result_lines() if self.negotiation.stage == "rolled" else []
        return [self.said, *lines] if lines else []

    def roll_for(self, seat: int) -> bool:
        ready = seat == self.seat and self.can_roll
        if ready:
            self.roll()
        return ready

    def finish_for(self, seat: int, aim: Aim) -> bool:
        return False

    def reopen(self) -> None:
        if not self.state.dice:
            self.negotiation.reopen()

    def unroll(self) -> None:
        self.state.dice = []
        self.reopen()

    @property
    def said(self) -> Text:
        """The description, as cards show it."""
        return italic(self.state.description) if self.state.description else ""

    def card(self, page: Page) -> Card | None:
        negotiation = self.negotiation
        if negotiation.stage == "backed out":
            return Card(self.result()) if page == MAIN else None
        if negotiation.stage == "rolled":
            return self.after_dice(page)
        if page == ("trait",) and self.rated:
            return self.trait_menu()
        if page == ("refuse",):
            return self.refusal_menu()
        if page != MAIN:
            return self.menu(page)
        question, rows = self._next_step()
        who = {negotiation.author, GM} if negotiation.stage == "draft" else self.both
        if self.state.unclear:
            who = {self.state.unclear[0].seat, GM}
        return Card([*self.lines(), question], rows, who)

    def trait_change(self) -> Choice:
        return opens(_(self.traits.change), "trait", who=self.both)

    def approvals_as(self, field: str, labels: Mapping[int, str]) -> list[Choice]:
        """Approve, and a button that approves with each other value of a field."""
        now = getattr(self.terms, field)
        others = [
            self.approval(f"approve.{value}", _(label), **{field: value})
            for value, label in labels.items()
            if value != now
        ]
        return [self.approval(f"approve.{now}"), *others]

    def name_clock(self, words: str, target: int = 0) -> Answer:
        """The reply to New clock…, after which the card asks for its size."""
        self.reader().take(Reading("clock", text=named(words)), target)
        return Answer(to=CLOSE)

    def full_odds(self) -> Choice:
        """Opens the page "odds", for anyone."""
        return opens(_("Full odds"), "odds", who=[GM, *self.table.seats.players])

    def lines(self) -> list[Text]:
        agreed, instead = self.negotiation.agreed, ""
        if agreed and agreed.trait != self.terms.trait:
            instead = _("Instead of {trait} · proposed", trait=self.table.traits.name(agreed.trait))
        return [self.said, instead, *self.term_lines()]

    def more(self) -> Keyboard:
        """Whatever the actor may do that has no room on the card."""
        if not self.negotiation.is_open:
            return []
        shown = [each.move or each.to for row in self._next_step()[1] for each in row]
        change = [self.trait_change()] if self.terms.trait else []
        rest = [*self._options(), *change, *self.rare_options(), *self.withdrawal(), self.way_out()]
        left = {key: each for each in rest if (key := each.move or each.to) not in shown}
        return own_menu(self.table, [*left.values()], self.both)

    def _options(self) -> list[Choice]:
        if self.state.unclear or self._lacks_trait or self._gm_drafts:
            return []
        others = self.approvals()[1:] if self.negotiation.stage == "asked" else []
        return [*others, *self.options()]

    @property
    def _gm_drafts(self) -> bool:
        return self.negotiation.stage == "draft" and self.negotiation.author == GM

    def _next_step(self) -> tuple[str, Keyboard]:
        negotiation = self.negotiation
        if self.state.unclear:
            return self.reader().question()
        if self._lacks_trait:
            choices = self.trait_choices(self.state.description.partition(" ")[0])
            return _(self.traits.which), grid(choices, 3 if len(choices) > 6 else 2)
        if negotiation.stage == "draft" and (missing := self.missing()):
            return missing
        if self._gm_drafts:
            call = Choice(_("Call the roll"), "send", self.send, style="primary")
            return "", [*self.draft_rows(), [call]]
        question, row = self.player_step()
        answers = [*self.approvals()[:1], *refuse_button(self.refusals())] * (
            negotiation.stage == "asked"
        )
        room = max(MOST_BUTTONS - 1 - len(answers) - len(row), 0)  # More is one of them
        options = [] if self.rating is None else self._options()  # none passes for a rating
        return question, [answers, row, *grid(options[:room], 2)]


def say_faces(dice: Sequence[int]) -> str:
    return "🎲 " + " ".join(map(str, dice)) if dice else ""
