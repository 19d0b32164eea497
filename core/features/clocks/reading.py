"""The typed form of /clock."""

import re
from collections.abc import Sequence

from msgspec import Struct

from core.features.clocks import editor as clock_editor
from core.timing.schedules import Schedule, read_schedule
from core.typed import leading, limited, named, take_notes

_FLAGS = {"secret": "secret", "hidden": "secret", "down": "down", "countdown": "down"}
_FLAGS |= dict.fromkeys(("repeat", "repeats", "repeating"), "repeats")
_FLAGS |= {"private": "secret", "public": "public", "counting down": "down", "counts down": "down"}
_FLAG = re.compile(rf",? ({'|'.join(_FLAGS)})\b", re.I)
_VERBS = {"tick": "tick", "advance": "tick", "pause": "pause", "resume": "resume"}
_VERBS |= {"delete": "remove", "remove": "remove"}
_NUMBER = r"(?P<sign>[+-]?) ?(?P<number>[0-9]{1,6})(?: ?/ ?(?P<size>[0-9]{1,6}))?(?:[ -]segments?)?"
_TIMING = r"(?:every|each|daily|hourly|weekly)\b.*"
_AFTER_SIZE = "at [0-9].*|at noon|at midnight|[0-9]+[a-z]+"  # which could be part of a name
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"(?P<name>.+?)(?:,? |(?=\+)){_NUMBER},?(?: (?P<timing>{_TIMING}|{_AFTER_SIZE}))?",
        rf"{_NUMBER} (?P<name>.+?)(?: (?P<timing>{_TIMING}))?",
        rf"(?P<name>.+?)(?: (?P<timing>{_TIMING}))?",
    )
]


class Wanted(Struct, omit_defaults=True):
    name: str = ""
    by: int | None = None  # a signed number
    number: int | None = None  # an unsigned one
    at: int | None = None  # the 3 of 3/8
    schedule: Schedule | None = None
    flags: list[str] = []
    ending: str = ""
    verb: str = ""


def read(words: str, running: Sequence[str] = ()) -> Wanted:
    line, _, ending = words.partition("\n")
    wanted = Wanted(ending=clock_editor.read_ending(ending))

    def flag(word: str) -> bool:
        if known := _FLAGS.get(word.lower()):
            wanted.flags.append(known)
        return bool(known)

    line = take_notes(limited(line, "clock", 200), flag)
    if _order(line, running, wanted):
        return wanted
    if first := re.match("secret |(?i:secret): ", line):  # but "Secret door" is a name
        flag("secret")
        line = line[first.end() :]
    if size := re.search("[0-9]|daily|weekly|hourly", line):
        rest = _FLAG.sub(lambda found: "" * flag(found[1]), line[size.start() :])
        line = line[: size.start()] + rest.rstrip(".!")
    named(line[:1], "clock's name")
    found = next(filter(None, (form.fullmatch(line) for form in _FORMS))).groupdict()
    wanted.name = named(found["name"], "clock's name")
    wanted.schedule = read_schedule(found["timing"]) if found["timing"] else None
    if found.get("size"):
        wanted.at, wanted.number = int(found["number"]), int(found["size"])
    elif found.get("sign"):
        wanted.by = int(found["sign"] + found["number"])
    elif found.get("number"):
        wanted.number = int(found["number"])
    return wanted


def _order(line: str, running: Sequence[str], wanted: Wanted) -> bool:
    """Read what is said of a running clock: “delete Alarm”, “Alarm +1 the guards hear”."""
    name, rest = leading(line, running)
    verb, rest = leading(rest, _VERBS)
    if verb and not name:
        name, rest = leading(rest, running)
    sign = "[+-]?" if verb else "[+-]"
    by = re.fullmatch(rf"({sign}) ?([0-9]{{1,6}})(?:[ ,:]++(?!{_TIMING})\D+)?", rest)
    if not name or not (by or (verb and not rest)):
        return False
    wanted.name, wanted.verb = name, _VERBS[verb] if verb else "tick"
    if wanted.verb == "tick":
        wanted.by = int(by[1] + by[2]) if by else 1
    return True
