"""After the dice: assigning them, and the result."""

from functools import partial
from string import ascii_uppercase

from core.cards import Card, Choice, grid
from core.effects import NoteChange
from core.sheets import GM, Note
from core.systems.base import Aim, Table
from core.systems.outcomes import rules
from core.systems.outcomes.stakes import (
    FAILURE,
    GRADES,
    SUCCESS,
    Outcome,
    Stakes,
    dots,
    say_outcome,
)
from core.text import Text, bold, italic, joined, short

_MEANINGS = {
    "+": ("fails", "mostly", "done"),
    "-": ("happens", "partly avoided", "avoided"),
    "=": ("goes badly", "mixed", "goes well"),
}


def cast(table: Table, stakes: Stakes) -> str:
    """Roll the pool, which locks the stakes."""
    stakes.stage = "rolled"
    if stakes.at_stake:
        size, missing = rules.pool(stakes, dots(table, stakes) or 0)
        stakes.dice = table.dice.pool(size)
        stakes.pairs = [table.dice.pool(2) for _ in range(missing)]
        stakes.dice += [min(pair) for pair in stakes.pairs]
    if len(stakes.at_stake) <= 1:
        assign_by_aim(table, stakes, "goal")
    return dice_line(stakes) or "No dice needed."


def assign_by_aim(table: Table, stakes: Stakes, aim: Aim) -> None:
    left = [each for each in stakes.at_stake if each.number not in stakes.given]
    ordered = rules.by_priority(left, "+=-" if aim == "goal" else "-=+")
    best = {each.number: face for each, face in zip(ordered, rules.unused(stakes), strict=False)}
    resolve(table, stakes, stakes.given | best)


def resolve(table: Table, stakes: Stakes, given: dict[int, int]) -> None:
    stakes.given, stakes.stage = given, "done"
    for outcome, result in graded(stakes):
        for effect in rules.effects(stakes, outcome, result):
            table.apply(effect)


def graded(stakes: Stakes) -> list[tuple[Outcome, int]]:
    if gave_in(stakes):
        threats = [each for each in stakes.at_stake if each.sign != "+"]
        return [(each, FAILURE) for each in threats if not each.optional]
    return [
        (each, rules.grade(stakes.given[each.number]) if each.takes_a_die else SUCCESS)
        for each in stakes.outcomes
        if not each.dropped
    ]


def gave_in(stakes: Stakes) -> bool:
    """The player took a forced roll's consequences instead of rolling."""
    return bool(stakes.at_stake) and not stakes.dice


def dice_line(stakes: Stakes) -> str:
    return "🎲 " + " ".join(map(str, stakes.dice)) if stakes.dice else ""


def _dice_lines(stakes: Stakes) -> list[Text]:
    return [dice_line(stakes), *(f"Missing die: the lower of {a} and {b}" for a, b in stakes.pairs)]


def _meaning(outcome: Outcome, result: int) -> str:
    return outcome.texts.get(result) or _MEANINGS[outcome.sign][result]


def _says(outcome: Outcome, face: int) -> str:
    return f"{short(outcome.name, 60)}: {short(_meaning(outcome, rules.grade(face)), 80)}"


def assigning(table: Table, stakes: Stakes) -> Card:
    options = [] if stakes.by_hand else rules.dilemmas(stakes)
    if not options:
        return _one_by_one(table, stakes)
    lines, choices = _dice_lines(stakes), []
    for letter, given in zip(ascii_uppercase, options, strict=False):
        says = [_says(each, given[each.number]) for each in stakes.at_stake]
        lines.append([bold(letter), "  ", joined("\n     ", says)])
        label = short(f"{letter} · {_favoured(stakes, given)}", 30)
        take = partial(resolve, table, stakes, given)
        choices.append(Choice(label, f"assign.{letter}", take, staked=True))
    other = Choice("Other…", "by hand", partial(setattr, stakes, "by_hand", True))
    return Card(lines, [*grid(choices, 1), [other]], {stakes.seat})


def _favoured(stakes: Stakes, given: dict[int, int]) -> str:
    """What sets an assignment apart, if its label has room: the outcomes with the better dice."""
    grades = {number: rules.grade(face) for number, face in given.items()}
    ahead = [each for each in stakes.at_stake if grades[each.number] > min(grades.values())]
    ahead.sort(key=lambda each: -grades[each.number])
    names = [f"Avoid: {each.name}" if each.sign == "-" else each.name for each in ahead]
    both = ", ".join(names)
    return (names[0] if len(both) > 26 else both) if names else "Take this result"


def _one_by_one(table: Table, stakes: Stakes) -> Card:
    left = [each for each in stakes.at_stake if each.number not in stakes.given]
    outcome = left[0]

    def give(face: int) -> None:
        stakes.given[outcome.number] = face
        rest = rules.unused(stakes)
        choice = rest if stakes.by_hand else rest[: len(left) - 1]
        if len(left) == 1 or len({rules.grade(face) for face in choice}) == 1:
            assign_by_aim(table, stakes, "goal")

    def start_over() -> None:
        stakes.given, stakes.by_hand = {}, False

    faces = [
        Choice(
            f"{face} · {_MEANINGS[outcome.sign][rules.grade(face)]}",
            f"give.{outcome.number}.{face}",
            partial(give, face),
            staked=True,
        )
        for face in dict.fromkeys(rules.unused(stakes))
    ]
    lines = [
        *_dice_lines(stakes),
        *(
            f"{stakes.given[each.number]} → {_says(each, stakes.given[each.number])}"
            for each in stakes.at_stake
            if each not in left
        ),
        bold("Which die for this?"),
        say_outcome(table, outcome),
        "Then: " + ", ".join(short(each.name, 40) for each in left[1:]) if left[1:] else "",
    ]
    again = [Choice("Start over", "start over", start_over)]
    return Card(
        lines, [*grid(faces, 2), again * (stakes.by_hand or bool(stakes.given))], {stakes.seat}
    )


def result_lines(table: Table, stakes: Stakes) -> list[Text]:
    name = table.seats.name(stakes.seat)
    if stakes.stage == "backed out":
        return [f"{name} backs out. Nothing is rolled."]
    lines = [f"{name} takes the consequences."] if gave_in(stakes) else _dice_lines(stakes)
    results: list[Text] = []
    for outcome, result in graded(stakes):
        die = stakes.given.get(outcome.number, "auto" if outcome.auto else "no die")
        meaning = _meaning(outcome, result)
        results.append([bold(GRADES[result]), f" ({die}) {outcome.name}: {meaning}"])
    return [italic(stakes.description) if stakes.description else "", *lines, *results]


def result(table: Table, stakes: Stakes) -> Card:
    def lessen(outcome: Outcome) -> None:
        stakes.lessened.append(outcome.number)
        table.apply(NoteChange(stakes.seat, Note("setback", outcome.harm_name or outcome.name)))

    lesser = [
        Choice(
            short(f"Lesser cost: {each.name}", 30), f"lesser.{each.number}", partial(lessen, each)
        )
        for each, result in (graded(stakes) if stakes.stage == "done" else [])
        if rules.gets_off_free(stakes, each, result) and each.number not in stakes.lessened
    ]
    return Card(result_lines(table, stakes), grid(lesser, 1), {GM})
