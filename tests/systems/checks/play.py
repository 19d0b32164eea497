"""Steps that many tests of checks share."""

import re

from tests.table import labels

BOUNCER = "/check @lucas Diplomacy 12 Scare the bouncer"


async def award(person, dice=1):
    await person.say(f"/sheet help dice +{dice}")


async def held(person):
    found = re.search(r"help dice:? (\d+)", await person.sheet(), re.I)
    return int(found[1]) if found else 0


async def more(person, *labels):
    """Tap these under the More of the newest check."""
    for label in ("More", *labels):
        said = await person.tap(label)
    return said


async def roll(person, *faces, label=""):
    """By default, the plain Roll, whose label names the die if only one player rolls."""
    shown = (each for card in reversed(person.messages) for each in labels(card))
    label = label or next(each for each in shown if re.fullmatch(r"🎲 Roll( d\d+)?", each))
    person.table.dice.next(*faces)
    said = await person.tap(label)
    assert not person.table.dice.faces, said
    return said
