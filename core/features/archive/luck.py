"""How a player's dice have fallen."""

from dataclasses import dataclass
from math import inf, sqrt

from core.effects import Luck
from core.i18n import N_, _

_VERDICTS = (
    (2, N_("blessed")),
    (1, N_("lucky")),
    (-1, N_("as the odds said")),
    (-2, N_("unlucky")),
    (-inf, N_("cursed")),
)


@dataclass
class Fortune:
    """One player's rolls against their odds."""

    rolls: int = 0
    won: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, luck: Luck) -> None:
        self.rolls += 1
        self.won += luck.won
        self.expected += luck.chance
        self.variance += luck.chance * (1 - luck.chance)

    @property
    def verdict(self) -> str:
        """By standard deviations from what was to be expected."""
        ahead = (self.won - self.expected) / sqrt(self.variance) if self.variance > 0 else 0
        return _(next(word for least, word in _VERDICTS if ahead >= least))
