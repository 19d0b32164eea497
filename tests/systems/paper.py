"""A table with no bot around it, and people who tap at random, for tests of many moves."""

from collections import defaultdict

import msgspec

from core.cards import CLOSE, MAIN, Answer, Card
from core.effects import Count, NoteChange, Rate, SetValue
from core.engine.traits import Traits
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note, Sheet
from core.store.values import GameSettings
from core.text import plain
from tests.systems.checks.bare import SeededDice

PLAYERS = [1, 2, 3]
NOTES = [Note("asset", "Deck"), Note("ability", "Brawler"), Note("proficiency", "Locks")]
REPLIES = ["7", "+2 tools", "Seen (harm 2, clock: New)", "Failure: I fall", "Alarm", "-1d", "none"]


class Clocks(dict):
    def names(self):
        return dict(self)

    def name(self, number):
        return self.get(number, "a removed clock")

    def find(self, words):
        return next((number for number, name in self.items() if name == words), None)

    def start(self, name, size):
        self[len(self) + 1] = name
        return len(self)


class PaperTable:
    """It is its own `seats` and `actor`."""

    traits = Traits(GameSettings())

    def __init__(self, chance, trust=False):
        self.dice, self.trust, self.clocks = SeededDice(chance), trust, Clocks({1: "Alarm"})
        self.seats = self.actor = self.settings = self
        self.options, self.foes = [], {}
        self.number, self.players, self.effects = GM, PLAYERS, []
        self.sheets = defaultdict(Sheet, {PARTY: Sheet({"aspects.culture": 2})})
        ratings = {"actions.assault": 1, "functions.exploit": 2, "stats.diplomacy": 6}
        for seat in PLAYERS:
            self.sheets[seat] = Sheet(dict(ratings), {"help dice": 1}, [*NOTES])
        self.sheet = self.sheets.__getitem__

    @property
    def is_gm(self):
        return self.number == GM

    def away(self, seat):
        return False

    def name(self, seat):
        return f"P{seat}"

    mention = name

    def names(self, seats):
        return ", ".join(map(self.name, seats))

    def apply(self, effect):
        match effect:
            case Rate(seat, trait, value):
                self.sheet(seat).ratings[trait] = value
            case SetValue(seat, name, value):
                self.sheet(seat).values[name] = value
            case Count(seat, name, by):
                counters = self.sheet(seat).counters
                if counters.get(name, 0) + by < 0:
                    raise Refusal("None is left.")
                counters[name] = counters.get(name, 0) + by
            case NoteChange(seat, note, erase):
                notes = self.sheet(seat).notes
                (notes.remove if erase else notes.append)(note)
        self.effects.append(effect)


def stored(roll):
    """The same roll, as the next update would load it."""
    state = msgspec.json.decode(msgspec.json.encode(roll.state), type=roll.State)
    return type(roll)(roll.table, state)


def shown(roll):
    return "\n".join(filter(None, map(plain, roll.card(MAIN).lines)))


def tap_something(roll, pages, chance):
    """The actor taps a button of theirs, or answers a question. Returns the button, if any."""
    me = roll.table.number
    page = pages.pop(me, None) or chance.choice([MAIN, MAIN, MAIN, ("more",)])
    card = Card([], roll.more()) if page == ("more",) else roll.card(page)
    if card and card.on_reply and me in card.who:
        card.on_reply(chance.choice(REPLIES))
    choices = [choice for row in card.rows for choice in row] if card else []
    assert len({choice.move or choice.to for choice in choices}) == len(choices)
    mine = [each for each in choices if me in (each.who or card.who or [me])]
    if not mine:
        return None
    # Weighted so that most rolls are haggled over, and then rolled.
    weights = {"roll": 0.3, "back out": 0.02, "give in": 0.1, "send.roll": 8, "eager": 8}
    [choice] = chance.choices(mine, [weights.get(each.move, 1) for each in mine])
    answer = choice.do() if choice.do else None
    to = answer.to if isinstance(answer, Answer) and answer.to else choice.to
    if to != CLOSE:
        pages[me] = to or (page if chance.random() < 0.5 else None)
    return choice
