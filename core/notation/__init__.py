"""Dice notation, such as `4d6kh3+2 strength`: `read` it, `roll` it, and `show` the result."""

from core.notation.reading import read
from core.notation.rolling import Rolled, roll
from core.notation.showing import show
from core.notation.tree import Roll

__all__ = ["Roll", "Rolled", "read", "roll", "show"]
