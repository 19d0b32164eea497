"""The state of a glitch roll, and what sets its three kinds apart."""

from typing import Literal, NamedTuple

from msgspec import Struct

from core.sheets import GM, PARTY
from core.systems import content
from core.systems.base import Table
from core.systems.glitch import rules

CONTENT = content.load("glitch")
COST_LIMIT = 120  # characters in the name of a consequence or a trouble


class Kind(NamedTuple):
    title: str
    group: str  # the traits that it rolls
    cost: str = ""  # the note that a snag or an error leaves on the sheet
    usual_costs: tuple[str, ...] = ()

    @property
    def traits(self) -> content.Traits:
        return CONTENT.traits[self.group]

    @property
    def risky(self) -> bool:
        return self.cost == "consequence"


LOST_ITEM = "Lost item"
KINDS = {
    "encounter": Kind("Encounter", "functions", "consequence", ("Injury", "Fatigue", LOST_ITEM)),
    "organize": Kind("Organizing", "aspects", "trouble", ("Disaster", "Conflict", "Raid")),
    "downtime": Kind("Downtime", "functions"),
}


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the GM has the last word on."""

    trait: str = ""
    risk: int = rules.STANDARD
    variables: int = 0
    reason: str = ""  # for the variables
    clock: int = 0
    project: tuple[str, int] | None = None  # the name and size of a clock to start, once agreed
    cost: str = ""  # named before the roll


class Doubt(Struct, omit_defaults=True):
    """Something typed that could be read more than one way."""

    seat: int
    words: str
    question: str = ""  # none for the name of an unknown clock
    readings: list[str] = []
    in_prose: bool = False  # the words stand in the description


class Stakes(Struct, omit_defaults=True):
    command: str
    seat: int
    author: int  # the GM, or the seat if the player proposed it
    stage: Literal["draft", "asked", "ready", "reopened", "done", "backed out"] = "draft"
    description: str = ""
    terms: Terms = Terms()
    agreed: Terms | None = None
    roll_if_approved: Terms | None = None
    assets: list[str] = []  # "" for one that has no name
    edge: bool = False
    ability: str = ""  # that gives the edge
    doubts: list[Doubt] = []
    typed_whole: bool = False  # so it needs no Call tap once its doubts are settled

    dice: list[int] = []
    narration: str = ""  # the GM's reply, which may or may not name the cost
    paid: str | None = None  # the cost's name, or "" if it was waived
    lost: tuple[str, str] | None = None  # the kind and name of a note that the cost took away

    @property
    def kind(self) -> Kind:
        return KINDS[self.command]

    @property
    def owner(self) -> int:
        """Whose sheet gives the rating and bears the cost."""
        return PARTY if self.kind.traits.shared else self.seat

    @property
    def both(self) -> set[int]:
        return {self.seat, GM}

    @property
    def negotiable(self) -> bool:
        return self.stage in ("draft", "asked", "ready")

    @property
    def needs_approval(self) -> bool:
        return self.terms != self.agreed

    @property
    def result(self) -> int:
        return rules.read(self.dice, self.edge)

    @property
    def level(self) -> int:
        """Of the cost that the dice call for; 0 if there is none."""
        if self.kind.risky:
            return rules.severity(self.terms.risk, self.result)
        return rules.trouble(self.result) if self.kind.cost else 0

    @property
    def owes(self) -> bool:
        return self.stage == "done" and self.paid is None and self.level > 0


def rating(table: Table, stakes: Stakes) -> int | None:
    return table.seats.sheet(stakes.owner).ratings.get(stakes.terms.trait)


def pool_size(table: Table, stakes: Stakes) -> int:
    """0 until the rating is known."""
    rated = rating(table, stakes)
    return rules.pool(rated, len(stakes.assets), stakes.terms.variables) if rated else 0


def assets_at_hand(table: Table, stakes: Stakes) -> list[str]:
    """The enclave's resources serve as assets when it organizes."""
    notes = [
        *table.seats.sheet(stakes.owner).noted("resource"),
        *table.seats.sheet(stakes.seat).noted("asset"),
    ]
    return list(dict.fromkeys([*(note.name for note in notes), *filter(None, stakes.assets)]))
