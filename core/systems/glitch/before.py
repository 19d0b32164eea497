"""The card before the dice."""

from functools import partial

from core.cards import Card, Choice, Keyboard, grid, opens
from core.sheets import GM
from core.systems.asks import rating_row, trait_choices
from core.systems.glitch import doubts, editor, wording
from core.systems.glitch.bargain import Bargain
from core.systems.glitch.rules import RISKS
from core.systems.glitch.stakes import pool_size


def card(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes
    question, rows = _next_step(bargain)
    lines = [*wording.say_terms(table, stakes), *wording.say_pool(table, stakes), question]
    if stakes.doubts:
        return Card(lines, rows, {stakes.doubts[0].seat, GM})
    return Card(lines, rows, {stakes.author, GM} if stakes.stage == "draft" else stakes.both)


def _next_step(bargain: Bargain) -> tuple[str, Keyboard]:
    table, stakes = bargain.table, bargain.stakes
    if stakes.doubts:
        return doubts.ask(bargain)
    if not stakes.terms.trait:
        word = stakes.description.partition(" ")[0]
        traits = trait_choices(table, stakes.kind.group, bargain.pick_trait, word)
        return f"Which {stakes.kind.traits.one}?", grid(traits, 2)
    if stakes.stage == "asked":
        return _for_approval(bargain)
    if stakes.stage == "draft" and stakes.author == GM:
        call = Choice("Call the roll", "send", bargain.send, style="primary")
        rows = [editor.risks(bargain), editor.variables(bargain)]
        return "", [[call], *rows, [opens("Edit stakes", "edit")]]
    return _for_the_player(bargain)


def _for_the_player(bargain: Bargain) -> tuple[str, Keyboard]:
    table, stakes = bargain.table, bargain.stakes
    player, size = {stakes.seat}, pool_size(table, stakes)
    question = ""
    if not size:
        question, first = _rating(bargain)
    elif stakes.needs_approval and not table.trust:
        first = [_roll_if_approved(bargain), Choice("Ask GM", "send", bargain.send, who=player)]
    else:
        roll = f"🎲 Roll {size}d"
        first = [Choice(roll, "roll", bargain.roll, who=player, style="primary", staked=True)]
    third = [editor.edge(bargain), opens(f"Change {stakes.kind.traits.one}", "trait")]
    return question, [first, editor.assets(bargain), third, [opens("Edit stakes", "edit")]]


def _for_approval(bargain: Bargain) -> tuple[str, Keyboard]:
    table, stakes = bargain.table, bargain.stakes

    def approval(label: str, risk: int) -> Choice:
        approve = partial(bargain.approve, risk)
        return Choice(label, f"approve.{risk}", approve, who={GM}, staked=True)

    first = [approval("Approve", stakes.terms.risk)]
    first[0].style = "success"
    if stakes.agreed:
        first.append(Choice("Refuse", "refuse", partial(bargain.restore, stakes.agreed), who={GM}))
    elif stakes.kind.risky:
        others = [risk for risk in RISKS if risk != stakes.terms.risk]
        first += [approval(f"As {RISKS[risk]} risk", risk) for risk in others]
    question, second = "", [_roll_if_approved(bargain)]
    if not pool_size(table, stakes):
        question, second = _rating(bargain)
    elif bargain.approval_rolls:
        question, second = "Approval rolls the dice", []
    third = [opens("Assets…", "assets"), editor.edge(bargain)]
    return question, [first, second, third, [opens("Edit stakes", "edit")]]


def _rating(bargain: Bargain) -> tuple[str, list[Choice]]:
    table, stakes = bargain.table, bargain.stakes
    trait = stakes.terms.trait
    question = f"What is {table.seats.name(stakes.owner)}'s rating in {table.traits.name(trait)}?"
    return question, rating_row(table, stakes.owner, trait, stakes.kind.traits)


def _roll_if_approved(bargain: Bargain) -> Choice:
    send, player = partial(bargain.send, roll=True), {bargain.stakes.seat}
    label = "🎲 Roll if approved"
    return Choice(label, "send.roll", send, who=player, style="primary", staked=True)
