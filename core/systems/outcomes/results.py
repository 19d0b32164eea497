"""After the dice: assigning them, and the result."""

from __future__ import annotations

from functools import partial
from string import ascii_uppercase
from typing import TYPE_CHECKING

from core.cards import Card, Choice, grid
from core.effects import NoteChange
from core.i18n import N_, _
from core.sheets import GM, Note
from core.systems.base import Aim
from core.systems.outcomes import rules
from core.systems.outcomes.terms import FAILURE, SUCCESS, Outcome
from core.systems.outcomes.wording import GRADES, say_outcome
from core.systems.solo import say_faces
from core.text import Text, bold, joined, short

if TYPE_CHECKING:
    from core.systems.outcomes.roll import ActionRoll

_MEANINGS = {
    "+": (N_("fails"), N_("mostly"), N_("done")),
    "-": (N_("happens"), N_("partly avoided"), N_("avoided")),
    "=": (N_("goes badly"), N_("mixed"), N_("goes well")),
}


def assign_by_aim(roll: ActionRoll, aim: Aim) -> None:
    ordered = rules.by_priority(_unassigned(roll), "+=-" if aim == "goal" else "-=+")
    faces = rules.unused(roll.state)
    resolve(roll, roll.state.given | {o.number: f for o, f in zip(ordered, faces, strict=False)})


def resolve(roll: ActionRoll, given: dict[int, int]) -> None:
    roll.state.given, roll.state.assigned = given, True
    for outcome, result in _graded(roll):
        for effect in rules.effects(roll.seat, roll.terms, outcome, result):
            roll.table.apply(effect)


def _unassigned(roll: ActionRoll) -> list[Outcome]:
    return [each for each in roll.terms.at_stake if each.number not in roll.state.given]


def _graded(roll: ActionRoll) -> list[tuple[Outcome, int]]:
    if _gave_in(roll):
        threats = [each for each in roll.terms.at_stake if each.sign != "+"]
        return [(each, FAILURE) for each in threats if not each.optional]
    return [
        (each, rules.grade(roll.state.given[each.number]) if each.takes_a_die else SUCCESS)
        for each in roll.terms.outcomes
        if not each.dropped
    ]


def _gave_in(roll: ActionRoll) -> bool:
    """The player took a forced roll's consequences instead of rolling."""
    return bool(roll.terms.at_stake) and not roll.state.dice


def _dice_lines(roll: ActionRoll) -> list[Text]:
    pairs = roll.state.pairs
    missing = [_("Missing die: the lower of {one} and {other}", one=a, other=b) for a, b in pairs]
    return [say_faces(roll.state.dice), *missing]


def _meaning(outcome: Outcome, result: int) -> str:
    return outcome.texts[result] or _(_MEANINGS[outcome.sign][result])


def _says(outcome: Outcome, face: int) -> str:
    return f"{short(outcome.name, 60)}: {short(_meaning(outcome, rules.grade(face)), 80)}"


def assigning(roll: ActionRoll) -> Card:
    options = [] if roll.state.by_hand else rules.dilemmas(roll.state)
    if not options:
        return _one_by_one(roll)
    lines, choices = _dice_lines(roll), []
    for letter, given in zip(ascii_uppercase, options, strict=False):
        says = [_says(each, given[each.number]) for each in roll.terms.at_stake]
        lines.append([bold(letter), "  ", joined("\n     ", says)])
        label = short(f"{letter} · {_favoured(roll, given)}", 30)
        take = partial(resolve, roll, given)
        choices.append(Choice(label, f"assign.{letter}", take, staked=True))
    other = Choice(_("Other…"), "by hand", partial(setattr, roll.state, "by_hand", True))
    return Card(lines, [*grid(choices, 1), [other]], {roll.seat})


def _favoured(roll: ActionRoll, given: dict[int, int]) -> str:
    """What sets an assignment apart, if its label has room: the outcomes with the better dice."""
    grades = {number: rules.grade(face) for number, face in given.items()}
    ahead = [each for each in roll.terms.at_stake if grades[each.number] > min(grades.values())]
    ahead.sort(key=lambda each: -grades[each.number])
    names = [_("Avoid: {outcome}", outcome=o.name) if o.sign == "-" else o.name for o in ahead]
    both = ", ".join(names)
    return (names[0] if len(both) > 26 else both) if names else _("Take this result")


def _one_by_one(roll: ActionRoll) -> Card:
    state, (outcome, *later) = roll.state, _unassigned(roll)

    def give(face: int) -> None:
        state.given[outcome.number] = face
        rest = rules.unused(state)
        choice = rest if state.by_hand else rest[: len(later)]
        if not later or len({rules.grade(face) for face in choice}) == 1:
            assign_by_aim(roll, "goal")

    def start_over() -> None:
        state.given, state.by_hand = {}, False

    faces = [
        Choice(
            f"{face} · {_(_MEANINGS[outcome.sign][rules.grade(face)])}",
            f"give.{outcome.number}.{face}",
            partial(give, face),
            staked=True,
        )
        for face in dict.fromkeys(rules.unused(state))
    ]
    then = ", ".join(short(each.name, 40) for each in later)
    lines = [
        *_dice_lines(roll),
        *(f"{face} → {_says(roll.outcome(number), face)}" for number, face in state.given.items()),
        bold(_("Which die for this?")),
        say_outcome(roll, outcome),
        _("Then: {outcomes}", outcomes=then) if later else "",
    ]
    again = [Choice(_("Start over"), "start over", start_over)] * bool(state.by_hand or state.given)
    return Card(lines, [*grid(faces, 2), again], {roll.seat})


def result_lines(roll: ActionRoll) -> list[Text]:
    lines = _dice_lines(roll)
    if _gave_in(roll):
        lines = [_("{name} takes the consequences.", name=roll.table.seats.name(roll.seat))]
    for outcome, result in _graded(roll):
        die = roll.state.given.get(outcome.number) or (_("auto") if outcome.auto else _("no die"))
        said = f" ({die}) {outcome.name}: {_meaning(outcome, result)}"
        lines.append([bold(_(GRADES[result])), said])
    return lines


def result(roll: ActionRoll) -> Card:
    def lessen(outcome: Outcome) -> None:
        roll.state.lessened.append(outcome.number)
        roll.table.apply(NoteChange(roll.seat, Note("setback", outcome.harm_name or outcome.name)))

    lesser = [
        Choice(
            short(_("Lesser cost: {outcome}", outcome=each.name), 30),
            f"lesser.{each.number}",
            partial(lessen, each),
        )
        for each, result in _graded(roll)
        if rules.gets_off_free(each, result) and each.number not in roll.state.lessened
    ]
    return Card(roll.result(), grid(lesser, 1), {GM})
