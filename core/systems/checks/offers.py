"""Buttons that change one roll: advantage, help, and what the sheet has to offer."""

from functools import partial

from core.cards import CLOSE, Answer, Choice, Reaction, ticked
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems.checks import rules
from core.systems.checks.check import (
    BACKGROUND,
    LEANS,
    PROFICIENCY_SIDES,
    BonusKind,
    Lean,
    Part,
)
from core.systems.checks.moves import Moves
from core.text import short

# What each kind of note gives. An ability or an item is a reason to ask for advantage.
_GIVES: dict[str, tuple[BonusKind, int, str]] = {
    "proficiency": ("die", PROFICIENCY_SIDES, f"+d{PROFICIENCY_SIDES}"),
    "background": ("modifier", BACKGROUND, f"+{BACKGROUND}"),
    "ability": ("advantage", 0, "Use"),
    "item": ("advantage", 0, "Use"),
}


def give_lean(moves: Moves, parts: list[Part], lean: Lean) -> Reaction:
    """The GM's tap sets it. A player's asks for it, and is asked why."""
    for part in parts:
        moves.check.add_bonus(part, lean, proposed=moves.proposing)
    moves.advance()
    asked = parts[0].having(lean)[0].proposed
    return Answer("Asked the GM.", ("why", parts[0].seat, lean)) if asked else None


def leans(moves: Moves, part: Part) -> list[Choice]:
    def choice(lean: Lean) -> Choice:
        granted = [bonus for bonus in part.having(lean) if not bonus.proposed]
        if granted:
            label = ticked(lean.title(), True)
            return Choice(label, f"no {lean}", partial(part.drop, *granted), who={GM})
        give = partial(give_lean, moves, [part], lean)
        return Choice(lean.title(), lean, give, who={GM, part.seat})

    return [choice(lean) for lean in LEANS]


def shared_leans(moves: Moves) -> list[Choice]:
    check = moves.check
    if len(check.parts) == 1:
        return leans(moves, check.parts[0])

    def tap(lean: Lean) -> Reaction:
        if moves.table.actor.is_gm:
            return Answer(to=("lean", lean))
        return give_lean(moves, [moves.mine], lean)

    who = {GM, *(part.seat for part in check.unrolled)}
    return [Choice(lean.title(), lean, partial(tap, lean), who=who) for lean in LEANS]


def from_sheet(moves: Moves, part: Part) -> list[Choice]:
    table, check = moves.table, moves.check

    def choice(note: Note) -> Choice:
        kind, amount, prefix = _GIVES[note.kind]
        used = [bonus for bonus in part.having(kind) if bonus.reason == note.name]
        asks = kind == "advantage" and moves.proposing
        use = partial(check.add_bonus, part, kind, amount, note.name, asks)
        label = ticked(f"{prefix} {note.name}", bool(used))
        act = partial(part.drop, *used) if used else use
        return Choice(short(label, 24), label, act, who={GM, part.seat})

    def automatic(note: Note) -> bool:
        stats = table.traits.of("stats") if note.kind == "background" else {}
        return any(rules.names_stat(table, note, stat) for stat in stats)

    notes = [note for kind in _GIVES for note in table.seats.sheet(part.seat).noted(kind)]
    return [choice(note) for note in notes if not automatic(note)]


def helpable(moves: Moves) -> list[Part]:
    check = moves.check
    return [part for part in check.players if not check.waiting or part.seat in check.waiting]


def help_choice(moves: Moves) -> Choice:
    table, check = moves.table, moves.check

    def tap() -> Reaction:
        parts = helpable(moves)
        if not rules.held(table, table.actor.number):
            raise Refusal("You hold no help dice. Passing or failing by 5 or more earns one.")
        if check.kind == "sum":
            return moves.help(check.part(table.actor.number) or parts[0])
        return moves.help(parts[0]) if len(parts) == 1 else Answer(to=("help",))

    return Choice("Help", "help", tap, who=table.seats.players)


def help_targets(moves: Moves) -> list[Choice]:
    return [
        Choice(
            short(f"Help {moves.table.seats.name(part.seat)}", 20),
            f"help.{part.seat}",
            partial(moves.help, part),
            CLOSE,
        )
        for part in helpable(moves)
    ]
