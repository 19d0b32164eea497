"""The menus that change the stakes: the player's requests and the GM's editor."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, back, done, grid, opens, ticked
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.clarification import Reading
from core.systems.negotiation import NO_CLOCK, ClockLink, Request, numbered
from core.systems.options import DICE
from core.systems.outcomes import wording
from core.systems.outcomes.terms import MOST_HARM, OUTCOME_LIMIT, STANDARD, Outcome, Sign
from core.systems.outcomes.wording import KINDS, SIGNS, WEIGHTS, say_bonus, say_kind, say_outcome
from core.systems.words import regex, spelt
from core.text import short
from core.typed import limited, named, same
lazy from core.systems.outcomes.roll import ActionRoll

_ASK_OUTCOME = {
    "+": N_("What could be gained? Such as: Take the knife"),
    "-": N_("What could go wrong? Such as: Get cut (harm 2: cut hand)"),
    "=": N_("What hangs on this one die? Such as: Your cover story"),
}
_TEXTS = (
    (N_("On failure…"), N_("“{outcome}”: what happens on a failure?")),
    (N_("On partial…"), N_("“{outcome}”: what happens on a partial?")),
    (N_("On success…"), N_("“{outcome}”: what happens on a success?")),
)


def before_dice(roll: ActionRoll, page: Page) -> Card | None:
    both = roll.both
    match page:
        case ("odds",):
            return wording.full_odds(roll)
        case ("ask", "+" | "-" as sign) if sign == roll.state.asking:
            name = roll.table.seats.name(roll.seat)
            question = (
                _("What does {name} want?", name=name) if sign == "+" else _("What could go wrong?")
            )
            return Card([question], who={GM}, on_reply=partial(step, roll))
        case ("add",):
            kinds = [opens(say_kind(sign), "add", sign) for sign in SIGNS]
            rows = grid([*kinds, done(_("Cancel"))], 2)
            return Card([_("Each outcome adds a die. Which kind?")], rows, both)
        case ("add", "+" | "-" | "=" as sign):
            return Card([_(_ASK_OUTCOME[sign])], who=both, on_reply=partial(_add, roll, sign))
        case ("bonus",):
            return _bonuses(roll)
        case ("bonus", "typed"):
            question = _("How many dice, and why? Such as: -1d darkness")
            return Card([question], who=both, on_reply=partial(_typed_bonus, roll))
    return editing(roll, page)


def step(roll: ActionRoll, words: str) -> Answer:
    """A draft asks for the goal, and then for the risk. No words skip the question."""
    sign = roll.state.asking or "+"
    _add(roll, sign, words)
    risked = any(each.sign != "+" for each in roll.terms.outcomes)
    roll.state.asking = "-" if sign == "+" and not risked else ""
    return Answer(to=("ask", "-") if roll.state.asking else CLOSE)


def draft_rows(roll: ActionRoll) -> Keyboard:
    """Harm and a clock for the last consequence, or a clock for the last benefit."""
    last = max(roll.terms.outcomes, key=lambda each: (each.sign != "+", each.number))
    harms = [
        Choice(
            ticked(_("Harm {level}", level=n), last.harm == n),
            f"harm.{last.number}.{n * (last.harm != n)}",
            partial(roll.edit_outcome, last.number, {"harm": n * (last.harm != n)}),
        )
        for n in (1, 2, 3)
        if last.sign != "+"
    ]
    clock = opens(_("Clock…"), "outcome", last.number, "clock")
    return [harms, [clock, opens(_("Add outcome"), "add"), *roll.penalty()]]


def _add(roll: ActionRoll, sign: Sign, words: str) -> Answer:
    if not same(words.rstrip(".!"), ["nothing", *spelt("none"), _("Nothing")]):
        roll.reader().lines(words.split("\n"), sign)
    return Answer(to=CLOSE)


def _typed_bonus(roll: ActionRoll, words: str) -> None:
    found = regex(rf"([+-]?) ?([0-9]{{1,6}})(?:{DICE})?\b[ :,]*(.*)").fullmatch(words)
    if not found:
        raise Refusal(_("Start with the number of dice, such as +1d or -2d."))
    roll.reader().take(Reading("bonus", int(found[1] + found[2]), found[3]))


def _bonuses(roll: ActionRoll) -> Card:
    made = roll.negotiation.items_made
    amounts = [
        Choice(f"{dice:+}d", f"bonus.{made}.{dice}", partial(roll.add_bonus, dice), CLOSE)
        for dice in (1, 2, -1, -2)
    ]
    removals = [
        Choice(
            _("Remove {bonus}", bonus=say_bonus(each)),
            f"drop.{each.number}",
            partial(roll.drop, "bonuses", each.number),
        )
        for each in roll.terms.bonuses
        if roll.table.actor.is_gm or not roll.negotiation.agreed
    ]
    rows = [amounts, *grid(removals, 1), [opens(_("With a reason…"), "bonus", "typed"), done()]]
    return Card([_("Bonus dice, for the situation:")], rows, roll.both)


def editing(roll: ActionRoll, page: Page) -> Card | None:
    """The GM's pages. Once dice are cast, they leave out whatever would change the pool."""
    terms = roll.terms
    match page:
        case ("outcome", int(number), *rest) if number in numbered(terms.outcomes):
            return _outcome(roll, roll.outcome(number), tuple(rest))
        case ("edit",):
            names = [
                opens(f"{SIGNS[o.sign]} {o.name}", "outcome", o.number) for o in terms.outcomes
            ]
            rows = grid(names, 1)
            rows.append([roll.setting(_(word), "effect", n) for n, word in WEIGHTS.items()])
            if not roll.rolled():
                force = partial(roll.change, forced=not terms.forced)
                forced = Choice(
                    ticked(_("Forced"), terms.forced), f"forced.{not terms.forced}", force
                )
                rows.append([opens(_("Add outcome"), "add"), opens(_("Bonus dice"), "bonus")])
                rows.append([roll.trait_change(), forced])
            lines = [_("Tap an outcome to change it, or set the action's effect.")]
            return Card(lines, [*rows, [done()]], {GM})
    return None


def _outcome(roll: ActionRoll, outcome: Outcome, page: Page) -> Card | None:
    number, here, cast = outcome.number, ("outcome", outcome.number), roll.rolled()
    edit = partial(roll.edit_outcome, number)

    def menu(*rows: list[Choice], up: Page = here) -> Card:
        return Card([say_outcome(roll, outcome, in_full=True)], [*rows, [back(*up), done()]], {GM})

    def ask(question: str, take: Callable[[str], Answer | None]) -> Card:
        return Card([question], who={GM}, on_reply=take)

    def setting(label: str, field: str, value: object) -> Choice:
        label = ticked(label, getattr(outcome, field) == value)
        return Choice(label, f"{field}.{value}", partial(edit, {field: value}))

    def name_harm(words: str) -> None:
        edit({"harm_name": named(words, _("Name of the harm")), "harm": outcome.harm or 1})

    match page:
        case ():
            rows = [[opens(_("Harm"), *here, "harm"), opens(_("Clock"), *here, "clock")]]
            rows.append([opens(_("Wording"), *here, "texts")])
            if cast:
                return menu(*rows, up=("edit",))
            signs = [
                Choice(ticked(_(kind), s == outcome.sign), s, partial(edit, outcome.turning(s)))
                for s, kind in KINDS.items()
            ]
            label, flag = (
                (_("Automatic"), "auto") if outcome.sign == "+" else (_("Optional"), "optional")
            )
            on = getattr(outcome, flag)
            switch = Choice(ticked(label, on), f"{flag}.{not on}", partial(edit, {flag: not on}))
            remove = Choice(_("Remove"), "drop", partial(roll.drop, "outcomes", number), ("edit",))
            rows[-1] += [opens(_("Merge"), *here, "merge"), remove]
            return menu(*grid([*signs, switch], 2), *rows, up=("edit",))
        case ("harm",):
            levels = [setting(str(n or _("None")), "harm", n) for n in range(MOST_HARM + 1)]
            return menu(levels[1:], [levels[0], opens(_("Name the harm…"), *here, "harm", "name")])
        case ("harm", "name"):
            return ask(_("What is the harm called? Such as: cut hand"), name_harm)
        case ("clock",):
            [field] = outcome.weighing(0)
            weights = [setting(_(word), field, n) for n, word in WEIGHTS.items()]
            linked = outcome.progress if outcome.danger == NO_CLOCK else outcome.danger
            clocks = roll.clock_choices(linked, lambda clock: edit(outcome.linking(clock)))
            new = [] if cast else [opens(_("New clock…"), *here, "clock", "new")]
            return menu(weights, *grid([*clocks, *new], 2))
        case ("clock", "new") if not cast:
            return ask(_("What is the clock called?"), partial(roll.name_clock, target=number))
        case ("texts",):
            texts = [opens(_(_TEXTS[grade][0]), *here, "text", grade) for grade in (2, 1, 0)]
            return menu(*grid([opens(_("Rename…"), *here, "name"), *texts], 2))
        case ("name",):
            question = _("What should “{outcome}” be called?", outcome=outcome.name)
            return ask(
                question, lambda new: edit({"name": limited(new, _("Outcome"), OUTCOME_LIMIT)})
            )
        case ("text", 0 | 1 | 2 as grade):
            question = _(_TEXTS[grade][1], outcome=outcome.name)
            return ask(question, partial(roll.write_text, number, grade))
        case ("merge",) if not cast:
            others = [
                Choice(
                    _("With: {outcome}", outcome=each.name),
                    f"merge.{each.number}",
                    partial(_merge, roll, outcome, each),
                )
                for each in roll.terms.outcomes
                if each.number != number
            ]
            return menu(*grid(others, 1))
    return None


def _merge(roll: ActionRoll, kept: Outcome, other: Outcome) -> Answer:
    """Two stakes that depend on each other share one die. Each clock keeps its own weight."""
    harmful = max(kept, other, key=lambda each: each.harm)
    fields: dict[str, Any] = {
        "name": short(f"{kept.name} / {other.name}", OUTCOME_LIMIT),
        "sign": kept.sign if kept.sign == other.sign else "=",
        "harm": harmful.harm,
        "harm_name": harmful.harm_name or harmful.name * bool(harmful.harm),
        "texts": tuple(
            ours or theirs for ours, theirs in zip(kept.texts, other.texts, strict=True)
        ),
    } | dict.fromkeys(("auto", "optional", "refused"), False)
    gains = [(each.progress, each.gain) for each in (kept, other)]
    losses = [(each.danger, each.loss) for each in (kept, other)]
    fields["progress"], fields["gain"] = _one_clock(roll, gains, roll.terms.effect)
    fields["danger"], fields["loss"] = _one_clock(roll, losses, STANDARD)
    roll.edit_outcome(kept.number, fields)
    roll.negotiation.grant(Request("outcomes", kept.number))
    roll.drop("outcomes", other.number)
    return Answer(_("Merged. Say what each result means."), ("outcome", kept.number, "texts"))


def _one_clock(
    roll: ActionRoll, both: list[tuple[ClockLink, int]], usual: int
) -> tuple[ClockLink, int]:
    """Of two clocks with their weights, the one that is linked, or else the heavier."""
    if len({clock for clock, _weight in both} - {NO_CLOCK}) > 1:
        raise Refusal(_("Each ticks a different clock. Take the clock off one, then merge."))
    linked = [each for each in both if each[0] != NO_CLOCK]
    clock, weight = max(linked, key=lambda each: each[1] or usual) if linked else max(both)
    return roll.firm(clock), weight
