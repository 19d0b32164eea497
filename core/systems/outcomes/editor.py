"""The menus that change the stakes: the player's requests and the GM's editor."""

import re
from functools import partial

from core.cards import (
    CLOSE,
    Answer,
    Card,
    Choice,
    Keyboard,
    Page,
    done,
    grid,
    opens,
    setting,
    switch,
    ticked,
)
from core.refusal import Refusal
from core.sheets import GM
from core.systems.asks import trait_choices
from core.systems.outcomes import odds, typed
from core.systems.outcomes.bargain import Bargain
from core.systems.outcomes.outcome_editor import outcome_page
from core.systems.outcomes.stakes import (
    KINDS,
    SIGNS,
    WEIGHTS,
    Outcome,
    Sign,
    at_the_table,
    proposing,
    say_bonus,
)

_ASKS = {
    "+": "What could be gained? Such as: Take the knife",
    "-": "What could go wrong? Such as: Get cut (harm 2: cut hand)",
    "=": "What hangs on this one die? Such as: Your cover story",
}


def more(bargain: Bargain) -> Keyboard:
    both = at_the_table(bargain.stakes)
    rows = [[opens("Bonus dice", "bonus", who=both), opens("Full odds", "odds")]]
    if bargain.table.actor.is_gm:
        rows.insert(0, [opens("Edit stakes", "edit", who={GM})])
    return rows


def page(bargain: Bargain, path: Page) -> Card | None:
    table, stakes = bargain.table, bargain.stakes
    both = at_the_table(stakes)
    match path:
        case ("odds",):
            return odds.in_full(table, stakes)
        case ("action",):
            return _actions(bargain)
        case ("offers",):
            return Card(["Take or leave:"], [*grid(bargain.offers(), 1), [done()]], {stakes.seat})
        case ("add",):
            kinds = [opens(f"{SIGNS[sign]} {KINDS[sign]}", "add", sign) for sign in SIGNS]
            return Card(
                ["Each outcome adds a die. Which kind?"],
                [kinds[:2], [kinds[2], done("Cancel")]],
                both,
            )
        case ("add", "+" | "-" | "=" as sign):
            return Card([_ASKS[sign]], who=both, on_reply=partial(_add, bargain, sign))
        case ("bonus",):
            return _bonuses(bargain)
        case ("bonus", "typed"):
            question = "How many dice, and why? Such as: -1d darkness"
            return Card([question], who=both, on_reply=partial(_typed_bonus, bargain))
        case ("refuse",) if stakes.requests:
            return _refusing(bargain)
        case ("edit",):
            return _editing(bargain)
        case ("outcome", int(number), *rest) if outcome := stakes.outcome(number):
            return outcome_page(table, stakes, outcome, tuple(rest))
    return None


def _actions(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes
    ratings = table.seats.sheet(stakes.seat).ratings
    choices = trait_choices(table, "actions", bargain.pick_action)
    for choice in choices:
        choice.label = ticked(choice.label, choice.move == stakes.action)
        choice.label += " " + "•" * ratings.get(choice.move, 0)
        choice.to = CLOSE
    question = "Which action? The GM then sets its effect."
    return Card([question], [*grid(choices, 2), [done("Cancel")]], at_the_table(stakes))


def _add(bargain: Bargain, sign: Sign, words: str) -> Answer:
    for line in filter(None, words.split("\n")):
        typed.read_line(bargain.table, bargain.stakes, line, sign)
    bargain.advance()
    return Answer(to=CLOSE)


def _typed_bonus(bargain: Bargain, words: str) -> None:
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,6})(?: ?(?:d6?|die|dice))?\b[ :,]*(.*)", words, re.I)
    if not found:
        raise Refusal("Start with the number of dice, such as +1d or -2d.")
    typed.read_line(
        bargain.table, bargain.stakes, f"{found[1] or '+'}{found[2]}d {found[3]}".strip()
    )
    bargain.advance()


def _bonuses(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes

    def add(dice: int) -> None:
        stakes.add_bonus(dice, "", proposing(table, stakes))
        bargain.advance()

    amounts = [
        Choice(f"{dice:+}d", f"bonus.{stakes.numbered}.{dice}", partial(add, dice), CLOSE)
        for dice in (1, 2, -1, -2)
    ]
    removals = [
        Choice(f"Remove {say_bonus(each)}", f"drop.{each.number}", partial(stakes.drop, each))
        for each in stakes.bonuses
        if table.actor.is_gm or not stakes.agreed_action
    ]
    rows = [amounts, *grid(removals, 1), [opens("With a reason…", "bonus", "typed"), done()]]
    return Card(["Bonus dice, for the situation:"], rows, at_the_table(stakes))


def _refusing(bargain: Bargain) -> Card:
    choices = [
        Choice(
            f"Refuse: {each.name if isinstance(each, Outcome) else say_bonus(each)}",
            f"refuse.{each.number}",
            partial(bargain.turn_down, each.number),
        )
        for each in bargain.stakes.requests
    ]
    return Card(["Refuse any, then approve the rest."], [*grid(choices, 1), [done()]], {GM})


def _editing(bargain: Bargain) -> Card:
    stakes = bargain.stakes
    outcomes = [
        opens(f"{SIGNS[each.sign]} {each.name}", "outcome", each.number) for each in stakes.outcomes
    ]
    rows = [
        *grid(outcomes, 1),
        [setting(word.title(), stakes, "effect", effect) for effect, word in WEIGHTS.items()],
        [opens("Add outcome", "add"), opens("Bonus dice", "bonus")],
        [opens("Change action", "action"), switch("Forced", stakes, "forced")],
        [done()],
    ]
    return Card(["Tap an outcome to change it, or set the action's effect."], rows, {GM})
