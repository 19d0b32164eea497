"""The menus and questions behind the card."""

from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, back, done, grid, opens, ticked
from core.refusal import Refusal
from core.sheets import GM
from core.systems.asks import trait_choices
from core.systems.checks import difficulty, drafting, offers, wording
from core.systems.checks.check import NPC, PROFICIENCY_SIDES, STATS, Bonus, Lean, Part
from core.systems.checks.moves import Moves
from core.systems.checks.typed import DESCRIPTION_LIMIT, Reader
from core.text import short
from core.typed import limited


def change_difficulty(moves: Moves) -> Choice:
    mode = "secret" if moves.check.secret else "known"
    return opens("Difficulty…", "difficulty", mode, who=moves.judges)


def open_mine(moves: Moves) -> Answer:
    return Answer(to=("part", moves.mine.seat))


def back_out(moves: Moves) -> list[Choice]:
    check = moves.check
    if check.kind == "contest" and check.rolled:
        return []
    who = [part.seat for part in check.unrolled]
    return [Choice("Back out", "back out", lambda: moves.back_out(moves.mine), CLOSE, who)]


def refusals(moves: Moves) -> list[Choice]:
    """One for each thing that the players have asked for."""
    table, several = moves.table, len(moves.check.players) > 1

    def refuse(part: Part, bonus: Bonus | None) -> None:
        if bonus:
            part.drop(bonus)
        else:
            part.stat, part.former_stat = part.former_stat, ""
        moves.advance()

    def choice(part: Part, bonus: Bonus | None) -> Choice:
        what = wording.say_bonus(bonus) if bonus else table.traits.name(part.stat)
        label = short(f"{table.seats.name(part.seat) if several else 'Refuse'}: {what}", 30)
        move = f"refuse.{part.seat}.{bonus.number if bonus else part.stat}"
        return Choice(label, move, partial(refuse, part, bonus), who={GM})

    players = moves.check.players
    return [
        *(choice(part, None) for part in players if part.former_stat),
        *(choice(part, bonus) for part in players for bonus in part.bonuses if bonus.proposed),
    ]


def more(moves: Moves) -> Keyboard:
    table, check, actor = moves.table, moves.check, moves.table.actor.number
    choices = []
    for part in check.parts:
        name, unrolled = short(wording.name(table, part), 12), check.drafted and not part.chains
        if unrolled and (table.actor.is_gm or part.seat == actor):
            label = (
                f"Edit {name}" if table.actor.is_gm and len(check.parts) > 1 else "Bonuses, stat"
            )
            choices.append(opens(label, "part", part.seat, who={GM, part.seat}))
        if unrolled and part.seat == actor and part.asking:
            choices.append(Choice("Withdraw request", "withdraw", part.withdraw, CLOSE, {actor}))
        if unrolled and actor in part.helpers:
            label = "Take back my die" if len(check.players) == 1 else f"Take back: {name}"
            take = partial(moves.take_back, part, actor)
            choices.append(Choice(label, f"take.{part.seat}", take, CLOSE, {actor}))
    if check.drafted and check.kind != "contest" and (table.actor.is_gm or actor in moves.judges):
        choices.append(change_difficulty(moves))
    if table.actor.is_gm:
        choices += difficulty.peek(moves)
        if len(check.players) > 1 and not check.rolled:
            choices.append(opens("Kind of check", "kind", who={GM}))
        if check.kind == "contest" and not check.rolled:
            move = f"defend.{check.parts[0].seat}"
            choices.append(Choice("Swap defender", move, check.parts.reverse, CLOSE, {GM}))
    if table.actor.is_gm or actor == check.author:
        choices.append(opens("Describe it", "describe", who={GM, check.author}))
    if any(part.seat == actor for part in check.unrolled):
        choices += back_out(moves)
    return grid(choices, 2)


def page(moves: Moves, path: Page) -> Card | None:
    table, check = moves.table, moves.check
    authors, cancel = {GM, check.author}, [done("Cancel")]
    match path:
        case ("describe",):
            describe = partial(_describe, moves)
            return Card(["What is the check for?"], who=authors, on_reply=describe)
        case _ if not check.drafted:
            return None
        case ("kind",) if len(check.players) > 1 and not check.rolled:
            return Card(["Which kind of check?"], [*drafting.kinds(moves, CLOSE), cancel], {GM})
        case ("contest",) if len(check.parts) == 1 and not check.opposed:
            rows = [*grid(_opponents(moves), 2), [opens("Someone else…", "npc")], cancel]
            return Card(["Against whom?"], rows, authors)
        case ("npc",) if len(check.parts) == 1 and not check.opposed:
            question = "Against whom, with which die? Such as: Bouncer d8"
            return Card([question], who=authors, on_reply=partial(_npc, moves))
        case ("help",):
            rows = [*grid(offers.help_targets(moves), 2), cancel]
            return Card(["Whose roll gets your help die?"], rows, table.seats.players)
        case ("refuse",) if choices := refusals(moves):
            rows = [*grid(choices, 1), [done()]]
            return Card(["Refuse any, then approve the rest."], rows, {GM})
        case ("lean", "advantage" | "disadvantage" as lean) if check.unrolled:
            return _lean_for_whom(moves, lean)
        case (str(name), int(seat), *rest) if (part := check.part(seat)) and not part.chains:
            return _part_page(moves, part, (name, *rest))
    return None if check.kind == "contest" else difficulty.page(moves, path)


def _describe(moves: Moves, words: str) -> Answer:
    moves.check.description = limited(words, "description", DESCRIPTION_LIMIT)
    moves.check.doubts = []
    return Answer(to=CLOSE)


def _opponents(moves: Moves) -> list[Choice]:
    table, check = moves.table, moves.check

    def oppose(seat: int) -> None:
        check.oppose(Part(seat, stat=check.parts[0].stat))
        moves.advance()

    return [
        Choice(short(table.seats.name(seat), 20), f"vs.{seat}", partial(oppose, seat), CLOSE)
        for seat in table.seats.players
        if seat not in check.seats
    ]


def _npc(moves: Moves, words: str) -> Answer:
    rest = Reader(moves.table, moves.check).opponent(" ".join(words.split()))
    npc = moves.check.part(NPC)
    if npc and not npc.sides:
        npc.name = limited(words, "opponent's name", 64)
    elif rest.strip(" ."):
        raise Refusal("Reply with just a name and a die, such as: Bouncer d8+2")
    moves.advance()
    return Answer(to=CLOSE)


def _lean_for_whom(moves: Moves, lean: Lean) -> Card:
    def choice(label: str, move: str, parts: list[Part]) -> Choice:
        return Choice(short(label, 20), move, partial(offers.give_lean, moves, parts, lean), CLOSE)

    parts = [part for part in moves.check.parts if not part.chains]
    each = [choice(wording.name(moves.table, part), f"to.{part.seat}", [part]) for part in parts]
    everyone = [choice("Everyone", "to.all", parts)] * (moves.check.kind != "contest")
    return Card([f"Who has {lean}?"], [everyone, *grid(each, 2), [done("Cancel")]], {GM})


def _part_page(moves: Moves, part: Part, path: Page) -> Card | None:
    table, who = moves.table, {GM, part.seat}
    match path:
        case ("part",):
            return _bonuses(moves, part)
        case ("sheet",) if part.seat != NPC:
            rows = [*grid(offers.from_sheet(moves, part), 1), [done()]]
            return Card(["What applies? An ability or an item asks for advantage."], rows, who)
        case ("stat",) if part.seat == NPC:
            dice = [
                Choice(STATS.say(n), f"die.{n}", partial(setattr, part, "sides", n), CLOSE)
                for n in STATS.values
            ]
            return Card([f"Which die does {part.name} roll?"], [dice, [back("part", NPC)]], who)
        case ("stat",):
            stats = trait_choices(table, "stats", partial(moves.change_stat, part))
            for stat in stats:
                stat.label, stat.to = ticked(stat.label, stat.move == part.stat), CLOSE
            return Card(["Which stat?"], [*grid(stats, 2), [back("part", part.seat)]], who)
        case ("bonus",):
            question = "What is added, and why? Such as: +2 good tools"
            return Card([question], who=who, on_reply=partial(_typed_bonus, moves, part))
        case ("why", lean):
            for bonus in part.bonuses:
                if bonus.kind == lean and bonus.proposed:
                    question = f"Why {lean}? The GM will see your reply on the card."
                    return Card([question], who=who, on_reply=partial(_give_reason, bonus))
    return None


def _give_reason(bonus: Bonus, words: str) -> None:
    bonus.reason = limited(words, "reason")


def _typed_bonus(moves: Moves, part: Part, words: str) -> None:
    signed = f"+{words}" if words[:1].isdigit() else words
    if not Reader(moves.table, moves.check).bonus(signed, [part]):
        raise Refusal("Start with a number or a die, such as +2, -1 or +d4.")
    moves.advance()


def _bonuses(moves: Moves, part: Part) -> Card:
    table, numbered = moves.table, moves.check.numbered
    amounts = [
        Choice(f"{n:+}", f"add.{numbered}.{n}", partial(moves.add_bonus, part, "modifier", n))
        for n in (1, 2, 3, -1, -2, -3)
    ]
    proficient = partial(moves.add_bonus, part, "die", PROFICIENCY_SIDES, "proficiency")
    others = [
        Choice("+d4 Proficiency", f"d4.{numbered}", proficient),
        opens("Other bonus…", "bonus", part.seat),
    ]
    if part.seat != NPC and offers.from_sheet(moves, part):
        others.append(opens("From the sheet…", "sheet", part.seat))
    removals = [
        Choice(
            short(f"Remove {wording.say_bonus(bonus)}", 30),
            f"drop.{bonus.number}",
            partial(part.drop, bonus),
        )
        for bonus in part.bonuses
        if table.actor.is_gm or bonus.proposed or bonus.amount > 0
    ]
    last = [opens("Change die" if part.seat == NPC else "Change stat", "stat", part.seat), done()]
    rows = [amounts, offers.leans(moves, part), *grid(others, 2), *grid(removals, 1), last]
    return Card([f"Bonuses for {wording.name(table, part)}:"], rows, {GM, part.seat})
