"""Typed words that could be read more than one way, kept until someone says which."""

from msgspec import Struct

from core.i18n import N_

# The questions that every system puts. A system's reader may have more.
QUESTIONS = {
    "meant": N_("Does “{words}” mean “{meant}”?"),
    "prose": N_("Is “{words}” a note for the roll?"),
    "twice": N_("“{words}” differs from an earlier note. Which holds?"),
    "stray": N_("“{words}” doesn't change this roll. Is it part of the description?"),
    "value": N_("Is “{meant}” part of the value's name?"),
    "clock": N_("No clock is called “{words}”. Start it, with how many segments?"),
}


class Reading(Struct, frozen=True, omit_defaults=True):
    """One meaning of some words: an option, with its number and its text."""

    option: str  # "" is whichever option its words are
    number: int = 0
    text: str = ""
    words: str = ""  # how it is typed


class Clarification(Struct, omit_defaults=True):
    question: str  # its id
    words: str
    seat: int  # who answers
    readings: list[Reading] = []
    target: int = 0  # the item that the words were typed on; 0 is the roll itself
    in_prose: bool = False  # the words stand in the text until a reading is chosen
