"""The shared card and its More menu, from the call until the result is final."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from core.cards import Answer, Card, Choice, Keyboard, Reaction, grid, opens
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.checks import bonuses, difficulty, menus, rules, wording
from core.systems.checks.check import CHART, NPC, STATS, Part
from core.systems.checks.moves import Moves
from core.systems.checks.roller import CheckRoller
from core.systems.checks.typed import CheckReader
from core.systems.roller import own_menu, pooled, refuse_button
from core.text import Text, joined, short
from core.typed import alike

TIMEOUT_HOURS = 12  # waking hours
ON_THE_CARD = 4  # buttons, besides a picker and More
BESIDE_DICE = 2

# A question, a picker that answers it, and the other buttons, likeliest first.
Step = tuple[Text, Keyboard, list[Choice]]


def card(moves: Moves) -> Card:
    check, (question, picker, choices) = moves.check, _step(moves)
    runs = groupby(choices[: _room(moves)], lambda c: c.style == "primary" or len(c.label) > 16)
    rows = [*picker, *(row for wide, run in runs for row in grid(run, 1 if wide else 2))]
    who = moves.judges if check.drafted else {GM, check.author}
    return Card([*wording.lines(moves.table, check), question], rows, who)


def more(moves: Moves) -> Keyboard:
    """The actor's share of what didn't fit on the card, and of the rarer options."""
    choices = _step(moves)[2]
    rare = [each for each in menus.rare(moves) if each.label not in [c.label for c in choices]]
    return own_menu(moves.table, choices[_room(moves) :] + rare)


def _room(moves: Moves) -> int:
    """Beside a row of dice to pick from, there is less."""
    check = moves.check
    picking = check.opposed and not all(moves.roller(part).rating for part in check.unrolled)
    return BESIDE_DICE if picking else ON_THE_CARD


def _step(moves: Moves) -> Step:
    check = moves.check
    if not check.drafted:
        return *_drafting(moves), []
    if check.waiting:
        return _late_help(moves)
    note, dice, rolling = _rolling(moves)
    if moves.owes_rating:
        return note, dice, []
    leans = bonuses.leans(moves)
    if not check.opposed:
        npc = check.part(NPC)
        question, picker, others = _opponent(moves, npc) if npc else difficulty.question(moves)
        if check.author == GM:
            return question, picker, [*others, *leans]
        choices = [*rolling, *others, *leans, *_help(moves)]
        return joined("\n", [note, question]), [*picker, *dice], choices
    if check.backing:
        note, first = _("Does the backing lower the difficulty?"), [*_weighing(moves), *rolling]
    else:
        first = [*_approving(moves), *rolling] if check.with_the_gm else rolling
    first.sort(key=lambda each: each.style != "primary")  # a request holds up no other roller
    if check.backers:
        first.append(Choice(_("Group check"), "group", moves.make_group, who={GM}))
    sheet = bonuses.from_sheet(moves.roller(check.players[0])) if len(check.players) == 1 else []
    if len(sheet) > 1:
        sheet = [opens(_("From my sheet…"), "sheet", check.seats[0], who={GM, *check.seats})]
    friends = set(moves.table.seats.players) - set(check.seats)
    back_up = Choice(_("Back them up"), "back up", moves.back_up, who=friends)
    backing = [back_up] if friends and check.kind != "contest" else []
    likely = [*first, leans[0], *menus.weapon(check), *_help(moves), *sheet, *backing]
    rest = [*difficulty.peek(moves), *_no_help(moves), *menus.back_out(moves), leans[1]]
    return note, dice, likely + rest


def _drafting(moves: Moves) -> tuple[str, Keyboard]:
    check, reader = moves.check, CheckReader(moves)
    if check.unclear:
        return reader.question()
    if all(part.terms.trait for part in check.players):
        return _("Which kind of check?"), menus.kinds(moves)
    word, _space, rest = check.description.partition(" ")
    near = [reader.stats[name] for name in alike(word, reader.stats)] if word.isalpha() else []

    def pick(stat: str) -> None:
        check.description = rest if stat in near else check.description
        reader.pick_stat(stat)

    names = moves.table.traits.of(STATS.id)
    stats = [Choice(names[s], s, partial(pick, s)) for s in dict.fromkeys([*near, *names])]
    return _("Which stat is “{word}”?", word=word) if near else _(STATS.which), grid(stats, 2)


def _opponent(moves: Moves, npc: Part) -> Step:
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
        if seat not in check.seats and not check.attack
    ]
    asked = bonuses.npc_dice(moves.roller(npc), moves.answer)
    dice = [replace(die, staked=not check.approved) for die in asked.rows[0]]
    return asked.lines, [dice, *grid(players, 2)], []


def _rolling(moves: Moves) -> tuple[str, Keyboard, list[Choice]]:
    """A way forward for everyone who has yet to roll: a stat's die to pick, or a roll."""
    table, check, staked = moves.table, moves.check, partial(Choice, staked=True)
    rollers = [moves.roller(part) for part in check.unrolled]
    # While nobody has the plain Roll, this is it, so that a friend's backing outdates no tap.
    anyway = "roll now" if any(roller.can_roll for roller in rollers) else "roll"

    def row(roller: CheckRoller) -> list[Choice]:
        if roller.can_roll:
            return [staked(roller.roll_label(), "roll", roller.roll, style="primary")]
        eager = staked(_("🎲 Roll if approved"), "eager", roller.authorise)
        now = staked(_("Roll without it"), anyway, roller.roll_now)
        return [eager] * (not roller.approval_rolls) + [now] * (check.approved and check.opposed)

    rolls = pooled(table, {roller.seat: row(roller) for roller in rollers if roller.rating})
    steps = {roller.seat: roller.rating_step() for roller in rollers if not roller.rating}
    if not steps:
        sure = any(roller.approval_rolls and not roller.can_roll for roller in rollers)
        return _("Approval rolls the dice") * sure, [], rolls
    dice = {seat: row for seat, (_question, row) in steps.items()}
    for choices in dice.values():  # one row serves them all
        for sides, choice in zip(STATS.values, choices, strict=True):
            choice.move = f"rate.{sides}" if len(check.players) > 1 else choice.move
    shared = pooled(table, dice) if len(check.players) > 1 else dice[check.seats[0]]
    (question, _row), *others = steps.values()
    together = _("{names}: which die is your stat?", names=table.seats.names(steps))
    return together if others else question, [shared], rolls


def _no_help(moves: Moves) -> list[Choice]:
    free = [roller.part for roller in moves.to_roll if roller.seat != NPC and roller.can_roll]
    who = [part.seat for part in free]
    roll = Choice(_("🎲 Roll, no help"), "roll.accept", moves.roll_alone, who=who, staked=True)
    return [roll] if rules.holders(moves.table, moves.check, free) else []


def _help(moves: Moves) -> list[Choice]:
    table, check = moves.table, moves.check

    def tap() -> Reaction:
        parts = check.helpable
        if not rules.held(table, table.actor.number):
            raise Refusal(_("You hold no help dice. Passing or failing by 5 or more earns one."))
        if check.kind == "sum":
            return moves.help(check.part(table.actor.number) or parts[0])
        return moves.help(parts[0]) if len(parts) == 1 else Answer(to=("help",))

    anyone = any(rules.held(table, seat) for seat in table.seats.players)
    return [Choice(_("Help"), "help", tap, who=table.seats.players)] * anyone


def _weighing(moves: Moves) -> list[Choice]:
    """Backing is weighed first, and apart from the requests."""
    check = moves.check
    label = _("Keep it") if check.secret else _("Keep {number}", number=check.difficulty)
    keep = Choice(label, "keep", moves.weigh, None, {GM}, "success", staked=True)
    if check.secret:
        return [difficulty.change(moves, _("Lower it…")), keep]
    lower = [number for number in CHART if number < check.difficulty][-1:]
    return [*(difficulty.choice(moves, _("To {number}", number=n), n, False) for n in lower), keep]


def _approving(moves: Moves) -> list[Choice]:
    check = moves.check
    approve = Choice(_("Approve"), "approve", moves.approve, None, {GM}, "success", staked=True)
    change = [difficulty.change(moves)] * (not check.approved and check.kind != "contest")
    return [approve, *refuse_button(menus.refusals(moves)), *change]


def _late_help(moves: Moves) -> Step:
    table, check = moves.table, moves.check
    holders = rules.holders(table, check, check.helpable)
    # A later copy of the card names them without ringing again.
    say = table.seats.name if check.answered or check.reopened else table.seats.mention

    def accept() -> None:
        for_all = check.teamwork or table.actor.number not in check.waiting
        moves.accept(check.helpable if for_all else [moves.mine])

    could = _("Could add a help die: {names}", names=joined(", ", map(say, holders)))
    stands = _("It stands by itself after {hours} waking hours", hours=TIMEOUT_HOURS)
    label = _("Accept for all") if check.teamwork and len(check.waiting) > 1 else _("Accept")
    stand = Choice(label, "accept", accept, who=check.waiting + [GM] * check.reopened)
    lines = joined("\n", [could if holders else "", "" if check.reopened else stands])
    choices = [*_help(moves) * bool(holders), stand, *difficulty.peek(moves)]
    return lines if lines.parts else "", [], choices
