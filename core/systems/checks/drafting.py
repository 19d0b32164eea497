"""The questions that complete a check: what was meant, the stat, the kind and the opposition."""

import re
from functools import partial

from core.cards import Choice, Keyboard, Page, grid, opens
from core.sheets import GM
from core.systems.asks import trait_choices
from core.systems.checks import difficulty
from core.systems.checks.check import LEANS, NPC, STATS, Kind, Part
from core.systems.checks.moves import Moves
from core.systems.checks.typed import Reader
from core.text import short
from core.typed import alike


def ask_the_author(moves: Moves) -> tuple[str, Keyboard]:
    table, check = moves.table, moves.check
    if check.doubts:
        return _doubt(moves, check.doubts[0])
    if not all(part.stat for part in check.players):
        stats = trait_choices(table, "stats", partial(_pick_stat, moves), check.misspelt)
        question = f"Which stat is “{check.misspelt}”?" if check.misspelt else "Which stat?"
        return question, grid(stats, 2)
    return "Which kind of check?", kinds(moves)


def _doubt(moves: Moves, word: str) -> tuple[str, Keyboard]:
    check, option = moves.check, next(iter(alike(word, LEANS, 0.85)), word.lower())

    def answer(meant: bool) -> None:
        check.doubts.remove(word)
        if meant:
            # A word in the middle of a sentence stays there.
            ends = rf"^(?:with )?{word}\b[,;:.]?|(?:with )?{word}\.*$"
            place = rf"(?<!\S){word}(?![^ ,;])[,;]?" if word.isdigit() else ends
            check.description = " ".join(re.sub(place, "", check.description, count=1).split())
            reader = Reader(moves.table, check)
            reader.options(option)
            if word.isdigit():
                check.doubts = [each for each in check.doubts if not each.isdigit()]
            if word.isdigit() or word.lower() == "secret":
                reader.weigh_secrecy()
        moves.advance()

    yes = f"Difficulty {word}" if word.isdigit() else f"Yes, {option}"
    what = "the difficulty" if word.isdigit() else "meant for the roll"
    answers = [
        Choice(yes, f"yes.{word}", partial(answer, True)),
        Choice("Part of the text", f"text.{word}", partial(answer, False)),
    ]
    return f"Is “{word}” {what}, or part of the text?", [answers]


def _pick_stat(moves: Moves, stat: str) -> None:
    check = moves.check
    if check.misspelt and not alike(check.misspelt, [moves.table.traits.name(stat)]):
        check.description = f"{check.misspelt} {check.description}".strip()
    check.misspelt = ""
    for part in check.players:
        part.stat = part.stat or stat
    moves.advance()


def kinds(moves: Moves, to: Page | None = None) -> Keyboard:
    check, size = moves.check, len(moves.check.parts)

    def make(kind: Kind, need: int) -> None:
        check.make(kind, need)
        moves.advance()

    def choice(label: str, kind: Kind, need: int = 0) -> Choice:
        return Choice(label, f"{kind}.{need}", partial(make, kind, need), to)

    shares = [choice(f"Group: {need} must pass", "share", need) for need in range(1, size + 1)]
    return [
        [choice("Each on their own", "each")],
        [choice("Group: add the totals", "sum")],
        *grid(shares, 2),
        [choice("Contest", "contest")] if size == 2 and not check.rolled else [],
    ]


def ask_for_a_die(moves: Moves, npc: Part) -> tuple[str, Keyboard]:
    """A name after "vs" came with no die. It may be a player's, spelt another way."""
    table, check = moves.table, moves.check

    def give(sides: int) -> None:
        npc.sides = sides
        moves.approve()

    def mean(seat: int) -> None:
        check.parts[check.parts.index(npc)] = Part(seat, stat=check.players[0].stat)
        moves.advance()

    dice = [Choice(STATS.say(n), f"die.{n}", partial(give, n)) for n in STATS.values]
    players = [
        Choice(
            short(f"It's {table.seats.name(seat)}", 20),
            f"mean.{seat}",
            partial(mean, seat),
            who={GM, check.author},
        )
        for seat in table.seats.players
        if seat not in check.seats
    ]
    return f"Which die does {npc.name} roll?", [dice, *grid(players, 2)]


def ask_for_opposition(moves: Moves) -> tuple[str, Keyboard, list[Choice]]:
    """The question, its answers, and the other ways to answer it."""
    check = moves.check
    if npc := check.part(NPC):
        return *ask_for_a_die(moves, npc), []

    def keep_secret(secret: bool) -> None:
        check.secret, check.exposed = secret, 0

    rows = difficulty.chart(moves, check.secret)
    label = "Known" if check.secret else "Secret"
    others = [Choice(label, label, partial(keep_secret, not check.secret), who={GM})]
    if check.exposed:
        question = (
            f"Everyone can read the {check.exposed} typed here, so it is no secret. "
            "Tap a difficulty instead: nobody sees which."
        )
        keep = difficulty.choice(moves, f"Keep {check.exposed}, known", check.exposed, False)
        return question, rows, [keep]
    if check.secret:
        return "How difficult? Nobody sees what you tap.", rows, others
    if len(check.parts) == 1:
        others.append(opens("Contest…", "contest", who={GM, check.author}))
    return "How difficult?", rows, others
