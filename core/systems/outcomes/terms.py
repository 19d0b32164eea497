"""What an action roll is made on, and its state."""

from typing import Any, Literal, Self

from msgspec import field
from msgspec.structs import replace

from core.systems.negotiation import NO_CLOCK, ClockLink, Item, Terms
from core.systems.solo import SoloState

MOST_OUTCOMES = 8
MOST_DICE = 20
MOST_BONUSES = 10
MOST_HARM = 4
OUTCOME_LIMIT = 120  # characters, so that eight fit a card

LIMITED, STANDARD, GREAT = 1, 2, 3
FAILURE, PARTIAL, SUCCESS = 0, 1, 2

type Sign = Literal["+", "-", "="]


class Outcome(Item, frozen=True):
    sign: Sign
    name: str
    progress: ClockLink = NO_CLOCK  # the clock that it fills by going well
    gain: int = 0  # by how much; 0 is the roll's effect
    danger: ClockLink = NO_CLOCK  # the clock that it fills by going badly
    loss: int = 0  # by how much; 0 is standard
    harm: int = 0
    harm_name: str = ""
    texts: tuple[str, ...] = ("", "", "")  # by grade
    auto: bool = False
    optional: bool = False
    refused: bool = False

    @property
    def dropped(self) -> bool:
        return self.optional and self.refused

    @property
    def takes_a_die(self) -> bool:
        return not (self.dropped or self.auto)

    def weighing(self, weight: int) -> dict[str, Any]:
        """The fields that give it this weight."""
        return {"gain" if self.sign == "+" else "loss": weight}

    def linking(self, clock: ClockLink) -> dict[str, Any]:
        if clock == NO_CLOCK:
            return {"progress": clock, "danger": clock}
        return {"progress" if self.sign == "+" else "danger": clock}

    def turning(self, sign: Sign) -> dict[str, Any]:
        """Its clock and weight go with it, unless a merge has given it a clock for each way."""
        fields: dict[str, Any] = {"sign": sign, "auto": self.auto and sign == "+"}
        if (sign == "+") != (self.sign == "+") and NO_CLOCK in (self.progress, self.danger):
            clock, weight = max(self.progress, self.danger), self.gain or self.loss
            turned = replace(self, sign=sign)
            fields |= self.linking(NO_CLOCK) | {"gain": 0, "loss": 0}
            fields |= turned.linking(clock) | turned.weighing(weight)
        return fields


class Bonus(Item, frozen=True):
    dice: int
    reason: str = ""
    ability: bool = False  # it comes from the sheet, and goes when the ability does
    helper: int = 0  # the seat that pays stress for it


class ActionTerms(Terms, frozen=True):
    effect: int = STANDARD
    forced: bool = False
    outcomes: tuple[Outcome, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    @property
    def at_stake(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.takes_a_die]

    @property
    def bonus_dice(self) -> int:
        return sum(bonus.dice for bonus in self.bonuses)

    def gain(self, outcome: Outcome) -> int:
        return outcome.gain or self.effect

    def no_worse_than(self, authorised: Self) -> bool:
        """The same outcomes in the same words, with no less to gain and no more to lose."""

        def no_worse(now: Outcome, then: Outcome) -> bool:
            return (
                (now.sign, now.name, now.texts) == (then.sign, then.name, then.texts)
                and (now.auto, now.dropped) == (then.auto, then.dropped)
                and self.gain(now) >= authorised.gain(then)
                and (now.loss or STANDARD) <= (then.loss or STANDARD)
                and then.progress in (now.progress, NO_CLOCK)
                and now.danger in (then.danger, NO_CLOCK)
                and (not now.harm or (now.harm <= then.harm and now.harm_name == then.harm_name))
            )

        return (
            self.trait == authorised.trait
            and self.effect >= authorised.effect
            and self.bonus_dice >= authorised.bonus_dice
            and len(self.outcomes) == len(authorised.outcomes)
            and all(map(no_worse, self.outcomes, authorised.outcomes, strict=True))
        )


class ActionState(SoloState[ActionTerms]):
    pairs: list[list[int]] = field(
        default_factory=list
    )  # for each missing die, the 2d6 that it is the lower of
    given: dict[int, int] = field(default_factory=dict)  # a face for each outcome
    by_hand: bool = False
    asking: Literal["", "+", "-"] = ""  # the kind of outcome that the GM's draft is asking for
    pushes: dict[int, list[int]] = field(default_factory=dict)  # the dice of each outcome's cost
    assigned: bool = False
    reopened: bool = False  # its result was taken back, so the GM may mend what the dice mean
    lessened: list[int] = field(default_factory=list)
