"""Dice notation, such as `4d6kh3+2 strength`: `read` it, `roll` it, and `show` the result."""

from core.notation.reading import leaning, read
from core.notation.rolling import Rolled, roll
from core.notation.showing import show
from core.notation.tree import OPERATIONS, Handful, Number, Roll, Series

__all__ = [
    "OPERATIONS",
    "Handful",
    "Number",
    "Roll",
    "Rolled",
    "Series",
    "leaning",
    "read",
    "roll",
    "show",
]
