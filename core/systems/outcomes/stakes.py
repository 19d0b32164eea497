"""The state of an action roll, and how its stakes read."""

from typing import Literal, TypeAlias

from msgspec import Struct

from core.refusal import Refusal
from core.sheets import GM
from core.systems import content
from core.systems.base import Table
from core.text import Text, italic, joined

MOST_OUTCOMES = 8
MOST_DICE = 20
MOST_BONUSES = 10
OUTCOME_LIMIT = 120  # characters, so that eight fit a card
ACTIONS = content.load("outcomes").traits["actions"]

LIMITED, STANDARD, GREAT = 1, 2, 3
WEIGHTS = {LIMITED: "limited", STANDARD: "standard", GREAT: "great"}
FAILURE, PARTIAL, SUCCESS = 0, 1, 2
GRADES = ("Failure", "Partial", "Success")

Sign: TypeAlias = Literal["+", "-", "="]
SIGNS: dict[Sign, str] = {"+": "+", "-": "−", "=": "="}
KINDS: dict[Sign, str] = {"+": "Benefit", "-": "Consequence", "=": "Either way"}


class Outcome(Struct, omit_defaults=True):
    number: int
    sign: Sign
    name: str
    weight: int = 0  # 0 is the roll's effect for progress, and standard for danger
    harm: int = 0
    harm_name: str = ""
    progress: int = 0  # the clock that it fills by going well
    danger: int = 0  # the clock that it fills by going badly
    planned: tuple[str, int] | None = None  # a player's new clock, started on approval
    texts: dict[int, str] = {}  # by grade
    auto: bool = False
    optional: bool = False
    refused: bool = False
    proposed: bool = False  # the player's, and not yet approved
    wanted: bool = False  # automatic, but the player has asked to roll for it

    @property
    def takes_a_die(self) -> bool:
        return not self.dropped and (self.wanted or not self.auto)

    @property
    def dropped(self) -> bool:
        return self.optional and self.refused

    def link(self, clock: int) -> None:
        self.progress, self.danger = (clock, 0) if self.sign == "+" else (0, clock)

    def flip(self, sign: Sign) -> None:
        if sign != self.sign:
            self.sign = sign
            self.link(self.danger or self.progress)
            self.auto = self.auto and sign == "+"


class Bonus(Struct, omit_defaults=True):
    number: int
    dice: int
    reason: str = ""
    proposed: bool = False


class Doubt(Struct, omit_defaults=True):
    """Something typed that could be read more than one way."""

    about: Literal["line", "number", "note", "harm", "clock"]
    words: str
    outcome: int = 0  # 0 for the first line
    meant: str = ""  # the notes that it may stand for


class Stakes(Struct, omit_defaults=True):
    seat: int
    author: int  # the GM, or the seat if the player proposed it
    stage: Literal["draft", "asked", "ready", "rolled", "done", "backed out"] = "draft"
    action: str = ""
    agreed_action: str = ""  # the one that the effect was set for
    effect: int = STANDARD
    forced: bool = False
    description: str = ""
    outcomes: list[Outcome] = []
    bonuses: list[Bonus] = []
    doubts: list[Doubt] = []
    numbered: int = 0
    typed_whole: bool = False  # so it needs no Call tap once its doubts are settled
    roll_if_approved: str = ""  # the terms that the player would roll on

    dice: list[int] = []
    pairs: list[list[int]] = []  # for each missing die, the 2d6 that it is the lower of
    by_hand: bool = False
    given: dict[int, int] = {}  # a face for each outcome
    lessened: list[int] = []

    @property
    def at_stake(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.takes_a_die]

    @property
    def bonus_dice(self) -> int:
        return sum(bonus.dice for bonus in self.bonuses)

    @property
    def requests(self) -> list[Outcome | Bonus]:
        outcomes = [each for each in self.outcomes if each.proposed or each.wanted]
        return [*outcomes, *(bonus for bonus in self.bonuses if bonus.proposed)]

    @property
    def needs_approval(self) -> bool:
        return bool(self.requests) or self.action != self.agreed_action

    def outcome(self, number: int) -> Outcome | None:
        return next((each for each in self.outcomes if each.number == number), None)

    def add_outcome(self, sign: Sign, name: str, proposed: bool) -> Outcome:
        if len(self.outcomes) >= MOST_OUTCOMES:
            raise Refusal(f"A roll takes up to {MOST_OUTCOMES} outcomes. Merge or drop some.")
        self.numbered += 1
        self.outcomes.append(Outcome(self.numbered, sign, name, proposed=proposed))
        return self.outcomes[-1]

    def add_bonus(self, dice: int, reason: str, proposed: bool) -> None:
        if max(abs(dice), dice + self.bonus_dice + len(self.at_stake)) > MOST_DICE:
            raise Refusal(f"A roll takes up to {MOST_DICE} dice. Give fewer bonus dice.")
        if len(self.bonuses) >= MOST_BONUSES:
            raise Refusal(f"A roll takes up to {MOST_BONUSES} bonuses. Add some of them together.")
        self.numbered += 1
        self.bonuses.append(Bonus(self.numbered, dice, reason, proposed))

    def drop(self, part: Outcome | Bonus) -> None:
        self.outcomes = [each for each in self.outcomes if each is not part]
        self.bonuses = [each for each in self.bonuses if each is not part]
        self.doubts = [doubt for doubt in self.doubts if doubt.outcome != part.number]


def proposing(table: Table, stakes: Stakes) -> bool:
    """Whether the actor's additions need marking for the GM. A whole proposal needs no marks."""
    return not table.actor.is_gm and bool(stakes.agreed_action)


def dots(table: Table, stakes: Stakes) -> int | None:
    return table.seats.sheet(stakes.seat).ratings.get(stakes.action)


def at_the_table(stakes: Stakes) -> set[int]:
    return {stakes.seat, GM}


def say_bonus(bonus: Bonus) -> str:
    return f"{bonus.dice:+}d {bonus.reason}".strip()


def say_outcome(table: Table, outcome: Outcome) -> Text:
    harm = f"harm {outcome.harm}" if outcome.harm else ""
    clocks = [f"⏱ {table.clocks.name(n)}" for n in (outcome.progress, outcome.danger) if n]
    clocks += ["⏱ {} (new, {} segments)".format(*outcome.planned)] if outcome.planned else []
    flags = {
        "automatic": outcome.auto and not outcome.wanted,
        "asks to roll": outcome.wanted,
        "optional": outcome.optional,
        "proposed": outcome.proposed,
    }
    notes = [WEIGHTS.get(outcome.weight, ""), harm, *clocks]
    notes += [flag for flag, on in flags.items() if on]
    head = joined(" · ", [f"{SIGNS[outcome.sign]} {outcome.name}", *notes])
    texts = sorted(outcome.texts.items(), reverse=True)
    return joined("\n", [head, *(["    ", italic(GRADES[g]), f": {text}"] for g, text in texts)])
