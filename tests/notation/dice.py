"""Rolling typed words with chosen faces, and reading the result."""

from core.dice import Dice
from core.notation import read, roll, show
from core.text import Mark, parts, plain


class Faces(Dice):
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


def rolled(words, dice, values=None):
    return roll(read(words, values), dice)


def shown(words, dice, values=None):
    return show(rolled(words, dice, values))


def lines(words, dice, values=None):
    return [plain(line) for line in shown(words, dice, values)]


def marks(text):
    inner = [part for part in parts(text) if isinstance(part, Mark)]
    return [each for mark in inner for each in (mark, *marks(mark.parts)) if each.style]


def assert_fits(rolls):
    """In one message, with every total."""
    text = show(rolls)
    assert len(plain(text).encode("utf-16-le")) // 2 < 3800
    assert len(marks(text)) < 95
    totals = [plain(line).rpartition(" = ")[2] for line in text if plain(line).startswith("🎲 ")]
    assert totals == [str(result.total) for each in rolls for result in each.results]
