"""A whole dice system, built on the shared pieces, to show how little one needs."""

import random

from core.cards import MAIN, Card, Choice
from core.sheets import GM
from core.systems.base import RollCommand
from core.systems.negotiation import Terms
from core.systems.options import Option, OptionReader
from core.systems.solo import SoloRoll, SoloState, say_faces
from tests.systems.paper import PaperTable, shown, stored


class Target(Terms, frozen=True):
    number: int = 10

    def no_worse_than(self, authorised):
        return self.number <= authorised.number


class State(SoloState[Target]):
    pass


class Reader(OptionReader):
    options = (Option("vs", ["vs (?P<number>[0-9]+)"]),)

    def __init__(self, roll):
        super().__init__(roll.table, roll.state.unclear)
        self.roll = roll

    def apply(self, reading, target):
        self.roll.change(number=reading.number)

    def rewrite(self, target, edit):
        self.roll.describe(edit)


class Twenty(SoloRoll[State, Target]):
    command, State, blank, rated = "twenty", State, Target(), False

    def reader(self):
        return Reader(self)

    def read(self, words):
        self.state.description, self.state.typed_whole = self.reader().brackets(words), True

    def subject(self):
        return "d20"

    def term_lines(self):
        return [f"vs {self.terms.number}"]

    def options(self):
        return [Choice(f"vs {n}", f"vs.{n}", lambda n=n: self.change(number=n)) for n in (5, 15)]

    def roll_label(self):
        return "Roll"

    def request_label(self, request):
        return f"vs {self.terms.number}"

    def menu(self, page):
        return None

    def cast(self):
        self.state.dice = self.table.dice.pool(1, 20)
        return say_faces(self.state.dice)

    def after_dice(self, page):
        return Card(self.result())

    def result_lines(self):
        return [say_faces(self.state.dice)]

    def luck(self):
        return []


def play(*moves):
    table = PaperTable(random.Random(0))
    roll = Twenty(table, Twenty.from_command(table, RollCommand([1], "Jump (vs 12)")))
    for table.number, move in moves:
        next(each for row in roll.card(MAIN).rows for each in row if each.move == move).do()
        roll.settle()
        roll = stored(roll)
        roll.validate()
    return roll


def test_it_gets_requests_and_consent_with_no_code_of_its_own():
    asking = [(1, "vs.5"), (1, "send.roll")]
    assert play((1, "roll")).rolled()
    assert play(*asking, (GM, "approve")).rolled()
    assert shown(play(*asking, (GM, "refuse.number"))) == "Jump\nvs 12"
    assert play(*asking, (GM, "vs.15")).awaited() == {1: "roll"}
