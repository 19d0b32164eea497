"""What a dice system is given, and what it must provide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

from msgspec import Struct

from core.cards import Card, Keyboard, Page
from core.dice import Dice
from core.effects import Effect, Luck
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, Sheet
from core.systems.clarification import Clarification
from core.tasks import Task
from core.text import Text

type Aim = Literal["goal", "safety"]
DRAFTING = (Task.SET_STAKES, Task.SET_UP_CHECK, Task.SET_DIFFICULTY, Task.PICK_OPPONENT_DIE)


class Clocks(Protocol):
    """Clocks go by number. A secret one's name is given out only in the GM's private chat."""

    def names(self) -> dict[int, str]: ...
    def name(self, number: int) -> str: ...
    def find(self, words: str) -> int | None: ...
    def start(self, name: str, size: int) -> int: ...


class Foe(Protocol):
    number: int
    name: str
    size: int  # its full health
    die: int  # sides; 0 if it has none
    armour: int
    hidden: bool  # its health and armour are the GM's secret
    gone: bool

    @property
    def health(self) -> int: ...


class Foes(Protocol):
    """`Clocks` lists the standing ones too, and a Tick wounds one."""

    def facing(self, seat: int) -> Sequence[Foe]: ...
    def get(self, number: int) -> Foe | None: ...
    def find(self, words: str) -> int | None: ...


class Seats(Protocol):
    """People go by seat number. `GM` stands for whoever runs the game."""

    @property
    def players(self) -> list[int]: ...
    def away(self, number: int) -> bool: ...
    def name(self, number: int) -> str: ...
    def names(self, numbers: Collection[int]) -> str: ...
    def mention(self, number: int) -> Text: ...
    def sheet(self, number: int) -> Sheet:
        """To read. Changes go through `Table.apply`."""


class Actor(Protocol):
    """Who is moving, or whose menu is being drawn. A shared card must not depend on it."""

    @property
    def number(self) -> int: ...
    @property
    def is_gm(self) -> bool: ...


class Traits(Protocol):
    def of(self, group: str) -> dict[str, str]:
        """The table's own names for a list in the data file, by trait id."""

    def typed(self, group: str) -> dict[str, str]:
        """Trait ids, by every name that can be typed."""

    def near(self, group: str, word: str) -> set[str]:
        """The ids of those that a misspelt word may mean."""

    def name(self, trait: str) -> str: ...


class Settings(Protocol):
    @property
    def options(self) -> Collection[str]:
        """The ids of the optional rules that are on."""


class Table(Protocol):
    """The part of a game that a roll may use."""

    @property
    def dice(self) -> Dice: ...
    @property
    def clocks(self) -> Clocks: ...
    @property
    def foes(self) -> Foes: ...
    @property
    def seats(self) -> Seats: ...
    @property
    def actor(self) -> Actor: ...
    @property
    def traits(self) -> Traits: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def trust(self) -> bool:
        """Players' proposals need no approval."""

    def apply(self, effect: Effect) -> None:
        """Refuses to take a counter below zero. The result card lists what changed."""


@dataclass
class RollCommand:
    """A roll command, with the players that it named taken off the front."""

    seats: list[int]
    words: str  # tidied; may be empty, or several lines
    private: bool = False  # typed where the group can't read it
    challenger: str = ""  # what stood before “vs”, where the only player was named after it


def require(holds: object) -> None:
    """For `Roll.validate`."""
    if not holds:
        raise Refusal(_("Its stakes or its dice are beyond what the rules allow."))


class Roll[S: Struct](ABC):
    """The steps of one kind of roll. The table adds the heading, who is awaited, and More."""

    command: ClassVar[str]
    about: ClassVar[str]  # for the command menu
    together: ClassVar[bool] = False  # several players share one card; otherwise each gets one
    assigns: ClassVar[bool] = False  # the roller's last tap is a choice, which they may take back
    attacks: ClassVar[bool] = False  # a fight's Attack button opens it
    defends: ClassVar[bool] = False  # the GM can also attack a player with a foe
    repeats: ClassVar[bool] = False  # Again offers the stakes of earlier ones, through `repeat`
    State: type[S]

    def __init__(self, table: Table, state: S) -> None:
        self.table = table
        self.state = state
        self.for_sheet: Callable[[str], str] = str  # a note's name, less what was a spoiler
        self.news = False  # set it to post the card afresh, so that its mentions ring

    @classmethod
    @abstractmethod
    def from_command(cls, table: Table, command: RollCommand) -> S:
        """Read the typed form. Whatever a button can mend is kept and asked about."""

    @abstractmethod
    def validate(self) -> None:
        """Refuse a state, from a game file, that no play could lead to or that is slow to draw."""

    @classmethod
    def attempt(cls, table: Table, words: str) -> str:
        """What a player wrote under Act, as the typed form."""
        return words

    @classmethod
    def attack(cls, table: Table, seat: int, foe: int, by_foe: bool) -> S:
        """The roll for a player's attack on a foe, or for the foe's on them."""
        raise NotImplementedError

    def needs_narration(self) -> bool:
        """Whether its result waits on the GM."""
        return True

    def drafting(self) -> bool:
        """Whether the GM is still building it. Until then it is their own menu, and no card."""
        awaited = self.awaited()
        return awaited.keys() == {GM} and awaited[GM] in DRAFTING

    def called_on_several(self) -> None:
        """It is the first of several cards, which will be copies of it."""
        return

    def was_called(self) -> bool:
        """Whether `repeat` can take its stakes."""
        return False

    def repeat(self, earlier: S) -> None:
        """Make this draft ask for what an earlier roll did."""
        raise NotImplementedError

    def settle(self) -> None:
        """Take any step that needs no tap. Called after each move, and when sheets change."""
        return

    @abstractmethod
    def rollers(self) -> list[int]: ...

    @abstractmethod
    def subject(self) -> str:
        """A word or two for headings, such as the action."""

    @abstractmethod
    def gist(self) -> str:
        """What it is for, to tell it from others in a list."""

    def unclear(self) -> list[Clarification]:
        """What its card has yet to ask about."""
        return []

    def copied_for(self, seat: int) -> S:
        """The same roll for another player. Only one that isn't `together` is asked for it."""
        raise NotImplementedError

    @abstractmethod
    def card(self, page: Page) -> Card | None:
        """None for a page that no longer applies. The pages "more" and "table" are taken."""

    def more(self) -> Keyboard:
        """Rare options, for the actor's own menu."""
        return []

    @abstractmethod
    def awaited(self) -> dict[int, Task]:
        """Who must move, and what for."""

    @abstractmethod
    def stakes(self) -> object:
        """Whatever a staked button agrees to, as JSON-able data with no secret in it."""

    @abstractmethod
    def rolled(self) -> bool:
        """Whether any die has been cast."""

    @abstractmethod
    def result(self) -> Sequence[Text]:
        """The final result's lines for the journal; none until then."""

    @abstractmethod
    def luck(self) -> list[Luck]: ...

    @abstractmethod
    def roll_for(self, seat: int) -> bool:
        """Roll if that is all this seat has left to decide. Spends nothing."""

    @abstractmethod
    def finish_for(self, seat: int, aim: Aim) -> bool:
        """Make the seat's choice after the dice, if one is waiting. Spends nothing."""

    def timeout_hours(self) -> int:
        """Waking hours after which `on_timeout` is called; 0 for never."""
        return 0

    def on_timeout(self) -> None:
        """Let the result stand."""
        return

    def without(self, seat: int) -> bool:
        """Go on without a player who is skipped or has left. False cancels the roll."""
        return seat not in self.rollers()

    def replied(self, words: str, private: bool) -> bool:
        """Take a reply to the card as a move, if it is one."""
        return False

    @abstractmethod
    def reopen(self) -> None:
        """Step back to just before the result. The dice stay; the table reverses the effects
        of the move that gave the result, and of those after it."""

    @abstractmethod
    def unroll(self) -> None:
        """Forget the dice of a reopened roll. The table has refunded what was spent on it."""


@dataclass(frozen=True)
class System:
    name: str  # also its data file's
    rolls: Sequence[type[Roll[Any]]]  # the first is the one that Act proposes
