"""The tree that dice notation is read into, and its one standard spelling."""

from collections.abc import Callable, Iterator
from operator import add, floordiv, mul, sub
from typing import Literal

from msgspec import Struct

from core.text import Text

type Operator = Literal["+", "-", "×", "/"]
OPERATIONS: dict[Operator, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "×": mul,
    "/": floordiv,
}


class Span(Struct, frozen=True, array_like=True):
    """Faces from `first` to `last`. Unlike a range, it can be stored."""

    first: int
    last: int

    def __contains__(self, face: int) -> bool:
        return self.first <= face <= self.last

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.first, self.last + 1))

    def __len__(self) -> int:
        return max(self.last - self.first + 1, 0)

    def __and__(self, other: Span) -> Span:
        return Span(max(self.first, other.first), min(self.last, other.last))


NO_FACES = Span(1, 0)


class Number(Struct, frozen=True, tag="number", omit_defaults=True):
    value: int
    name: str = ""  # if it was typed as a named value

    def say(self) -> str:
        return self.name or str(self.value)


class Handful(Struct, frozen=True, tag="dice", omit_defaults=True):
    """Dice of one kind, and their rules, which apply in the order of these fields.

    Each span holds the faces that its rule is for. Fudge dice have three sides: -1, 0 and 1.
    """

    count: int
    sides: int
    fudge: bool = False
    reroll: Span | None = None
    reroll_once: bool = False
    explode: Span | None = None
    bang: bool = False  # typed as a plain !, for the top face
    least: int | None = None
    most: int | None = None
    keep: int | None = None
    keep_lowest: bool = False
    success: Span | None = None
    failure: Span | None = None

    def say(self) -> str:
        said = f"{self.count if self.count > 1 else ''}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            said += ("ro" if self.reroll_once else "rr") + _condition(self.reroll)
        # Before the explosion, since !>=8 would be read as exploding on 8 or more.
        if self.success:
            top = self.success.last == self.sides
            said += f">={self.success.first}" if top else _condition(self.success, "=")
        if self.failure:
            said += "f" + _condition(self.failure, "" if self.failure.first == 1 else "=")
        if self.explode:
            said += "!" if self.bang else "e" + _condition(self.explode)
        if self.least:
            said += f"mi{self.least}"
        if self.most:
            said += f"ma{self.most}"
        if self.keep:
            said += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return said


class Term(Struct, frozen=True, omit_defaults=True):
    operator: Operator
    operand: Operand
    label: str = ""


class Series(Struct, frozen=True, tag="series", omit_defaults=True):
    """A sum or a product, worked out from the left. The first operator is + or -."""

    terms: tuple[Term, ...]
    bracketed: bool = False


type Leaf = Number | Handful
type Operand = Number | Handful | Series


class Roll(Struct, frozen=True, omit_defaults=True):
    series: Series
    labels: tuple[str, ...] = ()  # typed before the dice, after them, and after #
    repeats: int = 1
    bang_label: bool = False  # a lone ! began the label, where some bots would explode

    def formula(self, label: Callable[[str], Text] = str) -> list[Text]:
        said = written(self.series, lambda leaf: leaf.say(), label)
        return [f"{self.repeats}x ", *said] if self.repeats > 1 else said

    @property
    def all_labels(self) -> list[str]:
        return [*self.labels, *[term.label for term in terms(self.series) if term.label]]


def terms(series: Series) -> Iterator[Term]:
    """Every term at every depth, as typed."""
    for term in series.terms:
        if isinstance(term.operand, Series):
            yield from terms(term.operand)
        yield term


def leaves(series: Series) -> list[Leaf]:
    return [term.operand for term in terms(series) if not isinstance(term.operand, Series)]


def written(
    series: Series, say: Callable[[Leaf], Text], label: Callable[[str], Text] | None = None
) -> list[Text]:
    """With its operators and brackets. `say` draws each leaf, and `label` each term's label."""
    said: list[Text] = []
    for term in series.terms:
        if said:
            said.append(f" {term.operator} ")
        elif term.operator == "-":
            said.append("-")
        if isinstance(term.operand, Series):
            said += written(term.operand, say, label)
        else:
            said.append(say(term.operand))
        if label and term.label:
            said += [" [", label(term.label), "]"]
    return ["(", *said, ")"] if series.bracketed else said


def _condition(faces: Span, equals: str = "") -> str:
    """Several faces always run to one end of the die."""
    if len(faces) == 1:
        return f"{equals}{faces.first}"
    return f"<={faces.last}" if faces.first == 1 else f">={faces.first}"
