"""Just the sheets and seats that a roll sees, for tests that make many thousands of moves."""

from types import SimpleNamespace

from core.dice import Dice
from core.effects import Count, Rate
from core.engine.traits import Traits
from core.refusal import Refusal
from core.sheets import GM, Note, Sheet
from core.store.values import GameSettings
from core.systems.checks.check import HELP_DICE

START = {1: 1, 2: 0, 3: 2}  # help dice, by seat
NOTES = [Note("proficiency", "Locks"), Note("item", "Badge"), Note("background", "Research")]


class SeededDice(Dice):
    def __init__(self, chance):
        self.chance = chance

    def roll(self, sides):
        return self.chance.randint(1, sides)


class Table:
    """It is its own `seats` and `actor`."""

    traits = Traits(GameSettings())
    clocks = SimpleNamespace(names=dict)

    def __init__(self, chance, trust=False):
        self.dice, self.trust, self.number, self.players = SeededDice(chance), trust, GM, [1, 2, 3]
        self.seats = self.actor = self
        self.sheets = {
            seat: Sheet({"stats.diplomacy": 6}, {HELP_DICE: dice}, NOTES[:seat])
            for seat, dice in START.items()
        }
        self.sheets[GM] = Sheet()

    @property
    def is_gm(self):
        return self.number == GM

    def sheet(self, seat):
        return self.sheets[seat]

    def away(self, seat):
        return False

    def name(self, seat):
        return f"P{seat}"

    mention = name

    def names(self, seats):
        return ", ".join(map(self.name, seats))

    def apply(self, effect):
        sheet = self.sheets[effect.seat]
        if isinstance(effect, Rate):
            sheet.ratings[effect.trait] = effect.value
        elif isinstance(effect, Count):
            if sheet.counters[HELP_DICE] + effect.by < 0:
                raise Refusal("Not enough help dice.")
            sheet.counters[HELP_DICE] += effect.by
