"""Glitch: the highest die decides, and matching dice put tokens in play."""

from core.systems.base import System
from core.systems.glitch.roll import Downtime, Encounter, Organize

SYSTEM = System("glitch", [Encounter, Organize, Downtime])
