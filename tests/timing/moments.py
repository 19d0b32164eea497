"""Moments written the way a calendar would have them."""

from datetime import datetime
from zoneinfo import ZoneInfo

BERLIN = "Europe/Berlin"


def at(wall, zone=BERLIN):
    return datetime.fromisoformat(wall).replace(tzinfo=ZoneInfo(zone)).timestamp()


def spellings(table):
    return [(words, meant) for several, meant in table.items() for words in several.split("|")]
