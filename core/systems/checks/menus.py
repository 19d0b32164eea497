"""The menus and questions behind the card."""

from dataclasses import replace
from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens, ticked
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems.checks import attacks, bonuses, difficulty, wording
from core.systems.checks.check import NPC, Attack, Check, Kind
from core.systems.checks.moves import Moves
from core.systems.checks.typed import CheckReader
from core.text import short


def back_out(moves: Moves) -> list[Choice]:
    """Nobody backs out of being attacked, or of a contest that the other side has rolled."""
    check, who = moves.check, [part.seat for part in moves.check.unrolled]
    bound = check.parts[0].seat == NPC if check.attack else check.kind == "contest" and check.rolled
    choice = Choice(_("Back out"), "back out", lambda: moves.leave(moves.mine), who=who)
    return [] if bound else [choice]


def refusals(moves: Moves) -> list[Choice]:
    """One for each thing that the players have asked for."""
    choices = []
    for roller in moves.to_roll:
        whose = f"{short(wording.name(moves.table, roller.part), 12)} · " * (moves.check.size > 1)
        for each in roller.refusals():
            move = f"{each.move}.{roller.seat}"
            choices.append(replace(each, label=whose + each.label, move=move, who={GM}))
    return choices


def kinds(moves: Moves, to: Page | None = None) -> Keyboard:
    check, size = moves.check, len(moves.check.parts)

    def choice(label: str, kind: Kind, need: int = 0) -> Choice:
        return Choice(label, f"kind.{kind}.{need}", partial(check.make, kind, need), to)

    shares = [choice(_("Group: {need} must pass", need=n), "share", n) for n in range(1, size + 1)]
    return [
        [choice(_("Each on their own"), "each")],
        [choice(_("Group: add the totals"), "sum")],
        *grid(shares, 2),
        [choice(_("Contest"), "contest")] if size == 2 and not check.rolled else [],
    ]


def rare(moves: Moves) -> list[Choice]:
    """For the actor's More menu, which keeps those that are theirs."""
    check, actor, choices = moves.check, moves.table.actor, []
    for roller in moves.to_roll if check.drafted else []:
        name, several = short(wording.name(moves.table, roller.part), 12), check.size > 1
        label = _("Edit {name}", name=name) if actor.is_gm and several else _("Bonuses, stat")
        choices += [opens(label, "part", roller.seat, who=roller.both), *roller.withdrawal()]
        if actor.number in roller.part.helpers:
            label = _("Take back: {name}", name=name) if several else _("Take back my die")
            take = partial(moves.take_back, roller.part, actor.number)
            choices.append(Choice(label, f"take.{roller.seat}", take, who={actor.number}))
    if check.drafted and check.kind != "contest":
        choices += [difficulty.change(moves), *difficulty.peek(moves)]
    if _kind_is_open(check):
        choices.append(opens(_("Kind of check"), "kind", who={GM}))
    if check.kind == "contest" and not (check.rolled or check.attack):
        move = f"defend.{check.parts[0].seat}"
        choices.append(Choice(_("Swap defender"), move, check.parts.reverse, who={GM}))
    return [*choices, opens(_("Describe it"), "describe", who={GM, check.author}), *back_out(moves)]


def weapon(check: Check) -> list[Choice]:
    armed = check.attack and check.parts[0].seat != NPC and not check.rolled
    return [opens(_("Weapon…"), "weapon", who={GM, *check.seats})] if armed else []


def _kind_is_open(check: Check) -> bool:
    return (len(check.players) > 1 or bool(check.left)) and not check.rolled


def page(moves: Moves, path: Page) -> Card | None:
    table, check = moves.table, moves.check
    authors, cancel = {GM, check.author}, [done(_("Cancel"))]
    unopposed = len(check.parts) == 1 and not (check.opposed or check.secret)
    match path:
        case ("describe",):
            return Card([_("What is the check for?")], [], authors, partial(_describe, moves))
        case _ if not check.drafted:
            return None
        case ("kind",) if _kind_is_open(check):
            return Card([_("Which kind of check?")], [*kinds(moves, CLOSE), cancel], {GM})
        case ("contest",) if unopposed:
            others = [seat for seat in table.seats.players if seat not in check.seats]
            names = [
                Choice(short(table.seats.name(s), 20), f"vs.{s}", partial(_oppose, check, s), CLOSE)
                for s in others
            ]
            rows = [*grid(names, 2), [opens(_("Someone else…"), "npc")], cancel]
            return Card([_("Against whom?")], rows, authors)
        case ("npc",) if unopposed:
            question = _("Against whom, with which die? Such as: Bouncer d8")
            return Card([question], who=authors, on_reply=partial(_npc, moves))
        case ("weapon",) if check.attack and weapon(check):
            held = [_wielding(check.attack, w) for w in attacks.weapons(table, check.seats[0])]
            question = _("Which weapon? Add one with /sheet.")
            return Card([question], [*grid(held, 1), cancel], {GM, *check.seats})
        case ("help",):
            labels = [(p, _("Help {name}", name=wording.name(table, p))) for p in check.helpable]
            whom = [
                Choice(short(label, 20), f"help.{part.seat}", partial(moves.help, part), CLOSE)
                for part, label in labels
            ]
            question = _("Whose roll gets your help die?")
            return Card([question], [*grid(whom, 2), cancel], table.seats.players)
        case ("refuse",) if choices := refusals(moves):
            question = _("Refuse any, then approve the rest.")
            return Card([question], [*grid(choices, 1), [done()]], {GM})
        case ("lean", "advantage" | "disadvantage" as lean) if check.unrolled:
            return bonuses.lean_for_whom(moves, lean)
        case (str(name), int(seat), *rest) if (part := check.part(seat)) and not part.chains:
            return bonuses.page(moves, part, (name, *rest))
    return None if check.kind == "contest" else difficulty.page(moves, path)


def _wielding(attack: Attack, arm: Note) -> Choice:
    def wield() -> None:
        attack.weapon, attack.picked = arm, True

    label = ticked(attacks.say_weapon(arm), arm == attack.weapon)
    return Choice(label, f"wield.{arm.level}.{arm.name}", wield, CLOSE)


def _describe(moves: Moves, words: str) -> Answer:
    CheckReader(moves).rewrite(0, lambda _old: words)
    moves.check.unclear = [each for each in moves.check.unclear if not each.in_prose]
    return Answer(to=CLOSE)


def _oppose(check: Check, seat: int) -> None:
    check.oppose(seat, check.parts[0].terms.trait)


def _npc(moves: Moves, words: str) -> Answer:
    if CheckReader(moves).opponent(" ".join(words.split()), whole=True):
        raise Refusal(_("Reply with just a name and a die, such as: Bouncer d8+2"))
    return Answer(to=CLOSE)
