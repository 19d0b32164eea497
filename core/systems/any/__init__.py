"""Any other game: whatever dice the table likes, against a target."""

from core.systems.any.roll import TargetRoll
from core.systems.base import System

SYSTEM: System = System("any", [TargetRoll])
