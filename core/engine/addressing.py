"""Finding the players that a command names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.engine.table import Table
from core.i18n import _
from core.keyword_patterns import pattern
from core.refusal import Refusal
from core.text import Mark, excerpt, parts, plain, sentences
from core.typed import leading, tidy

# A colon ends the names. One that starts a word, as in a smiley, belongs to the text.
_BETWEEN = r"(?:[\s,&]|<<and>>\b)*(?=@)|(?::|[ \xa0,]*(?::(?!\S))?)[ \xa0]*"
_AND = "(?:<<and|&>> )?"
_USERNAME = re.compile(r"@(\w+)")
_POSSESSIVE = re.compile(r"['’]\w")
_EVERYONE = "<<all|everyone|everybody>>"


@dataclass
class Addressed:
    """A text, split into the players named at its start and the rest."""

    rest: Mark
    seats: list[int] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    @property
    def words(self) -> str:
        return tidy(plain(self.rest))

    def require_known(self) -> None:
        if self.unknown:
            retry = _("Then edit your message, or send it again.")
            raise Refusal(sentences(not_playing(self.unknown), retry))


def not_playing(unknown: list[str]) -> str:
    names = ", ".join(unknown[:5])
    return _("{names}: not a player here. Check the name, or have them send /join.", names=names)


def addressed(table: Table, text: Mark, bare_names: bool = True, most: int = 100) -> Addressed:
    """Take @names and mentions off the front and, with `bare_names`, names that have no @."""
    by_name, by_username = _directory(table)
    found, words, at = Addressed(text), plain(text), 0
    mentions = dict(_mentions(text))
    while len(found.seats) + len(found.unknown) < most:
        start = _skip(_BETWEEN, words, at)
        if ":" in words[at:start]:
            break
        start = _skip(_AND, words, start) if bare_names and at else start
        signed = words.startswith("@", start)
        name = leading(tidy(words[start + signed :][:200]), by_name)[0]
        username = _USERNAME.match(words, start)
        if mention := mentions.get(start):
            seat, end = table.seats.of(int(mention.value)), start + len(plain(mention))
            seats = [seat.number] if seat and seat.playing else None
        elif username and username[1].lower() in by_username:
            seats, end = [by_username[username[1].lower()]], username.end()
        elif name and (signed or bare_names):
            seats, end = [by_name[name]], _end_of(name, words, start + signed)
        elif username:
            everyone = pattern(_EVERYONE, "people").fullmatch(username[1])
            seats, end = table.seats.players if everyone else None, username.end()
        else:
            break
        if _POSSESSIVE.match(words, end):
            break
        if seats is None:
            found.unknown.append(words[start:end])
        found.seats, at = list(dict.fromkeys([*found.seats, *(seats or ())])), end
    found.rest = excerpt(text, _skip(_BETWEEN, words, at)) if at else text
    return found


def _skip(template: str, words: str, at: int) -> int:
    gap = pattern(template, "people").match(words, at)
    return gap.end() if gap else at


def _end_of(name: str, words: str, start: int) -> int:
    """As typed, a name may be longer than its tidy form, such as by a doubled space."""
    ends = range(start + len(name), len(words))
    return next((end for end in ends if len(tidy(words[start:end])) >= len(name)), len(words))


def _directory(table: Table) -> tuple[dict[str, int], dict[str, int]]:
    """A character's name always counts; a person's, or a first word, where only one has it."""
    aliases: dict[str, set[int]] = {}
    by_username: dict[str, int] = {}
    for seat in table.seats.players:
        people = table.seats.people(seat)
        by_username |= {person.username: seat for person in people if person.username}
        for alias in (*table.seats.name(seat).split()[:1], *(person.name for person in people)):
            aliases.setdefault(tidy(alias).lower(), set()).add(seat)
    sure = {alias: min(seats) for alias, seats in aliases.items() if len(seats) == 1}
    by_name = {alias: seat for alias, seat in sure.items() if len(alias) > 1 and alias != "the"}
    return by_name | {
        tidy(table.seats.name(seat)).lower(): seat for seat in table.seats.players
    }, by_username


def _mentions(text: Mark, at: int = 0) -> Iterator[tuple[int, Mark]]:
    for part in parts(text.parts):
        if isinstance(part, Mark):
            yield from [(at, part)] if part.style == "mention" else _mentions(part, at)
        at += len(plain(part))
