"""What is too large to roll, or would never end. All of it is refused before any die is thrown."""

from collections.abc import Sequence

from core.i18n import _
from core.notation.tree import NO_FACES, OPERATIONS, Handful, Number, Operand, Roll, leaves
from core.refusal import Refusal
from core.text import plain
from core.typed import PHRASE_LIMIT

DICE_LIMIT = 1_000
NUMBER_LIMIT = 1_000_000
PART_LIMIT = 30
DEPTH_LIMIT = 10
RESULT_LIMIT = 20
FORMULA_LIMIT = 1_000
TOKEN_LIMIT = 600  # more than a roll within the other limits has
TOTAL_LIMIT = 10**15
# With rerolls and explosions, on average. The limit for one die keeps long runs rare.
THROW_LIMIT = 3_000
THROWS_PER_DIE = 20
_LONGEST_RUN = 1_000  # of explosions, which at those limits comes once in 10²² dice


def check(rolls: Sequence[Roll]) -> None:
    parts = [(roll.repeats, leaf) for roll in rolls for leaf in leaves(roll.series)]
    handfuls = [(times * leaf.count, leaf) for times, leaf in parts if isinstance(leaf, Handful)]
    labels = sum(len(label) for roll in rolls for label in roll.all_labels)
    check_parts(len(parts))
    if not all(roll.repeats for roll in rolls) or sum(r.repeats for r in rolls) > RESULT_LIMIT:
        raise Refusal(_("The limits are 1 to {most} rolls at once.", most=RESULT_LIMIT))
    if sum(count for count, dice in handfuls) > DICE_LIMIT:
        raise Refusal(
            _("The limit is {most:,} dice in one roll. Roll fewer at a time.", most=DICE_LIMIT)
        )
    if sum(count * _throws(dice) for count, dice in handfuls) > THROW_LIMIT:
        raise Refusal(
            _(
                "With rerolls and explosions, the limit is {most:,} throws on average. "
                "Roll fewer dice at a time.",
                most=THROW_LIMIT,
            )
        )
    if labels > PHRASE_LIMIT:
        raise Refusal(
            _(
                "That label has {length} characters and the limit is {most}. Shorten it.",
                length=labels,
                most=PHRASE_LIMIT,
            )
        )
    if sum(len(plain(roll.formula())) for roll in rolls) > FORMULA_LIMIT:
        raise Refusal(
            _("The limit is {most:,} characters of dice. Split the roll.", most=FORMULA_LIMIT)
        )
    for roll in rolls:
        _bounds(roll.series)


def check_tokens(count: int) -> None:
    if count > TOKEN_LIMIT:
        raise Refusal(
            _(
                "That is too long. The limits are {parts} parts, {depth} brackets one inside "
                "another, and {label} characters of label.",
                parts=PART_LIMIT,
                depth=DEPTH_LIMIT,
                label=PHRASE_LIMIT,
            )
        )


def check_parts(count: int) -> None:
    if count > PART_LIMIT:
        raise Refusal(
            _("A roll can add up {most} parts at most. Split it into two rolls.", most=PART_LIMIT)
        )


def check_depth(depth: int) -> None:
    if depth > DEPTH_LIMIT:
        raise Refusal(_("The limit is {most} brackets, one inside another.", most=DEPTH_LIMIT))


def check_number(number: int) -> None:
    if number > NUMBER_LIMIT:
        raise Refusal(
            _("The limit for a number is {most:,}. Use a smaller one.", most=NUMBER_LIMIT)
        )


def check_size(dice: Handful) -> None:
    if not (1 <= dice.count <= DICE_LIMIT and 1 <= dice.sides <= NUMBER_LIMIT):
        raise Refusal(
            _(
                "The limits are 1 to {dice:,} dice, of 1 to {sides:,} sides. "
                "Roll within them, as in 3d6.",
                dice=DICE_LIMIT,
                sides=NUMBER_LIMIT,
            )
        )


def _throws(dice: Handful) -> float:
    """How often one of these dice is thrown, on average."""
    reroll, explode, sides = dice.reroll or NO_FACES, dice.explode or NO_FACES, dice.sides
    # Of the faces that aren't rerolled, those that end the die's run.
    ending = sides - len(reroll) - len(explode) + len(reroll & explode)
    if dice.reroll_once:
        throws, ends = sides * (sides + len(reroll)), ending * sides
        ends += len(reroll) * (sides - len(explode))
    else:
        throws, ends = sides, ending
    if sides == 1 and explode:
        raise Refusal(
            _(
                "A d1 would explode forever: the limit for exploding dice is at least 2 sides. "
                "Leave out the ! or use a bigger die."
            )
        )
    if throws > ends * THROWS_PER_DIE:
        raise Refusal(
            _(
                "{dice} could go on forever: the limit is {most} throws of a die, on average. "
                "Reroll or explode on fewer faces.",
                dice=dice.say(),
                most=THROWS_PER_DIE,
            )
        )
    return throws / ends


def _bounds(operand: Operand) -> tuple[int, int]:
    """Values that it can't fall outside."""
    if isinstance(operand, Number):
        return operand.value, operand.value
    if isinstance(operand, Handful):
        kept = operand.keep or operand.count
        faces = kept * (_LONGEST_RUN if operand.explode else 1)
        if operand.success:
            return -faces if operand.failure else 0, faces
        return -kept if operand.fudge else kept, faces * (1 if operand.fudge else operand.sides)
    low = high = 0
    for term in operand.terms:
        least, most = _bounds(term.operand)
        if term.operator == "/" and least <= 0 <= most:
            raise Refusal(_("That could divide by zero. Divide by something that is never 0."))
        corners = [OPERATIONS[term.operator](a, b) for a in (low, high) for b in (least, most)]
        low, high = min(corners), max(corners)
        if max(-low, high) > TOTAL_LIMIT:
            raise Refusal(_("That could pass {most:,}, the limit for a total.", most=TOTAL_LIMIT))
    return low, high
