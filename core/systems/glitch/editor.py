"""The buttons and menus that build the pool and change the terms."""

from collections.abc import Callable
from functools import partial

from core.cards import Answer, Card, Choice, Page, back, done, grid, opens, ticked
from core.i18n import _
from core.sheets import GM
from core.systems.glitch import wording
from core.systems.glitch.rules import MOST_ASSETS
from core.systems.glitch.terms import COST_LIMIT, Boon, Variables
from core.systems.glitch.typed import unless_waived
from core.text import short
from core.typed import limited, named
lazy from core.systems.glitch.roll import GlitchRoll


def menu(roll: GlitchRoll, page: Page) -> Card | None:
    def ask(question: str, take: Callable[[str], Answer | None], who: set[int]) -> Card:
        return Card([question], who=who, on_reply=take)

    def explain(words: str) -> None:
        roll.change(variables=Variables(roll.terms.variables.dice, named(words, _("Reason"))))

    match page:
        case ("odds",) if roll.pool:
            return wording.full_odds(roll.pool, bool(roll.terms.edge))
        case ("assets",):
            return _equipment(roll)
        case ("edit",):
            return _editing(roll)
        case ("clock",):
            rows = grid([*clocks(roll), opens(_("New clock…"), "clock", "new")], 2)
            question = _("Which clock or project does the progress fill?")
            return Card([question], [*rows, [back("edit"), done()]], roll.both)
        case ("clock", "new"):
            return ask(_("What is the clock or project called?"), roll.name_clock, roll.both)
        case ("describe",):
            question = _("What is being tried? Such as: Crack the relay")
            who = {roll.negotiation.author, GM}
            return ask(question, lambda words: roll.describe(lambda old: words), who)
        case ("reason",):
            return ask(_("What helps or hinders? Such as: darkness"), explain, roll.both)
        case ("cost",) if cost := roll.cost:
            name = partial(limited, what=_(cost.label), limit=COST_LIMIT)
            return ask(
                _(cost.ask_before),
                lambda words: roll.change(cost=unless_waived(name(words))),
                roll.sets_the_danger,
            )
    return None


def risks(roll: GlitchRoll) -> list[Choice]:
    labels = wording.RISKS.items() if roll.risky else ()
    return [roll.setting(_(label), "risk", risk, roll.sets_the_danger) for risk, label in labels]


def variables(roll: GlitchRoll) -> list[Choice]:
    now = roll.terms.variables
    return [
        Choice(
            ticked(wording.say_dice(dice), dice == now.dice),
            f"vary.{dice}",
            partial(roll.change, variables=now if dice == now.dice else Variables(dice)),
        )
        for dice in (-1, 0, 1)
    ]


def clocks(roll: GlitchRoll) -> list[Choice]:
    return roll.clock_choices(roll.terms.clock, roll.link)


def edge(roll: GlitchRoll, ability: str = "") -> Choice:
    now = roll.terms.edge
    on = now is not None and ability in ("", now.name)
    label = short(_("Edge: {source}", source=ability), 28) if ability else _("Edge")
    claim = partial(roll.change, free=True, edge=None if on else Boon(ability))
    return Choice(ticked(label, on), f"edge.{not on}.{ability}".rstrip("."), claim)


def assets(roll: GlitchRoll) -> list[Choice]:
    """For the card: the sheet's assets by name, or else one more than are counted."""
    if listed := _listed(roll):
        return listed if len(listed) <= 2 else [listed[0], opens(_("Assets…"), "assets")]
    used = len(roll.terms.assets)
    counts = _counts(roll)
    return [counts[0], counts[MOST_ASSETS + 1 - used]] if used else [counts[1]]


def recoveries(roll: GlitchRoll) -> list[Choice]:
    now = roll.terms.recovery
    return [
        Choice(
            ticked(short(_("Heal: {name}", name=name), 24), name == now),
            f"heal.{name != now}.{name}",
            partial(roll.change, free=True, recovery="" if name == now else name),
        )
        for name in roll.ailments
    ]


def _listed(roll: GlitchRoll) -> list[Choice]:
    used = [each.name for each in roll.terms.assets if each.name]
    return [
        Choice(
            ticked(short(name, 18), name in used),
            f"use.{name not in used}.{name}",
            partial(roll.use_asset, name, name not in used),
        )
        for name in dict.fromkeys([*roll.at_hand, *used])
    ]


def _counts(roll: GlitchRoll) -> list[Choice]:
    return [
        Choice(
            ticked(wording.say_assets(count), count == len(roll.terms.assets)),
            f"assets.{count}",
            partial(roll.count_assets, count),
        )
        for count in range(MOST_ASSETS + 1)
    ]


def _equipment(roll: GlitchRoll) -> Card:
    edges = [edge(roll, ability) for ability in roll.abilities]
    rows = [*grid(_listed(roll), 2), _counts(roll), *grid(edges, 1), [done()]]
    return Card([_("Each asset adds a die, up to {limit}.", limit=MOST_ASSETS)], rows, roll.both)


def _editing(roll: GlitchRoll) -> Card:
    actor, costs = roll.table.actor, []
    dangers = actor.is_gm or actor.number in roll.sets_the_danger
    if roll.cost and dangers:
        drop = Choice(_(roll.cost.drop), "no cost", partial(roll.change, cost=None))
        costs = [opens(f"{_(roll.cost.label)}…", "cost") if roll.terms.cost is None else drop]
    describes = actor.is_gm or actor.number == roll.negotiation.author
    rows = [
        risks(roll) if dangers else [],
        [*variables(roll), opens(_("Why…"), "reason")],
        [opens(_("Clock…"), "clock"), *costs],
        [roll.trait_change(), *[opens(_("Describe…"), "describe")] * describes, done()],
    ]
    asking = "" if actor.is_gm or roll.table.trust else _("Your changes go to the GM together.")
    return Card([roll.said, *wording.say_terms(roll), asking], rows, roll.both)
