"""Outcomes: a die for each thing at stake, and the player decides which gets which."""

from core.systems.base import System
from core.systems.outcomes.roll import ActionRoll

SYSTEM = System("outcomes", [ActionRoll])
