"""The list of a fight's foes, from which the GM wounds, heals, changes and removes them."""

from functools import partial

from core.cards import Answer, Card, Choice, Page, back, done, opens, switch
from core.effects import Tick
from core.features.fights import roster
from core.features.fights.reading import read_stats
from core.i18n import _
from core.sheets import GM
from core.store.models import Foe
from core.typed import tidy
lazy from core.features.fights.fight import Fight

STEPS = (1, 2, 3, 5, 10)


def listing(fight: Fight) -> Card:
    table, foes = fight.table, fight.foes
    lines = [roster.say_foe(foe, table.journal.shows_secrets) for foe in foes]
    if not table.actor.is_gm:
        return Card([fight.title(), *lines], [[done(_("Close"))]], table.seats.everyone)
    lines = lines if len(lines) <= roster.MOST_LISTED else []  # the buttons need the room
    rows = roster.picker(foes, lambda foe: opens(foe.name, "foe", foe.number))
    hide = switch(_("Hide numbers"), fight.state, "hidden")
    return Card([fight.title(), *lines], [*rows, roster.adding(table), [hide, done()]], {GM})


def page(fight: Fight, foe: Foe, path: Page) -> Card:
    table, state = fight.table, fight.state

    def numbers() -> Answer:
        """A pop-up, which nobody else sees."""
        return Answer(roster.say_foe(foe, secrets=True))

    def wound(by: int) -> Answer:
        state.edits += 1
        table.apply(Tick(foe.number, by))
        return numbers()

    def step(label: str, name: str, by: int) -> Choice:
        return Choice(label, f"{name}.{state.edits}", partial(wound, by))

    def typed(words: str) -> None:
        words = tidy(words)
        digits = words.lstrip("+- ")
        if digits.isascii() and digits.isdigit() and len(digits) < 10:
            wound(-int(digits) if words.startswith("+") else int(digits))
            return
        stats = read_stats(words)
        foe.size, foe.die = stats.health or foe.size, stats.die or foe.die
        foe.armour = foe.armour if stats.armour is None else stats.armour
        foe.filled = min(foe.filled, foe.size)
        table.cards_stale = True

    if path == ("typed",):
        question = _("Send a wound (7), healing (+3), or new numbers (hp 20 d8 armour 4).")
        return Card([foe.name, question], who={GM}, on_reply=typed)
    wounds = [step(f"−{n}", f"-{n}", n) for n in STEPS if foe.health]
    cures = [step(f"+{n}", f"+{n}", -n) for n in STEPS if foe.filled]
    down = [step(_("Down"), "down", foe.health)] * bool(foe.health)
    peek = [Choice(_("Numbers"), "numbers", numbers)] * foe.hidden
    remove = Choice(_("Remove"), "remove", partial(table.foes.remove, foe), ("foes",))
    other = opens(_("Other…"), "foe", foe.number, "typed")
    rows = [wounds, cures, [*down, other, *peek], [remove, back("foes"), done()]]
    return Card([roster.say_foe(foe, table.journal.shows_secrets)], rows, {GM})
