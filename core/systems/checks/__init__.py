"""Checks: an exploding die against a difficulty, and help dice for those who come close."""

from core.systems.base import System
from core.systems.checks.roll import CheckRoll

SYSTEM = System("checks", [CheckRoll])
