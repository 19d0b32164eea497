"""The card before the dice."""

from functools import partial

from core.cards import Card, Choice, Keyboard, grid, opens
from core.sheets import GM
from core.systems.asks import rating_row, trait_choices
from core.systems.outcomes import doubts, odds, rules, typed
from core.systems.outcomes.bargain import Bargain
from core.systems.outcomes.stakes import (
    ACTIONS,
    STANDARD,
    WEIGHTS,
    at_the_table,
    dots,
    say_bonus,
    say_outcome,
)
from core.text import Text, italic, short


def card(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes
    question, rows = _next_step(bargain)
    changed = stakes.agreed_action not in ("", stakes.action)
    lines: list[Text] = [
        italic(stakes.description) if stakes.description else "",
        f"Instead of {table.traits.name(stakes.agreed_action)}" if changed else "",
        f"Effect: {WEIGHTS[stakes.effect]}" if stakes.effect != STANDARD else "",
        "Forced: roll, or take every consequence" if stakes.forced else "",
        *(say_outcome(table, each) for each in stakes.outcomes if not each.dropped),
        *(say_bonus(each) + " · proposed" * each.proposed for each in stakes.bonuses),
        *odds.summary(table, stakes),
        question,
    ]
    asking = stakes.stage == "draft" or stakes.doubts
    return Card(lines, rows, {bargain.editor, GM} if asking else {stakes.seat})


def _next_step(bargain: Bargain) -> tuple[str, Keyboard]:
    table, stakes = bargain.table, bargain.stakes
    if stakes.doubts:
        return doubts.ask(table, stakes, bargain.advance)
    if not stakes.action:
        word = stakes.description.partition(" ")[0]
        actions = trait_choices(table, "actions", bargain.pick_action, word)
        return "Which action?", grid(actions, 3)
    if stakes.stage == "asked":
        return _for_the_gm(bargain)
    if stakes.stage == "draft" and not stakes.outcomes:
        return "What is at stake?", _first_outcome(bargain)
    if stakes.stage == "draft" and stakes.author == GM:
        call = Choice("Call the roll", "send", bargain.send, style="primary")
        return "", [[call], _adding(), [opens("Edit stakes", "edit")]]
    return _for_the_player(bargain)


def _adding() -> list[Choice]:
    return [opens("+ Benefit", "add", "+"), opens("− Consequence", "add", "-")]


def _first_outcome(bargain: Bargain) -> Keyboard:
    stakes = bargain.stakes

    def aim_for_it() -> None:
        typed.read_outcome(bargain.table, stakes, "+", stakes.description)
        stakes.description = ""

    goal = Choice(short(f"Goal: {stakes.description}", 30), "goal", aim_for_it, style="primary")
    return [[goal] if stakes.description else [], _adding()]


def _rating(bargain: Bargain) -> tuple[str, list[Choice]]:
    table, stakes = bargain.table, bargain.stakes
    question = f"How many dots in {table.traits.name(stakes.action)}?"
    return question, rating_row(table, stakes.seat, stakes.action, ACTIONS)


def _roll_if_approved(bargain: Bargain) -> Choice:
    send = partial(bargain.send, roll=True)
    return Choice("🎲 Roll if approved", "send.roll", send, style="primary", staked=True)


def _for_the_player(bargain: Bargain) -> tuple[str, Keyboard]:
    table, stakes = bargain.table, bargain.stakes
    question = ""
    if not bargain.rated:
        question, first = _rating(bargain)
    elif stakes.needs_approval and not table.trust:
        first = [_roll_if_approved(bargain), Choice("Ask GM", "send", bargain.send)]
    else:
        size = sum(rules.pool(stakes, dots(table, stakes) or 0))
        label = f"🎲 Roll {size}d" if stakes.at_stake else "Go ahead"
        first = [Choice(label, "roll", bargain.roll, style="primary", staked=True)]
    offers = bargain.offers()
    if len(offers) > 2:
        offers = [offers[0], opens("Options…", "offers")]
    both = at_the_table(stakes)
    changes = [
        opens("Change action", "action", who=both),
        opens("Add outcome", "add", who=both),
    ]
    return question, [first, offers, changes, [_way_out(bargain)]]


def _way_out(bargain: Bargain) -> Choice:
    stakes = bargain.stakes
    if stakes.agreed_action and stakes.needs_approval:
        return Choice("Withdraw request", "withdraw", bargain.withdraw)
    if stakes.forced and stakes.agreed_action:
        return Choice("Take consequences", "give in", bargain.give_in, staked=True)
    return Choice("Back out", "back out", bargain.back_out)


def _for_the_gm(bargain: Bargain) -> tuple[str, Keyboard]:
    stakes = bargain.stakes

    def approval(label: str, effect: int) -> Choice:
        approve = partial(bargain.approve, effect)
        return Choice(label, f"approve.{effect}", approve, who={GM}, staked=True)

    yes = approval("Approve", stakes.effect)
    yes.style = "success"
    others = [
        approval(f"As {word}", effect)
        for effect, word in WEIGHTS.items()
        if effect != stakes.effect and stakes.action != stakes.agreed_action
    ]
    second = [opens("Add outcome", "add", who=at_the_table(stakes))]
    if len(stakes.requests) == 1:
        number = stakes.requests[0].number
        refuse = partial(bargain.turn_down, number)
        second.append(Choice("Refuse", f"refuse.{number}", refuse, who={GM}))
    elif stakes.requests:
        second.append(opens("Refuse…", "refuse", who={GM}))
    question, third = "", [_roll_if_approved(bargain)]
    if stakes.roll_if_approved == bargain.fingerprint():
        question, third = "Approval rolls the dice", []
    elif not bargain.rated:
        question, third = _rating(bargain)
    return question, [[yes, *others], second, third, [_way_out(bargain)]]
