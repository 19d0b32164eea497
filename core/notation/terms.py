"""The parts that a formula adds up, and their limits."""

from msgspec import Struct

from core.refusal import Refusal

DICE_LIMIT = 1_000
NUMBER_LIMIT = 1_000_000
TERM_LIMIT = 30


class Number(Struct, frozen=True, tag="number"):
    sign: int
    value: int

    def say(self) -> str:
        return str(self.value)


class Handful(Struct, frozen=True, tag="dice", omit_defaults=True):
    """Dice of one kind. Fudge dice have three sides, which show -1, 0 and 1."""

    sign: int
    count: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False

    def say(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.lowest else 'h'}{self.keep}"
        count = self.count if self.count > 1 else ""
        return f"{count}d{'F' if self.fudge else self.sides}{'!' * self.explodes}{keep}"


Term = Number | Handful


def check(terms: list[Term]) -> None:
    """Refuse what can't be rolled, before any die is."""
    if len(terms) > TERM_LIMIT:
        raise Refusal(f"A roll can add up {TERM_LIMIT} parts at most. Split it into two rolls.")
    dice = 0
    for term in terms:
        if isinstance(term, Handful):
            dice += term.count
            _check_handful(term)
        elif term.value > NUMBER_LIMIT:
            raise Refusal(f"The limit for a number is {NUMBER_LIMIT:,}. Use a smaller one.")
    if dice > DICE_LIMIT:
        raise Refusal(f"The limit is {DICE_LIMIT:,} dice in one roll. Roll fewer at a time.")


def _check_handful(dice: Handful) -> None:
    if not (1 <= dice.count <= DICE_LIMIT and 1 <= dice.sides <= NUMBER_LIMIT):
        raise Refusal(
            f"The limits are 1 to {DICE_LIMIT:,} dice, of 1 to {NUMBER_LIMIT:,} sides. "
            "Roll within them, as in 3d6."
        )
    if dice.explodes and dice.sides == 1:
        raise Refusal(
            "A d1 would explode forever: the limit for exploding dice is at least 2 sides. "
            "Leave out the ! or use a bigger die."
        )
    if dice.explodes and dice.fudge:
        raise Refusal("Fudge dice don't explode. Leave out the !.")
    if dice.keep is not None and not 1 <= dice.keep <= dice.count:
        raise Refusal(
            f"Keep at least 1 die and no more than the {dice.count} rolled. "
            "4d6kh3 rolls four and keeps the highest three."
        )


def signed(sign: int, first: bool) -> str:
    """What goes before a term."""
    if first:
        return "-" if sign < 0 else ""
    return " - " if sign < 0 else " + "
