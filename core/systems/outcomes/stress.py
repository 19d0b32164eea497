"""Stress, an optional rule: it pays for Assist before the dice, and for Push after them."""

from collections import Counter
from functools import partial

from core.cards import Choice
from core.effects import Count, NoteChange
from core.i18n import _
from core.refusal import Refusal
from core.sheets import Note
lazy from core.systems.outcomes.roll import ActionRoll

STRESS = "stress"  # the id of the option, and the name of the counter of filled boxes
BOXES = 6
PUSH_HOURS = 12  # waking, after which the result stands


def cost(dice: list[int]) -> int:
    return 0 if dice.count(6) > 1 else 1 if max(dice) == 6 else 2 if max(dice) >= 4 else 3


def _free(roll: ActionRoll, seat: int) -> int:
    return BOXES - roll.table.seats.sheet(seat).counters.get(STRESS, 0)


def can_spend(roll: ActionRoll, seat: int) -> bool:
    owed = sum(map(cost, roll.state.pushes.values())) if seat == roll.seat else 0
    return STRESS in roll.table.settings.options and _free(roll, seat) > owed


def assist(roll: ActionRoll) -> list[Choice]:
    table = roll.table

    def tap() -> str:
        helper = table.actor.number
        if not can_spend(roll, helper):
            raise Refusal(_("Assist needs a free stress box, and yours are full."))
        roll.add_bonus(1, table.seats.name(helper), helper=helper)
        return _("You add a die, and take 1 stress with the result.")

    others = [seat for seat in table.seats.players if seat != roll.seat]
    taken = any(each.helper for each in roll.terms.bonuses)
    offered = STRESS in table.settings.options and others and roll.terms.at_stake and not taken
    return [Choice(_("Assist"), "assist", tap, who=others)] if offered else []


def unassist(roll: ActionRoll) -> list[Choice]:
    given = [each for each in roll.terms.bonuses if each.helper]
    take = partial(roll.drop, "bonuses", free=True)
    label = _("Take back my die")
    return [Choice(label, "unassist", partial(take, b.number), who={b.helper}) for b in given]


def push(roll: ActionRoll, outcome: int) -> None:
    dice = roll.table.dice
    roll.state.pushes[outcome] = dice.pool(roll.rating) if roll.rating else [min(dice.pool(2))]


def pay(roll: ActionRoll) -> None:
    """It lands with the result, so that it is undone with it. Any overflow is ignored."""
    owed = Counter(each.helper for each in roll.terms.bonuses if each.helper and roll.state.dice)
    owed[roll.seat] += sum(map(cost, roll.state.pushes.values()))
    for seat, amount in owed.items():
        free = _free(roll, seat)
        if amount and free > 0:
            roll.table.apply(Count(seat, STRESS, min(amount, free)))
            if amount >= free:
                roll.table.apply(NoteChange(seat, Note("harm", _("Stressed"), 2)))
