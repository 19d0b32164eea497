"""After the dice: assigning them, and the result."""

from functools import partial
from string import ascii_uppercase

from msgspec.structs import replace

from core.cards import Card, Choice, grid, opens
from core.effects import NoteChange, Tick
from core.i18n import N_, _
from core.sheets import GM, Note
from core.systems.base import Aim
from core.systems.negotiation import ClockLink
from core.systems.outcomes import rules, stress
from core.systems.outcomes.terms import FAILURE, SUCCESS, Outcome
from core.systems.outcomes.wording import GRADES, SIGNS, say_outcome
from core.systems.roller import say_clock
from core.systems.solo import MARKS, MOST_BUTTONS, say_faces
from core.text import Text, bold, joined, short
lazy from core.systems.outcomes.roll import ActionRoll

ROOM = MOST_BUTTONS - 2  # beside More, and Narrated or Accept
MOST_NAMED = 4  # outcomes with a row each. More go by letter, so that the card fits a phone.
_MEANINGS = {
    "+": (N_("fails"), N_("mostly"), N_("done")),
    "-": (N_("happens"), N_("partly avoided"), N_("avoided")),
    "=": (N_("goes badly"), N_("mixed"), N_("goes well")),
}


def assign_by_aim(roll: ActionRoll, aim: Aim, may_push: bool = True) -> None:
    ordered = rules.by_priority(_unassigned(roll), "+=-" if aim == "goal" else "-=+")
    best = {
        each.number: face for each, face in zip(ordered, rules.unused(roll.state), strict=False)
    }
    _assign(roll, roll.state.given | best, may_push)


def _assign(roll: ActionRoll, given: dict[int, int], may_push: bool = True) -> None:
    roll.state.given = given
    if not (may_push and pushes(roll)):
        resolve(roll)


def resolve(roll: ActionRoll) -> None:
    roll.state.assigned = True
    for outcome, result in _graded(roll):
        named = replace(outcome, harm_name=_for_sheet(roll, outcome))
        for effect in rules.effects(roll.seat, roll.terms, named, result):
            roll.table.apply(effect)
    stress.pay(roll)


def _for_sheet(roll: ActionRoll, outcome: Outcome) -> str:
    return roll.for_sheet(outcome.harm_name or outcome.name)


def pushes(roll: ActionRoll) -> list[Choice]:
    def push(outcome: Outcome) -> str:
        stress.push(roll, outcome.number)
        _assign(roll, roll.state.given)
        return _say_push(roll, outcome.number)

    return [
        Choice(
            short(_("Push: {outcome}", outcome=each.name), 30),
            f"push.{each.number}",
            partial(push, each),
            staked=True,
        )
        for each, result in (_graded(roll) if stress.can_spend(roll, roll.seat) else [])
        if result < SUCCESS and each.number not in roll.state.pushes
    ]


def _say_push(roll: ActionRoll, number: int) -> str:
    dice = roll.state.pushes[number]
    return _("Pushed: {dice} · {count} stress", dice=say_faces(dice), count=stress.cost(dice))


def _unassigned(roll: ActionRoll) -> list[Outcome]:
    return [each for each in roll.terms.at_stake if each.number not in roll.state.given]


def _grade(roll: ActionRoll, outcome: Outcome, face: int) -> int:
    return min(rules.grade(face) + (outcome.number in roll.state.pushes), SUCCESS)


def _graded(roll: ActionRoll) -> list[tuple[Outcome, int]]:
    if _gave_in(roll):
        threats = [each for each in roll.terms.at_stake if each.sign != "+"]
        return [(each, FAILURE) for each in threats if not each.optional]
    return [
        (each, _grade(roll, each, roll.state.given[each.number]) if each.takes_a_die else SUCCESS)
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


def _says(roll: ActionRoll, outcome: Outcome, face: int) -> Text:
    """What a die would mean for an outcome, with the harm and ticks that would land."""
    result = _grade(roll, outcome, face)
    said = [f"{MARKS[result]} {short(outcome.name, 60)}: {short(_meaning(outcome, result), 80)}"]
    for effect in rules.effects(roll.seat, roll.terms, outcome, result):
        if isinstance(effect, Tick):
            said.append(f"{say_clock(roll.table, ClockLink(effect.clock))} +{effect.by}")
        elif isinstance(effect, NoteChange):
            said.append(_("harm {level}", level=effect.note.level))
    return joined(" · ", said)


def card(roll: ActionRoll) -> Card:
    if roll.state.assigned:
        return Card(roll.result(), grid(lesser_costs(roll)[:ROOM], 1), {GM})
    if roll.pushing:
        offered = pushes(roll)
        offered = offered if len(offered) <= ROOM else [opens(_("Push…"), "push")]
        accept = Choice(_("Accept"), "accept", partial(resolve, roll), style="primary", staked=True)
        lines = [_says(roll, each, roll.state.given[each.number]) for each in roll.terms.at_stake]
        lines += [_say_push(roll, number) for number in roll.state.pushes]
        return Card([*_dice_lines(roll), *lines], [[accept], *grid(offered, 1)], {roll.seat})
    options = [] if roll.state.by_hand or roll.state.given else rules.dilemmas(roll.state)
    return _dilemmas(roll, options) if options else _die_by_die(roll)


def _dilemmas(roll: ActionRoll, options: list[dict[int, int]]) -> Card:
    lines, choices = _dice_lines(roll), []
    for letter, given in zip(ascii_uppercase, options, strict=False):
        says = [_says(roll, each, given[each.number]) for each in roll.terms.at_stake]
        lines.append([bold(letter), "  ", joined("\n     ", says)])
        label = short(f"{letter} · {_set_apart(roll, given)}", 30)
        choices.append(
            Choice(label, f"assign.{letter}", partial(_assign, roll, given), staked=True)
        )
    return Card(lines, [*grid(choices, 1), [_other(roll)]], {roll.seat})


def _other(roll: ActionRoll) -> Choice:
    return Choice(_("Other…"), "by hand", partial(setattr, roll.state, "by_hand", True))


def _set_apart(roll: ActionRoll, given: dict[int, int]) -> str:
    """The one outcome that gets a better die than the rest, or a worse one."""
    worst = min(map(rules.grade, given.values()))
    ahead = [each for each in roll.terms.at_stake if rules.grade(given[each.number]) > worst]
    if not ahead:
        return _("Take this result")
    if ahead[1:]:
        name = next(each.name for each in roll.terms.at_stake if each not in ahead)
        return _("All but: {outcome}", outcome=name)
    return _("Avoid: {outcome}", outcome=ahead[0].name) if ahead[0].sign == "-" else ahead[0].name


def _die_by_die(roll: ActionRoll) -> Card:
    """Best die first, until the rest is forced. Other… takes the outcomes in turn, with any die."""
    state, left, faces = roll.state, _unassigned(roll), rules.unused(roll.state)

    def give(label: str, outcome: Outcome, face: int) -> Choice:
        def tap() -> None:
            state.given[outcome.number] = face
            rest = rules.unused(state)[: None if state.by_hand else len(left) - 1]
            forced = len(left) == 1 or len(set(map(rules.grade, rest))) == 1
            if forced:
                assign_by_aim(roll, "goal")

        return Choice(label, f"give.{outcome.number}.{face}", tap, staked=True)

    def start_over() -> None:
        state.given, state.by_hand = {}, False

    lines = [
        *_dice_lines(roll),
        *(_says(roll, roll.outcome(n), face) for n, face in state.given.items()),
    ]
    if state.by_hand:
        lines += [bold(_("Which die for this?")), say_outcome(roll, left[0])]
        meanings = [_(each) for each in _MEANINGS[left[0].sign]]
        labels = {face: f"{face} · {meanings[_grade(roll, left[0], face)]}" for face in faces}
        rows = grid([give(label, left[0], face) for face, label in labels.items()], 2)
    elif len(roll.terms.at_stake) > MOST_NAMED:
        letters = dict(zip(roll.terms.at_stake, ascii_uppercase, strict=False))
        lines += [[bold(letters[each]), " ", say_outcome(roll, each)] for each in left]
        rows = grid([give(letters[each], each, faces[0]) for each in left], 4)
    else:
        lines += [say_outcome(roll, o) for o in left if o.harm or any(o.progress + o.danger)]
        rows = [[give(short(f"{SIGNS[o.sign]} {o.name}", 30), o, faces[0])] for o in left]
    if not state.by_hand:
        lines.append(bold(_("Which gets the {face}?", face=faces[0])))
    again = Choice(_("Start over"), "start over", start_over)
    return Card(
        lines, [*rows, [again if state.by_hand or state.given else _other(roll)]], {roll.seat}
    )


def result_lines(roll: ActionRoll) -> list[Text]:
    lines = _dice_lines(roll)
    if _gave_in(roll):
        lines = [_("{name} takes the consequences.", name=roll.table.seats.name(roll.seat))]
    for outcome, result in _graded(roll):
        die = roll.state.given.get(outcome.number) or (_("auto") if outcome.auto else _("no die"))
        said = f" ({die}) {outcome.name}: {_meaning(outcome, result)}"
        lines.append([f"{MARKS[result]} ", bold(_(GRADES[result])), said])
        if outcome.number in roll.state.pushes:
            lines.append(f"     {_say_push(roll, outcome.number)}")
    return lines


def lesser_costs(roll: ActionRoll) -> list[Choice]:
    def lessen(outcome: Outcome) -> None:
        roll.state.lessened.append(outcome.number)
        roll.table.apply(NoteChange(roll.seat, Note("setback", _for_sheet(roll, outcome))))

    return [
        Choice(
            short(_("Lesser cost: {outcome}", outcome=each.name), 30),
            f"lesser.{each.number}",
            partial(lessen, each),
        )
        for each, result in (_graded(roll) if roll.state.assigned else [])
        if rules.gets_off_free(each, result) and each.number not in roll.state.lessened
    ]
