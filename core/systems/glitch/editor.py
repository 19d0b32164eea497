"""The buttons and menus that build the pool and change the terms."""

from collections.abc import Callable
from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, back, done, grid, opens, ticked
from core.sheets import GM
from core.systems.asks import trait_choices
from core.systems.glitch import typed, wording
from core.systems.glitch.bargain import Bargain
from core.systems.glitch.rules import MOST_ASSETS, RISKS, STANDARD
from core.systems.glitch.stakes import COST_LIMIT, assets_at_hand, pool_size
from core.text import counted, short
from core.typed import limited, named


def more(bargain: Bargain) -> Keyboard:
    table, stakes = bargain.table, bargain.stakes
    odds = [opens("Full odds", "odds")] if pool_size(table, stakes) else []
    editing = [opens("Edit stakes", "edit"), opens("Assets…", "assets")]
    ways_out = [Choice("Back out", "back out", bargain.back_out, CLOSE, {stakes.seat})]
    if stakes.agreed and stakes.needs_approval:
        restore = partial(bargain.restore, stakes.agreed)
        ways_out.insert(0, Choice("Withdraw request", "withdraw", restore, CLOSE, {stakes.seat}))
    rolling = table.actor.number == stakes.seat
    return [editing if rolling or table.actor.is_gm else [], odds, ways_out if rolling else []]


def page(bargain: Bargain, path: Page) -> Card | None:
    table, stakes = bargain.table, bargain.stakes

    def ask(question: str, take: Callable[[str], Answer | None], who: set[int]) -> Card:
        return Card([question], who=who, on_reply=take)

    def describe(words: str) -> None:
        stakes.description = limited(words, "description", typed.DESCRIPTION_LIMIT)

    def explain(words: str) -> None:
        bargain.change(reason=named(words, "reason"))

    def name_cost(words: str) -> None:
        bargain.change(cost=limited(words, stakes.kind.cost, COST_LIMIT))

    def new_clock(words: str) -> Answer:
        typed.read_clock(bargain, words)
        return Answer(to=CLOSE)

    match path:
        case ("odds",) if size := pool_size(table, stakes):
            return wording.full_odds(size, stakes.edge)
        case ("trait",):
            return _traits(bargain)
        case ("assets",):
            return _equipment(bargain)
        case ("edit",):
            return _editing(bargain)
        case ("clock",):
            rows = grid([*clocks(bargain), opens("New clock…", "clock", "new")], 2)
            question = "Which clock or project does the progress fill?"
            return Card([question], [*rows, [back("edit"), done()]], stakes.both)
        case ("clock", "new"):
            return ask("What is the clock or project called?", new_clock, stakes.both)
        case ("describe",):
            question = "What is being tried? Such as: Crack the relay"
            return ask(question, describe, {stakes.author, GM})
        case ("reason",):
            return ask("What helps or hinders? Such as: darkness", explain, stakes.both)
        case ("cost",) if stakes.kind.cost:
            question = f"What {stakes.kind.cost} does a Snag or an Error bring?"
            return ask(question, name_cost, bargain.sets_the_danger())
    return None


def risks(bargain: Bargain) -> list[Choice]:
    stakes = bargain.stakes
    return [
        Choice(
            ticked(word.title() + " risk" * (risk != STANDARD), risk == stakes.terms.risk),
            f"risk.{risk}",
            partial(bargain.change, risk=risk),
            who=bargain.sets_the_danger() if stakes.negotiable else {GM},
        )
        for risk, word in RISKS.items()
        if stakes.kind.risky
    ]


def variables(bargain: Bargain) -> list[Choice]:
    def vary(dice: int) -> None:
        if dice != bargain.stakes.terms.variables:
            bargain.change(variables=dice, reason="")

    now = bargain.stakes.terms.variables
    return [
        Choice(ticked(wording.say_dice(dice), dice == now), f"vary.{dice}", partial(vary, dice))
        for dice in (-1, 0, 1)
    ]


def clocks(bargain: Bargain) -> list[Choice]:
    terms = bargain.stakes.terms
    linked = None if terms.project else terms.clock
    return [
        Choice(ticked(short(name, 20), n == linked), f"link.{n}", partial(bargain.link, n))
        for n, name in (bargain.table.clocks.names() | {0: "No clock"}).items()
    ]


def edge(bargain: Bargain) -> Choice:
    on = bargain.stakes.edge
    return Choice(ticked("Edge", on), f"edge.{not on}", partial(bargain.claim_edge, not on))


def assets(bargain: Bargain) -> list[Choice]:
    """One row: the sheet's first assets by name, or plain counts if it has none."""
    listed = _listed(bargain)
    if not listed:
        return _counts(bargain)
    return listed if len(listed) == 2 else [listed[0], opens("Assets…", "assets")]


def _listed(bargain: Bargain) -> list[Choice]:
    def toggle(name: str, used: bool) -> Choice:
        use = partial(bargain.use_asset, name, not used)
        return Choice(ticked(short(name, 18), used), f"use.{not used}.{name}", use)

    stakes = bargain.stakes
    return [toggle(name, name in stakes.assets) for name in assets_at_hand(bargain.table, stakes)]


def _counts(bargain: Bargain) -> list[Choice]:
    return [
        Choice(
            ticked(counted(count, "asset"), count == len(bargain.stakes.assets)),
            f"assets.{count}",
            partial(bargain.count_assets, count),
        )
        for count in range(MOST_ASSETS + 1)
    ]


def _equipment(bargain: Bargain) -> Card:
    stakes = bargain.stakes

    def toggle(name: str, on: bool) -> Choice:
        claim = partial(bargain.claim_edge, not on, name)
        return Choice(ticked(short(f"Edge: {name}", 28), on), f"edge.{not on}.{name}", claim)

    abilities = bargain.table.seats.sheet(stakes.seat).noted("ability")
    edges = [toggle(each.name, each.name == stakes.ability) for each in abilities]
    rows = [*grid(_listed(bargain), 2), _counts(bargain), *grid(edges, 1), [done()]]
    return Card([f"Each asset adds a die, up to {MOST_ASSETS}."], rows, stakes.both)


def _traits(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes
    ratings = table.seats.sheet(stakes.owner).ratings
    choices = trait_choices(table, stakes.kind.group, bargain.pick_trait)
    for choice in choices:
        label = f"{choice.label} {ratings.get(choice.move, '')}".strip()
        choice.label, choice.to = ticked(label, choice.move == stakes.terms.trait), CLOSE
    question = f"Which {stakes.kind.traits.one}?"
    return Card([question], [*grid(choices, 2), [done("Cancel")]], stakes.both)


def _editing(bargain: Bargain) -> Card:
    table, stakes = bargain.table, bargain.stakes
    cost = [opens(f"{stakes.kind.cost.title()}…", "cost")] if stakes.kind.cost else []
    if stakes.terms.cost:
        cost = [Choice(f"Drop {stakes.kind.cost}", "no cost", partial(bargain.change, cost=""))]
    dangers = table.actor.is_gm or table.actor.number in bargain.sets_the_danger()
    rows = [
        risks(bargain) if dangers else [],
        [*variables(bargain), opens("Why…", "reason")],
        [opens("Clock…", "clock"), *(cost if dangers else [])],
        [
            opens(stakes.kind.traits.one.title() + "…", "trait"),
            *[opens("Describe…", "describe")]
            * (table.actor.is_gm or table.actor.number == stakes.author),
            done(),
        ],
    ]
    asking = "" if table.actor.is_gm or table.trust else "Your changes go to the GM together."
    return Card([*wording.say_terms(table, stakes), asking], rows, stakes.both)
