"""The typed form of /clock."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from core.features.clocks.editor import read_ending, refuse_covered
from core.i18n import _
from core.keyword_patterns import pattern
from core.keywords import vocabulary
from core.refusal import Refusal
from core.text import Text, excerpt, mark, plain
from core.timing.schedules import Schedule, read_schedule
from core.typed import leading, limited, named, same, spoilers, take_notes, tidy

type Flag = Literal["secret", "public", "down", "repeats"]
type Verb = Literal["", "tick", "pause", "resume", "remove"]

_FLAGS: dict[str, Flag] = {
    **dict.fromkeys(("secret", "hidden", "private"), "secret"),
    **dict.fromkeys(("down", "countdown", "counting down", "counts down"), "down"),
    **dict.fromkeys(("repeat", "repeats", "repeating"), "repeats"),
    "public": "public",
}
_VERBS: dict[str, Verb] = {"tick": "tick", "advance": "tick", "pause": "pause", "resume": "resume"}
_VERBS |= {"delete": "remove", "remove": "remove"}
_NUMBER = (
    r"(?P<sign>[+-]?) ?(?P<number>[0-9]{1,6})(?: ?/ ?(?P<size>[0-9]{1,6}))?"
    r"(?:[ -]<<segments|segment>>)?"
)
_EVERY = r"<<every|each|daily|hourly|weekly>>\b"
_TIMING = rf"{_EVERY}.*"
_AFTER_SIZE = r"<<at>> (?:[0-9].*|<<noon|midnight>>)|[0-9]+[^\W\d]+"  # or it is part of a name
_ANY_FLAG = rf",? (<<{'|'.join(_FLAGS)}>>)\b"
_FLAG = rf"{_ANY_FLAG}(?=(?:{_ANY_FLAG})*,?(?: (?:{_TIMING}|{_AFTER_SIZE}))?$)"
_FORMS = (
    rf"(?P<name>.+?)(?:,? |(?=\+)){_NUMBER},?(?: (?P<timing>{_TIMING}|{_AFTER_SIZE}))?",
    rf"{_NUMBER} (?P<name>.+?)(?: (?P<timing>{_TIMING}))?",
    rf"(?P<name>.+?)(?: (?P<timing>{_TIMING}))?",
)
_TICK = rf"([+-]?) ?([0-9]{{1,6}})(?:[ ,:]++(?!{_TIMING})(\D+))?"
# A size, a tick, a die or a schedule, which may not have been meant as part of a name.
_NOT_A_NAME = rf"(?:^| )(?:[+-][0-9]+|[0-9]*d[0-9]+|[0-9]+/[0-9]+|[12]?[0-9])(?:[ ,]|$)| {_EVERY}"


def _pattern(template: str) -> re.Pattern[str]:
    return pattern(template, "clocks", "time")


def _verbs() -> dict[str, Verb]:
    spelled = vocabulary("clocks").english.items()
    return {word: _VERBS[keyword] for word, keyword in spelled if keyword in _VERBS} | _VERBS


class Wanted(Struct, omit_defaults=True):
    """What a /clock command asks for."""

    name: str = ""
    by: int | None = None  # a signed number
    number: int | None = None  # an unsigned one
    at: int | None = None  # the 3 of 3/8
    schedule: Schedule | None = None
    flags: list[Flag] = []
    ending: str = ""
    remark: str = ""  # whatever follows a tick
    spoilers: list[str] = []
    verb: Verb = ""
    odd_name: bool = False  # it is asked about before a clock is started


def read(text: Text, running: Sequence[str] = ()) -> Wanted:
    line, _newline, below = tidy(plain(text)).partition("\n")
    wanted = Wanted(spoilers=spoilers(mark("", text)))

    def flag(word: str) -> bool:
        if known := _FLAGS.get(vocabulary("clocks").keyword(word).lower()):
            wanted.flags.append(known)
        return bool(known)

    line = take_notes(limited(line, _("Clock"), 200), flag)
    name, rest = leading(line, running)
    flags = _pattern(_FLAG)
    if name and not flags.sub("", f" {rest}").strip():
        wanted.name = name
        flags.sub(lambda found: "" * flag(found[1]), f" {rest}")
    elif not _order(line, running, wanted):
        if first := _pattern("(?-i:<<secret>>) |<<secret>>: ").match(
            line
        ):  # but "Secret door" is a name
            flag("secret")
            line = line[first.end() :]
        if size := _pattern("[0-9]|<<daily|weekly|hourly>>").search(line):
            rest = flags.sub(lambda found: "" * flag(found[1]), line[size.start() :].rstrip(".!"))
            line = line[: size.start()] + rest
        _form(line, wanted)
        spaced = f" {line.lower()} "  # it may be an order about a running clock, gone wrong
        if any(f" {word} " in spaced for word in _verbs()):
            wanted.odd_name |= any(f" {each.lower()} " in spaced for each in running)
    if not same(wanted.name, running):
        start = plain(text).rstrip().removesuffix(plain(text).strip().partition("\n")[2])
        refuse_covered(wanted.name, excerpt(text, 0, len(start)))
    if {"secret", "public"} <= set(wanted.flags):
        raise Refusal(_("A clock is either secret or public. Say only one."))
    if wanted.by is None:
        wanted.ending = read_ending(below)
    else:
        wanted.remark = read_ending(f"{wanted.remark}\n{below}".strip(), _("Remark"))
    return wanted


def _form(line: str, wanted: Wanted) -> None:
    """Read a name with its size or its tick, and its schedule."""
    named(line[:1])
    found = next(filter(None, (_pattern(form).fullmatch(line) for form in _FORMS))).groupdict()
    wanted.name = named(found["name"])
    wanted.odd_name = wanted.name == found["name"] and bool(
        _pattern(_NOT_A_NAME).search(wanted.name)
    )
    wanted.schedule = read_schedule(found["timing"]) if found["timing"] else None
    if found.get("size"):
        wanted.at, wanted.number = int(found["number"]), int(found["size"])
        if found["sign"] or wanted.at > wanted.number:
            raise Refusal(_("Give a count within the size, as in 3/8, or a tick, as in +2."))
    elif found.get("sign"):
        wanted.by = int(found["sign"] + found["number"])
    elif found.get("number"):
        wanted.number = int(found["number"])


def _order(line: str, running: Sequence[str], wanted: Wanted) -> bool:
    """Read what is said of a running clock: “delete Alarm”, “Alarm +1 the guards hear”."""
    name, rest = leading(line, running)
    verbs = _verbs()
    word, rest = leading(rest, verbs)
    if word and not name:
        name, rest = leading(rest, running)
    verb, tick = verbs[word] if word else "tick", _pattern(_TICK).fullmatch(rest)
    if name and verb == "tick" and tick and (word or tick[1]):
        wanted.by, wanted.remark = int(tick[1] + tick[2]), tick[3] or ""
    elif name and word and not rest:
        wanted.by = 1 if verb == "tick" else None
    elif name and word and leading(line, verbs)[0]:
        raise Refusal(
            _("I can't tell what “{words}” is for. Send it as a /clock of its own.", words=rest)
        )
    else:
        return False
    wanted.name, wanted.verb = name, verb
    return True
