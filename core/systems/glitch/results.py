"""After the dice: progress, tokens, and the cost that the GM names."""

from functools import partial

from msgspec.structs import replace

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.effects import Count, NoteChange, Tick
from core.i18n import N_, _
from core.sheets import GM, Note
from core.systems.glitch import editor, rules
from core.systems.glitch.rules import CRIT, ERROR, HIT
from core.systems.glitch.terms import COST_LIMIT, Cost
from core.systems.glitch.typed import COST, unless_waived
from core.systems.glitch.wording import RESULTS, say_cost, say_terms
from core.systems.solo import MARKS, say_faces
from core.systems.words import spelt
from core.text import Text, bold, italic, short
from core.typed import limited, same
lazy from core.systems.glitch.roll import GlitchRoll

_MEANINGS = (
    N_("{result}: it goes badly · 0 progress"),
    N_("{result}: it works · 1 progress"),
    N_("{result}: it goes well · 2 progress"),
    N_("{result}: it couldn't go better · 3 progress"),
)


def land(roll: GlitchRoll) -> str:
    """Make the dice count."""
    terms, state = roll.terms, roll.state
    state.counted = True
    progress = roll.grade
    if progress and (note := roll.ailments.get(terms.recovery)):
        roll.table.apply(NoteChange(roll.seat, note, erase=True))
        if note.level > progress:
            roll.table.apply(NoteChange(roll.seat, replace(note, level=note.level - progress)))
        progress -= min(note.level, progress)
    if terms.clock.number and progress:
        roll.table.apply(Tick(terms.clock.number, progress))
    if rules.glitched(state.dice):
        roll.table.apply(Count(GM if roll.grade == ERROR else roll.seat, "tokens", 1))
    if (cost := roll.owed) and terms.cost is not None:
        _pay(roll, cost, terms.cost)
    return f"{say_faces(state.dice)} · {_(RESULTS[roll.grade])}"


def _pay(roll: GlitchRoll, cost: Cost, name: str, lost: Note | None = None) -> Answer:
    """Put the cost on the sheet, in place of any that this roll put there. No name waives it."""
    state, owner, apply = roll.state, roll.owner, roll.table.apply
    former = Note(cost.note, roll.for_sheet(state.paid or ""), roll.level)
    if former in roll.table.seats.sheet(owner).notes:
        apply(NoteChange(owner, former, erase=True))
        if state.lost:
            apply(NoteChange(owner, Note(*state.lost)))
    state.paid, state.lost = name, (lost.kind, lost.name) if lost else None
    if lost:
        apply(NoteChange(owner, lost, erase=True))
    if name:
        apply(NoteChange(owner, Note(cost.note, roll.for_sheet(name), roll.level)))
    return Answer(to=CLOSE)


def _name_cost(roll: GlitchRoll, cost: Cost, words: str) -> Answer:
    labelled = COST.read(words)
    name = labelled.text if labelled else words
    return _pay(roll, cost, name and unless_waived(limited(name, _(cost.label), COST_LIMIT)))


def take_reply(roll: GlitchRoll, cost: Cost, words: str) -> bool:
    """Only a reply that can't be chat names the cost. Any other is offered as a button."""
    words = " ".join(words.split())
    usual = same(words.rstrip("."), map(_, cost.usual.values()))
    names = bool(
        usual or COST.read(words) or same(words.rstrip(".!"), [*spelt("waive"), _("Waive")])
    )
    if names:
        _name_cost(roll, cost, usual or (words if COST.read(words) else ""))
    else:
        roll.state.narration = short(words, COST_LIMIT)
    return names


def lines(roll: GlitchRoll) -> list[Text]:
    grade, glitch = roll.grade, rules.glitched(roll.state.dice)
    token = _("Glitch: a token for {name}", name=roll.table.seats.name(roll.seat))
    said: list[Text] = [
        say_faces(roll.state.dice),
        _(_MEANINGS[grade], result=[MARKS[min(grade, HIT)], " ", bold(_(RESULTS[grade]))]),
        _("Edge made it a Crit") if grade == CRIT and not glitch else "",
        (_("Glitch: a token for the GM") if grade == ERROR else token) if glitch else "",
        _cost_line(roll),
    ]
    return [line for line in said if line]


def _cost_line(roll: GlitchRoll) -> str:
    if not (roll.cost and roll.level):
        return ""
    level, paid = _(roll.cost.levels[roll.level - 1]), roll.state.paid
    return level if paid is None else say_cost(level, paid)


def card(roll: GlitchRoll, page: Page) -> Card | None:
    if not roll.state.counted:
        return _reopened(roll, page)
    if page != MAIN:
        return _paying(roll, roll.cost, page) if roll.cost and roll.level else None
    if not (cost := roll.owed):
        return Card(roll.result(), who={GM})
    usual, (_name_it, waive) = _naming(roll, cost)
    hint = _("GM: tap what goes on the sheet. A reply is story, unless you then tap Write.")
    rows = [usual, [waive]]
    if told := roll.state.narration:
        hint = _("GM: I took your reply as story. What goes on the sheet?")
        write = partial(_pay, roll, cost, told)
        rows = [[Choice(short(_("Write: {words}", words=told), 40), f"told.{told}", write)], usual]
    return Card([*roll.result(), italic(hint)], rows, {GM})


def more(roll: GlitchRoll, cost: Cost) -> Keyboard:
    """The GM's."""
    return _naming(roll, cost)[1:] if roll.owed else [[opens(_(cost.change), "pay", who={GM})]]


def _reopened(roll: GlitchRoll, page: Page) -> Card | None:
    """The dice stand, but the GM can mend how they are read."""
    if page == ("edit",):
        rows = [editor.risks(roll), *grid([editor.edge(roll), *editor.clocks(roll)], 2), [done()]]
        return Card(say_terms(roll), rows, {GM})
    accept = Choice(
        _("Accept result"), "land", partial(land, roll), None, roll.both, "primary", True
    )
    rows = [[accept], [opens(_("Edit stakes"), "edit")]]
    said = [roll.said, *lines(roll), _("Undone: none of this counts until accepted.")]
    return Card(said, rows, {GM}) if page == MAIN else None


def _paying(roll: GlitchRoll, cost: Cost, page: Page) -> Card | None:
    cancel = done(_("Cancel"))
    match page:
        case ("pay",):
            return Card([_cost_line(roll)], [*_naming(roll, cost), [cancel]], {GM})
        case ("pay", "name"):
            return Card([_(cost.ask_after)], who={GM}, on_reply=partial(_name_cost, roll, cost))
        case ("pay", "lose") if "lost" in cost.usual:
            pay = partial(_pay, roll, cost)
            losses = [
                Choice(
                    short(note.name, 20),
                    f"lose.{note.kind}.{note.name}",
                    partial(pay, short(_("Lost {item}", item=note.name), COST_LIMIT), note),
                )
                for note in _belongings(roll)
            ]
            other = Choice(_("Something else"), "other", partial(pay, _(cost.usual["lost"])))
            question = _("What is lost? It comes off the sheet.")
            return Card([question], [*grid(losses, 2), [other, cancel]], {GM})
    return None


def _belongings(roll: GlitchRoll) -> list[Note]:
    return list(dict.fromkeys(roll.table.seats.sheet(roll.owner).noted("item", "asset")))


def _naming(roll: GlitchRoll, cost: Cost) -> Keyboard:
    usual = [
        opens(f"{_(name)}…", "pay", "lose")
        if move == "lost" and _belongings(roll)
        else Choice(_(name), f"pay.{move}", partial(_pay, roll, cost, _(name)))
        for move, name in cost.usual.items()
    ]
    waive = Choice(_("Waive"), "waive", partial(_pay, roll, cost, ""))
    return [usual, [opens(_("Name it…"), "pay", "name"), waive]]
