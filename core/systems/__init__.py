"""The dice systems. Each is one folder, one data file and one line here."""

from core.systems import checks, content, glitch, outcomes

SYSTEMS = {system.name: system for system in (outcomes.SYSTEM, checks.SYSTEM, glitch.SYSTEM)}
CONTENT = {name: content.load(name) for name in SYSTEMS}
ROLLS = {roll.command: roll for system in SYSTEMS.values() for roll in system.rolls}
TRAITS = {group: traits for each in CONTENT.values() for group, traits in each.traits.items()}
NOTES = {kind: notes for each in CONTENT.values() for kind, notes in each.notes.items()}
COUNTERS = {name: counter for each in CONTENT.values() for name, counter in each.counters.items()}
