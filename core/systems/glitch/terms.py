"""What a glitch roll is made on, its state, and the two kinds of cost."""

from typing import NamedTuple, Self

from core.i18n import N_
from core.systems.glitch import rules
from core.systems.negotiation import NO_CLOCK, ClockLink, Terms
from core.systems.solo import SoloState
from core.tasks import Task

COST_LIMIT = 120  # characters in the name of a consequence or a trouble


class Variables(NamedTuple):
    dice: int = 0
    reason: str = ""


class Boon(NamedTuple):
    """An asset, or what gives edge."""

    name: str = ""
    on_sheet: bool = False  # so it goes when the sheet loses it


class GlitchTerms(Terms, frozen=True):
    risk: int = rules.STANDARD
    variables: Variables = Variables()
    clock: ClockLink = NO_CLOCK
    cost: str | None = None  # named before the roll; "" if it is waived
    assets: tuple[Boon, ...] = ()
    edge: Boon | None = None
    recovery: str = ""  # the roller's consequence that the progress heals

    def no_worse_than(self, authorised: Self) -> bool:
        return (
            self.trait == authorised.trait
            and self.risk <= authorised.risk
            and self.variables.dice >= authorised.variables.dice
            and authorised.clock in (self.clock, NO_CLOCK)
            and self.cost in (authorised.cost, "")
            and authorised.recovery in (self.recovery, "")
            and len(self.assets) >= len(authorised.assets)
            and bool(self.edge) >= bool(authorised.edge)
        )


class GlitchState(SoloState[GlitchTerms]):
    own_choice: bool = False  # downtime for several: each picks a function and a project
    counted: bool = False  # the dice have had their effects, and those haven't been undone
    narration: str = ""  # the GM's reply, which may or may not name the cost
    paid: str | None = None  # the cost's name, or "" if it was waived
    lost: tuple[str, str] | None = None  # the kind and name of a note that the cost took away


class Cost(NamedTuple):
    """What a Snag or an Error leaves on the sheet, with the sentences about it."""

    note: str  # its kind
    task: Task
    usual: dict[str, str]  # names, by move
    levels: tuple[str, ...]
    label: str
    change: str
    drop: str
    ask_before: str
    ask_after: str


CONSEQUENCE = Cost(
    "consequence",
    Task.NAME_CONSEQUENCE,
    {"injury": N_("Injury"), "fatigue": N_("Fatigue"), "lost": N_("Lost item")},
    (N_("Consequence, severity 1"), N_("Consequence, severity 2"), N_("Consequence, severity 3")),
    N_("Consequence"),
    N_("Change consequence"),
    N_("Drop consequence"),
    N_("What consequence does a Snag or an Error bring?"),
    N_("What is the consequence? A few words, for the sheet."),
)
TROUBLE = Cost(
    "trouble",
    Task.NAME_TROUBLE,
    {"disaster": N_("Disaster"), "conflict": N_("Conflict"), "raid": N_("Raid")},
    (N_("Minor trouble"), N_("Major trouble")),
    N_("Trouble"),
    N_("Change trouble"),
    N_("Drop trouble"),
    N_("What trouble does a Snag or an Error bring?"),
    N_("What is the trouble? A few words, for the sheet."),
)
