"""After the dice: progress, tokens, and the cost that the GM names."""

from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.effects import Count, NoteChange, Tick
from core.sheets import GM, Note
from core.systems.base import Table
from core.systems.glitch import rules
from core.systems.glitch.rules import CRIT, ERROR, RESULTS
from core.systems.glitch.stakes import CONTENT, COST_LIMIT, LOST_ITEM, Stakes, pool_size
from core.text import Text, bold, italic, short
from core.typed import limited, same

_MEANINGS = ("it goes badly", "it works", "it goes well", "it couldn't go better")
_WAIVERS = ("waive", "waived", "waive it", "none", "nothing", "no consequence", "no trouble")


def cast(table: Table, stakes: Stakes) -> str:
    stakes.dice = table.dice.pool(pool_size(table, stakes))
    return land(table, stakes)


def land(table: Table, stakes: Stakes) -> str:
    """Make the dice count."""
    stakes.stage = "done"
    if stakes.terms.clock and stakes.result:
        table.apply(Tick(stakes.terms.clock, stakes.result))
    if rules.glitched(stakes.dice):
        table.apply(Count(_token_holder(stakes), "tokens", 1))
    if stakes.owes and stakes.terms.cost:
        pay(table, stakes, stakes.terms.cost)
    return f"{_dice_line(stakes)} · {RESULTS[stakes.result]}"


def pay(table: Table, stakes: Stakes, name: str, lost: Note | None = None) -> Answer:
    """Put the cost on the sheet, in place of any that this roll put there. No name waives it."""
    former = Note(stakes.kind.cost, stakes.paid or "", stakes.level)
    if former in table.seats.sheet(stakes.owner).notes:
        table.apply(NoteChange(stakes.owner, former, erase=True))
        if stakes.lost:
            table.apply(NoteChange(stakes.owner, Note(*stakes.lost)))
    stakes.paid, stakes.lost = name, (lost.kind, lost.name) if lost else None
    if lost:
        table.apply(NoteChange(stakes.owner, lost, erase=True))
    if name:
        table.apply(NoteChange(stakes.owner, Note(stakes.kind.cost, name, stakes.level)))
    return Answer(to=CLOSE)


def name_cost(table: Table, stakes: Stakes, words: str) -> Answer:
    waived = same(words.rstrip(".!"), _WAIVERS)
    return pay(table, stakes, "" if waived else limited(words, stakes.kind.cost, COST_LIMIT))


def _token_holder(stakes: Stakes) -> int:
    return GM if stakes.result == ERROR else stakes.seat


def _dice_line(stakes: Stakes) -> str:
    return "🎲 " + " ".join(map(str, stakes.dice))


def lines(table: Table, stakes: Stakes) -> list[Text]:
    if stakes.stage == "backed out":
        return [f"{table.seats.name(stakes.seat)} backs out. Nothing is rolled."]
    result, glitch = stakes.result, rules.glitched(stakes.dice)
    said: list[Text] = [
        italic(stakes.description) if stakes.description else "",
        _dice_line(stakes),
        [bold(RESULTS[result]), f": {_MEANINGS[result]} · {result} progress"],
        "Edge made it a Crit" if result == CRIT and not glitch else "",
        f"Glitch: a token for {table.seats.name(_token_holder(stakes))}" if glitch else "",
        _cost_line(stakes),
    ]
    return [line for line in said if line]


def _cost_line(stakes: Stakes) -> str:
    if not stakes.level:
        return ""
    level = CONTENT.notes[stakes.kind.cost].levels[stakes.level - 1]
    cost = f"Consequence, {level}" if stakes.kind.risky else level.capitalize()
    return cost if stakes.paid is None else f"{cost}: {stakes.paid or 'waived'}"


def card(table: Table, stakes: Stakes) -> Card:
    if not stakes.owes:
        return Card(lines(table, stakes), who={GM})
    hint, rows = "GM: tap one, or reply in a few words.", _naming(table, stakes)
    if told := stakes.narration:
        hint = "GM: I took your reply as story. What goes on the sheet?"
        rows.insert(
            0, [Choice(f"Write: {told}", f"told.{told}", partial(pay, table, stakes, told))]
        )
    return Card([*lines(table, stakes), italic(hint)], rows, {GM})


def more(table: Table, stakes: Stakes) -> Keyboard:
    if not (stakes.stage == "done" and stakes.level and table.actor.is_gm) or stakes.owes:
        return []
    return [[opens(f"Change {stakes.kind.cost}", "pay", who={GM})]]


def page(table: Table, stakes: Stakes, path: Page) -> Card | None:
    if stakes.stage != "done" or not stakes.level:
        return None
    match path:
        case ("pay",):
            return Card([_cost_line(stakes)], [*_naming(table, stakes), [done("Cancel")]], {GM})
        case ("pay", "name"):
            question = f"What is the {stakes.kind.cost}? A few words, for the sheet."
            return Card([question], who={GM}, on_reply=partial(name_cost, table, stakes))
        case ("pay", "lose"):
            losses = [
                Choice(
                    short(note.name, 20),
                    f"lose.{note.kind}.{note.name}",
                    partial(pay, table, stakes, short(f"Lost {note.name}", COST_LIMIT), note),
                )
                for note in _belongings(table, stakes)
            ]
            other = Choice("Something else", "other", partial(pay, table, stakes, LOST_ITEM))
            question = "What is lost? It comes off the sheet."
            return Card([question], [*grid(losses, 2), [other, done("Cancel")]], {GM})
    return None


def _belongings(table: Table, stakes: Stakes) -> list[Note]:
    return list(dict.fromkeys(table.seats.sheet(stakes.owner).noted("item", "asset")))


def _naming(table: Table, stakes: Stakes) -> Keyboard:
    usual = [
        opens(f"{name}…", "pay", "lose")
        if name == LOST_ITEM and _belongings(table, stakes)
        else Choice(name, f"pay.{name}", partial(pay, table, stakes, name))
        for name in stakes.kind.usual_costs
    ]
    waive = Choice("Waive", "waive", partial(pay, table, stakes, ""))
    return [usual, [opens("Name it…", "pay", "name"), waive]]
