"""Free dice, such as `4d6kh3+2 strength`."""

from core.notation.rolling import Rolled, roll
from core.notation.showing import show

__all__ = ["Rolled", "roll", "show"]
