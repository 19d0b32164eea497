"""The shared card, from the call until the result is final."""

from dataclasses import replace
from functools import partial

from core.cards import Answer, Card, Choice, Keyboard, Reaction, grid, opens
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.checks import bonuses, difficulty, menus, rules, wording
from core.systems.checks.check import CHART, NPC, STATS, Part
from core.systems.checks.moves import Moves
from core.systems.checks.roller import CheckRoller
from core.systems.checks.typed import CheckReader
from core.systems.roller import pooled
from core.text import Text, joined, short
from core.typed import alike

TIMEOUT_HOURS = 12  # waking hours


def card(moves: Moves) -> Card:
    check = moves.check
    question: Text
    who = {part.seat for part in check.unrolled}
    if not check.drafted:
        (question, rows), who = _drafting(moves), {GM, check.author}
    elif moves.owes_rating:
        question, rows = _rolling(moves)
        rows = [rows[-1], _way_out(moves)]
    elif not check.opposed:
        npc = check.part(NPC)
        question, rows, last = _opponent(moves, npc) if npc else difficulty.question(moves)
        note, rolling = _rolling(moves) if check.author != GM else ("", [])
        rows = [*rows, bonuses.leans(moves), *rolling, last or _way_out(moves)]
        question, who = joined("\n", [note, question]), moves.judges
    elif check.waiting:
        (question, rows), who = _late_help(moves), set(check.waiting)
    else:
        question, rows = _with_the_gm(moves) if check.with_the_gm else _ready(moves)
    return Card([*wording.lines(moves.table, check), question], rows, who)


def _drafting(moves: Moves) -> tuple[str, Keyboard]:
    check, reader = moves.check, CheckReader(moves)
    if check.unclear:
        return reader.question()
    if all(part.terms.trait for part in check.players):
        return _("Which kind of check?"), menus.kinds(moves)
    word, _space, rest = check.description.partition(" ")
    near = alike(word, reader.stats) if word.isalpha() else []

    def pick(name: str) -> None:
        check.description = rest if name in near else check.description
        reader.pick_stat(reader.stats[name])

    names = dict.fromkeys([*near, *reader.stats])
    stats = [Choice(name, reader.stats[name], partial(pick, name)) for name in names]
    return _("Which stat is “{word}”?", word=word) if near else _(STATS.which), grid(stats, 2)


def _opponent(moves: Moves, npc: Part) -> tuple[Text, Keyboard, list[Choice]]:
    """A name after “vs” came with no die. It may be a player's, spelt another way."""
    table, check = moves.table, moves.check

    def mean(seat: int) -> None:
        place = check.parts.index(npc)
        check.join(seat, check.players[0].terms.trait)
        check.parts[place] = check.parts.pop()

    labels = {s: _("It's {name}", name=table.seats.name(s)) for s in table.seats.players}
    players = [
        Choice(short(label, 20), f"mean.{seat}", partial(mean, seat), who={GM, check.author})
        for seat, label in labels.items()
        if seat not in check.seats
    ]
    asked = bonuses.npc_dice(moves.roller(npc), moves.answer)
    dice = [replace(die, staked=not check.approved) for die in asked.rows[0]]
    return asked.lines, [dice, *grid(players, 2)], []


def _rolling(moves: Moves) -> tuple[str, Keyboard]:
    """A way forward for everyone who has yet to roll."""
    table, check = moves.table, moves.check
    rollers = [moves.roller(part) for part in check.unrolled]
    free = [roller.part for roller in rollers if roller.can_roll]
    held_up = [roller for roller in rollers if roller.rating and not roller.can_roll]
    unsure = [roller for roller in held_up if not roller.approval_rolls]
    no_help = not unsure and rules.holders(table, check, free)

    def row(roller: CheckRoller) -> list[Choice]:
        staked = partial(Choice, staked=True)
        if roller.can_roll:
            roll = staked(roller.roll_label(), "roll", roller.roll, style="primary")
            alone = staked(_("🎲 Roll, no help"), "roll.accept", partial(roller.roll_now, True))
            return [roll, alone] if no_help else [roll]
        eager = staked(_("🎲 Roll if approved"), "eager", roller.authorise, style="primary")
        # While nobody has the plain Roll this is it, so that a friend's backing outdates no tap.
        now = staked(_("Roll without it"), "roll now" if free else "roll", roller.roll_now)
        return [eager] * (roller in unsure) + [now] * (check.approved and check.opposed)

    rows = [pooled(table, {roller.seat: row(roller) for roller in rollers if roller.rating})]
    steps = {roller.seat: roller.rating_step() for roller in rollers if not roller.rating}
    if not steps:
        return _("Approval rolls the dice") if len(unsure) < len(held_up) else "", rows
    dice = {seat: row for seat, (_question, row) in steps.items()}
    for choices in dice.values():  # one row serves them all
        for sides, choice in zip(STATS.values, choices, strict=True):
            choice.move = f"rate.{sides}" if len(check.players) > 1 else choice.move
    shared = pooled(table, dice) if len(check.players) > 1 else dice[check.seats[0]]
    return " ".join(question for question, _row in steps.values()), [*rows, shared]


def _way_out(moves: Moves) -> list[Choice]:
    return menus.back_out(moves) if len(moves.check.players) == 1 else []


def _help(moves: Moves) -> Choice:
    table, check = moves.table, moves.check

    def tap() -> Reaction:
        parts = menus.helpable(check)
        if not rules.held(table, table.actor.number):
            raise Refusal(_("You hold no help dice. Passing or failing by 5 or more earns one."))
        if check.kind == "sum":
            return moves.help(check.part(table.actor.number) or parts[0])
        return moves.help(parts[0]) if len(parts) == 1 else Answer(to=("help",))

    return Choice(_("Help"), "help", tap, who=table.seats.players)


def _helping(moves: Moves) -> list[Choice]:
    others = set(moves.table.seats.players) - set(moves.check.seats)
    back_up = Choice(_("Back them up"), "back up", moves.back_up, who=others)
    return [_help(moves), back_up] if others and moves.check.kind != "contest" else [_help(moves)]


def _group(moves: Moves) -> list[Choice]:
    group = Choice(_("Group check"), "group", moves.make_group, who={GM})
    return [group] if moves.check.backers else []


def _ready(moves: Moves) -> tuple[str, Keyboard]:
    check = moves.check
    question, rolling = _rolling(moves)
    if all(rolling) and len(rolling) > 1:
        # Some roll while others pick a die. Bonuses gives way, as More has it too.
        return question, [*rolling, bonuses.leans(moves), _helping(moves)]
    if len(check.players) > 1:
        last = [Choice(_("Bonuses…"), "bonuses", lambda: Answer(to=("part", moves.mine.seat)))]
    elif len(last := bonuses.from_sheet(moves.roller(check.players[0]))) > 1:
        last = [opens(_("From my sheet…"), "sheet", check.seats[0], who={GM, *check.seats})]
    last = _group(moves) or last or _way_out(moves)
    helping = [*_helping(moves), *difficulty.peek(moves)]
    return question, [*rolling, bonuses.leans(moves), helping, last]


def _with_the_gm(moves: Moves) -> tuple[str, Keyboard]:
    """Backing is weighed first, and apart from the requests."""
    check = moves.check
    question, rolling = _rolling(moves)
    if check.backing:
        label = _("Keep it") if check.secret else _("Keep {number}", number=check.difficulty)
        keep = Choice(label, "keep", moves.weigh, None, {GM}, "success", staked=True)
        question = _("Does the backing lower the difficulty?")
        rows = [_lowering(moves), [keep, *_group(moves)]]
    else:
        approve = Choice(_("Approve"), "approve", moves.approve, None, {GM}, "success", staked=True)
        refusals = [replace(each, label=_("Refuse")) for each in menus.refusals(moves)]
        refusals = [opens(_("Refuse…"), "refuse", who={GM})] if len(refusals) > 1 else refusals
        change = [difficulty.change(moves)] * (not check.approved and check.kind != "contest")
        rows = [[approve, *refusals, *change]]
    rows += filter(None, rolling)
    return question, [*rows, bonuses.leans(moves) if len(rows) < 3 else [], _helping(moves)]


def _lowering(moves: Moves) -> list[Choice]:
    if moves.check.secret:
        return [difficulty.change(moves, _("Lower it…")), *difficulty.peek(moves)]
    lower = [number for number in reversed(CHART) if number < moves.check.difficulty][:3]
    steps = [difficulty.choice(moves, _("To {number}", number=n), n, False) for n in lower]
    return [*steps, difficulty.other(moves, _("Other…"), False)]


def _late_help(moves: Moves) -> tuple[Text, Keyboard]:
    table, check, parts = moves.table, moves.check, menus.helpable(moves.check)
    holders = rules.holders(table, check, parts)
    # A later copy of the card names them without ringing again.
    say = table.seats.name if check.answered or check.reopened else table.seats.mention

    def accept() -> None:
        for_all = check.teamwork or table.actor.number not in check.waiting
        moves.accept(parts if for_all else [moves.mine])

    could = _("Could add a help die: {names}", names=joined(", ", map(say, holders)))
    stands = _("It stands by itself after {hours} waking hours", hours=TIMEOUT_HOURS)
    label = _("Accept for all") if check.teamwork and len(check.waiting) > 1 else _("Accept")
    who = {GM, *check.waiting} if check.reopened else None
    row = [*[_help(moves)] * bool(holders), Choice(label, "accept", accept, who=who)]
    lines = joined("\n", [could if holders else "", "" if check.reopened else stands])
    return lines if lines.parts else "", [row, difficulty.peek(moves)]
