"""The dice systems. Each is one folder, one data file and one line here."""

from core.sheets import Sheet
from core.systems import any, checks, content, glitch, outcomes

SYSTEMS = {
    system.name: system for system in (outcomes.SYSTEM, checks.SYSTEM, glitch.SYSTEM, any.SYSTEM)
}
CONTENT = {name: content.load(name) for name in SYSTEMS}
ROLLS = {roll.command: roll for system in SYSTEMS.values() for roll in system.rolls}
TRAITS = content.gathered(each.traits for each in CONTENT.values())
NOTES = content.gathered(each.notes for each in CONTENT.values())
COUNTERS = content.gathered(each.counters for each in CONTENT.values())


def count_of(sheet: Sheet, name: str) -> int:
    return sheet.counters.get(name, COUNTERS[name].start if name in COUNTERS else 0)
