"""Buttons and menus that change one roll: advantage, bonuses, its stat and its sheet's notes."""

from collections.abc import Callable
from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Page, Reaction, done, grid, opens, ticked
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.checks import rules, wording
from core.systems.checks.check import (
    BACKGROUND,
    NPC,
    PROFICIENCY_SIDES,
    STATS,
    BonusKind,
    Lean,
    Part,
    Source,
)
from core.systems.checks.moves import Moves
from core.systems.checks.roller import CheckRoller
from core.systems.checks.typed import CheckReader
from core.text import short
from core.typed import limited

# What each kind of note gives. An ability or an item is a reason to ask for advantage.
_GIVES: dict[Source, tuple[BonusKind, int, str]] = {
    "proficiency": ("die", PROFICIENCY_SIDES, N_("+d{amount} {name}")),
    "background": ("modifier", BACKGROUND, N_("+{amount} {name}")),
    "ability": ("advantage", 0, N_("Use {name}")),
    "item": ("advantage", 0, N_("Use {name}")),
}
_WHO = {"advantage": N_("Who has advantage?"), "disadvantage": N_("Who has disadvantage?")}


def _give(rollers: list[CheckRoller], lean: Lean) -> Reaction:
    """The GM's tap sets it. A player's asks for it, and is asked why."""
    for roller in rollers:
        roller.add_bonus(lean)
    if rollers[0].table.actor.is_gm or rollers[0].table.trust:
        return None
    return Answer(_("Asked the GM."), ("why", rollers[0].seat, lean))


def _leans(roller: CheckRoller) -> list[Choice]:
    def choice(lean: Lean, label: str) -> Choice:
        if granted := [bonus for bonus in roller.terms.having(lean) if not roller.asked(bonus)]:
            take = partial(roller.remove, *granted)
            return Choice(ticked(label, True), f"no {lean}", take, who={GM})
        return Choice(label, lean, partial(_give, [roller], lean), who=roller.both)

    return [choice(lean, _(label)) for lean, label in wording.LEANS.items()]


def leans(moves: Moves) -> list[Choice]:
    """For the shared card."""
    if len(moves.check.parts) == 1:
        return _leans(moves.to_roll[0])

    def tap(lean: Lean) -> Reaction:
        if moves.table.actor.is_gm:
            return Answer(to=("lean", lean))
        return _give([moves.roller(moves.mine)], lean)

    who = {GM, *(part.seat for part in moves.check.unrolled)}
    return [Choice(_(label), n, partial(tap, n), who=who) for n, label in wording.LEANS.items()]


def lean_for_whom(moves: Moves, lean: Lean) -> Card:
    def choice(label: str, move: str, rollers: list[CheckRoller]) -> Choice:
        return Choice(short(label, 20), move, partial(_give, rollers, lean), CLOSE)

    each = [choice(wording.name(r.table, r.part), f"to.{r.seat}", [r]) for r in moves.to_roll]
    everyone = [choice(_("Everyone"), "to.all", moves.to_roll)] * (moves.check.kind != "contest")
    return Card([_(_WHO[lean])], [everyone, *grid(each, 2), [done(_("Cancel"))]], {GM})


def from_sheet(roller: CheckRoller) -> list[Choice]:
    """A background that names a stat isn't offered, as it counts by itself."""
    table = roller.table

    def choice(source: Source, name: str) -> Choice:
        kind, amount, label = _GIVES[source]
        used = [each for each in roller.terms.bonuses if (each.kind, each.reason) == (kind, name)]
        use = partial(roller.add_bonus, kind, amount, name, source)
        label = short(ticked(_(label, amount=amount, name=name), bool(used)), 24)
        act = partial(roller.remove, *used) if used else use
        return Choice(label, f"use.{source}.{name}.{not used}", act, who=roller.both)

    return [
        choice(source, name)
        for source in (_GIVES if roller.seat != NPC else ())
        for name in dict.fromkeys(n.name for n in table.seats.sheet(roller.seat).noted(source))
        if source != "background" or not rules.stats_in(table, name)
    ]


def npc_dice(roller: CheckRoller, then: Callable[[], object] = lambda: None) -> Card:
    def give(sides: int) -> None:
        roller.set_die(sides)
        then()

    dice = [Choice(STATS.say(n), f"die.{n}", partial(give, n), CLOSE) for n in STATS.values]
    name = wording.name(roller.table, roller.part)
    return Card([_("Which die does {name} roll?", name=name)], [dice], {GM})


def page(moves: Moves, part: Part, path: Page) -> Card | None:
    roller = moves.roller(part)
    match path:
        case ("part",):
            return _menu(roller)
        case ("sheet",):
            question = _("What applies? An ability or an item asks for advantage.")
            return Card([question], [*grid(from_sheet(roller), 1), [done()]], roller.both)
        case ("stat",) if part.seat == NPC:
            card = npc_dice(roller)
            card.rows.append([done(_("Cancel"))])
            return card
        case ("stat",):
            return roller.trait_menu()
        case ("bonus",):
            question = _("What is added, and why? Such as: +2 good tools")
            return Card([question], who=roller.both, on_reply=partial(_typed, moves, part))
        case ("why", lean):
            for bonus in filter(roller.asked, part.terms.bonuses):
                if bonus.kind == lean and not bonus.source:
                    give = partial(give_reason, roller, bonus.number)
                    question = _("Why? The GM will see your reply on the card.")
                    return Card([f"{wording.say_bonus(bonus)} · {question}"], [], roller.both, give)
    return None


def give_reason(roller: CheckRoller, number: int, words: str) -> None:
    roller.edit("bonuses", number, reason=limited(words, _("Reason")))


def _typed(moves: Moves, part: Part, words: str) -> None:
    signed = f"+{words}" if words[:1].isdigit() else words
    if not CheckReader(moves).bonus(" ".join(signed.split()), moves.check.parts.index(part) + 1):
        raise Refusal(_("Start with a number or a die, such as +2, -1 or +d4."))


def _menu(roller: CheckRoller) -> Card:
    table, seat, made = roller.table, roller.seat, roller.negotiation.items_made
    amounts = [
        Choice(f"{n:+}", f"add.{made}.{n}", partial(roller.add_bonus, "modifier", n))
        for n in (1, 2, 3, -1, -2, -3)
    ]
    others = [
        Choice(_("+d4 Proficiency"), f"d4.{made}", roller.add_proficiency),
        opens(_("Other bonus…"), "bonus", seat),
        *[opens(_("From the sheet…"), "sheet", seat)] * bool(from_sheet(roller)),
    ]
    removals = [
        [roller.removal(b, N_("Remove {request}"))]
        for b in roller.terms.bonuses
        if table.actor.is_gm or roller.asked(b) or b.amount > 0
    ]
    change = opens(_("Change die") if seat == NPC else _(STATS.change), "stat", seat)
    rows = [amounts, _leans(roller), *grid(others, 2), *removals, [change, done()]]
    heading = _("Bonuses for {name}:", name=wording.name(table, roller.part))
    return Card([heading], rows, roller.both)
