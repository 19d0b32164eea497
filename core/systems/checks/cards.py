"""The shared card, from the call until the result is final."""

from functools import partial

from core.cards import Card, Choice, Keyboard, opens
from core.effects import Rate
from core.sheets import GM
from core.systems.asks import rating_row
from core.systems.checks import difficulty, drafting, menus, offers, rules, wording
from core.systems.checks.check import CHART, STATS, Part
from core.systems.checks.moves import Moves
from core.text import Text, joined

TIMEOUT_HOURS = 12  # waking hours


def card(moves: Moves) -> Card:
    check = moves.check
    questions: list[Text]
    if not check.drafted:
        question, rows = drafting.ask_the_author(moves)
        questions, who = [question], {GM, check.author}
    elif moves.owes_rating:
        question, rows = _rolling(moves)
        questions, who, rows = [question], {check.author}, [rows[-1], _way_out(moves)]
    elif not check.opposed:
        question, rows, last = drafting.ask_for_opposition(moves)
        note, rolling = _rolling(moves) if check.author != GM else ("", [])
        rows = [*rows, offers.shared_leans(moves), *rolling, last or _way_out(moves)]
        questions, who = [note, question], moves.judges
    elif check.waiting:
        questions, rows = _late_help(moves)
        who = set(check.waiting)
    else:
        question, rows = _with_the_gm(moves) if check.with_the_gm else _ready(moves)
        questions, who = [question], {part.seat for part in check.unrolled}
    return Card([*wording.lines(moves.table, check), *questions], rows, who)


def _seats(parts: list[Part]) -> set[int]:
    return {part.seat for part in parts}


def _rolling(moves: Moves) -> tuple[str, Keyboard]:
    """A way forward for everyone who has yet to roll."""
    table, check = moves.table, moves.check
    unrated = [part for part in check.unrolled if not rules.sides(table, part)]
    free = [part for part in check.unrolled if moves.can_roll(part)]
    held_up = [part for part in check.unrolled if part not in free and part not in unrated]
    unsure = [part for part in held_up if part.roll_if_approved != moves.terms(part)]

    def choice(label: str, move: str, parts: list[Part], accept: bool = False) -> Choice:
        def roll() -> str:
            return moves.roll(moves.mine, accept)

        act = moves.roll_if_approved if parts is unsure else roll
        return Choice(
            f"🎲 {label}", move, act, None, _seats(parts), "" if accept else "primary", staked=True
        )

    row = []
    if free:
        die = f" d{rules.sides(table, free[0])}" if len(check.players) == 1 else ""
        row.append(choice(f"Roll{die}", "roll", free))
    if unsure:
        row.append(choice("Roll if approved", "eager", unsure))
    elif free and rules.holders(table, check, free):
        row.append(choice("Roll, no help", "roll.accept", free, accept=True))
    if unrated:
        return _rating_question(moves, unrated), [row, _rating(moves, unrated)]
    return "Approval rolls the dice" if len(unsure) < len(held_up) else "", [row]


def _rating_question(moves: Moves, unrated: list[Part]) -> str:
    table = moves.table
    stats = (f"{table.seats.name(part.seat)}'s {table.traits.name(part.stat)}" for part in unrated)
    return f"Which die is {', '.join(stats)}?"


def _rating(moves: Moves, unrated: list[Part]) -> list[Choice]:
    table, first = moves.table, unrated[0]
    if len(moves.check.players) == 1:
        return rating_row(table, first.seat, first.stat, STATS)

    def rate(sides: int) -> None:
        table.apply(Rate(moves.mine.seat, moves.mine.stat, sides))

    who = _seats(unrated)
    return [Choice(STATS.say(n), f"rate.{n}", partial(rate, n), who=who) for n in STATS.values]


def _way_out(moves: Moves) -> list[Choice]:
    return menus.back_out(moves) if len(moves.check.players) == 1 else []


def _helping(moves: Moves) -> list[Choice]:
    table, check = moves.table, moves.check
    others = [seat for seat in table.seats.players if seat not in check.seats]
    row = [offers.help_choice(moves)]
    if others and check.kind != "contest":
        row.append(Choice("Back them up", "back up", moves.back_up, who=others))
    return row


def _group(moves: Moves) -> list[Choice]:
    return [Choice("Group check", "group", moves.make_group, who={GM})] * bool(moves.check.backers)


def _ready(moves: Moves) -> tuple[str, Keyboard]:
    check = moves.check
    question, rolling = _rolling(moves)
    helping = [*_helping(moves), *difficulty.peek(moves)]
    if len(check.players) > 1:
        bonuses = Choice("Bonuses…", "bonuses", partial(menus.open_mine, moves))
        last = [bonuses]
    else:
        last = offers.from_sheet(moves, check.players[0])
        if len(last) > 1:
            last = [opens("From my sheet…", "sheet", check.seats[0], who={GM, *check.seats})]
    last = _group(moves) or last or _way_out(moves)
    if all(rolling) and len(rolling) > 1:
        # Some roll while others pick a die. Bonuses gives way, as More has it too.
        return question, [*rolling, offers.shared_leans(moves), helping[:2]]
    return question, [*rolling, offers.shared_leans(moves), helping, last]


def _with_the_gm(moves: Moves) -> tuple[str, Keyboard]:
    check = moves.check
    question, rolling = _rolling(moves)
    refusals = menus.refusals(moves)
    if len(refusals) == 1:
        refusals[0].label = "Refuse"
    elif refusals:
        refusals = [opens("Refuse…", "refuse", who={GM})]
    approve = Choice("Approve", "approve", moves.approve, None, {GM}, "success", staked=True)
    if check.backing:
        approve.label = "Keep it" if check.secret else f"Keep {check.difficulty}"
        question = "Does the backing lower the difficulty?"
        rows = [_lowering(moves), [approve, *_group(moves), *refusals]]
    else:
        asks_anew = not check.approved and check.kind != "contest"
        change = [menus.change_difficulty(moves)] if asks_anew else []
        rows = [[approve, *refusals, *change]]
    rolling[0] += _roll_anyway(moves)
    rows += [row for row in rolling if row]
    if len(rows) < 3:
        rows.append(offers.shared_leans(moves))
    return question, [*rows, _helping(moves)]


def _roll_anyway(moves: Moves) -> list[Choice]:
    table, check = moves.table, moves.check
    held_up = [part for part in check.unrolled if check.held_up(part) and rules.sides(table, part)]
    if not (held_up and check.approved):
        return []
    # While nobody has the plain Roll this is it, so that a friend's backing outdates no tap.
    move = "roll now" if any(map(moves.can_roll, check.unrolled)) else "roll"
    roll = Choice("Roll without it", move, lambda: moves.roll(moves.mine), staked=True)
    roll.who = _seats(held_up)
    return [roll]


def _lowering(moves: Moves) -> list[Choice]:
    check = moves.check
    if check.secret:
        return [opens("Lower it…", "difficulty", "secret", who={GM}), *difficulty.peek(moves)]
    lower = [number for number in reversed(CHART) if number < check.difficulty][:3]
    steps = [difficulty.choice(moves, f"To {number}", number, False) for number in lower]
    return [*steps, difficulty.other(moves, "Other…", False)]


def _late_help(moves: Moves) -> tuple[list[Text], Keyboard]:
    table, check = moves.table, moves.check
    parts = offers.helpable(moves)
    holders = rules.holders(table, check, parts)
    # A later copy of the card names them without ringing again.
    say = table.seats.name if check.answered or check.reopened else table.seats.mention

    def accept() -> None:
        for_all = check.teamwork or table.actor.number not in check.waiting
        moves.accept(parts if for_all else [moves.mine])

    who = {GM, *check.waiting} if check.reopened else None
    lines: list[Text] = [
        ["Could add a help die: ", joined(", ", map(say, holders))] if holders else "",
        "" if check.reopened else f"It stands by itself after {TIMEOUT_HOURS} waking hours",
    ]
    first = [offers.help_choice(moves)] if holders else []
    label = "Accept for all" if check.teamwork and len(check.waiting) > 1 else "Accept"
    return lines, [[*first, Choice(label, "accept", accept, who=who)], difficulty.peek(moves)]
