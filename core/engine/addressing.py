"""Finding the players that a command names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.engine.table import Table
from core.refusal import Refusal
from core.text import Mark, excerpt, parts, plain
from core.typed import leading, tidy

_BETWEEN = re.compile(r"(?:[\s,&:]|and\b)*(?=@)|[ \xa0,:]*", re.I)
_USERNAME = re.compile(r"@(\w+)")
EVERYONE = ("all", "everyone", "everybody")


@dataclass
class Addressed:
    rest: Mark
    seats: list[int] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    @property
    def words(self) -> str:
        return tidy(plain(self.rest))

    def require_known(self) -> None:
        if self.unknown:
            raise Refusal(f"{not_playing(self.unknown)} Then edit your message, or send it again.")


def not_playing(unknown: list[str]) -> str:
    return f"{', '.join(unknown[:5])}: not a player here. Check the name, or have them send /join."


def addressed(table: Table, text: Mark, bare_names: bool = True) -> Addressed:
    """Take @usernames and mentions off the front and, unless it is prose, plain names too."""
    by_name, by_username = _directory(table)
    found, words, at = Addressed(text), plain(text), 0
    mentions = dict(_mentions(text))
    while len(found.seats) + len(found.unknown) < 100:
        start = _skip(words, at)
        if bare_names and at and (joiner := re.compile(r"(and|&) ", re.I).match(words, start)):
            start = joiner.end()
        signed = words.startswith("@", start)
        name, _ = leading(tidy(words[start + signed :][:200]), by_name)
        username = _USERNAME.match(words, start)
        if mention := mentions.get(start):
            seat, at = table.seats.of(int(mention.value)), start + len(plain(mention))
            number = seat.number if seat and seat.playing else None
        elif username and username[1].lower() in by_username:
            number, at = by_username[username[1].lower()], username.end()
        elif name and (signed or bare_names):
            number, at = by_name[name], start + signed + len(name)
        elif username and username[1].lower() in EVERYONE:
            found.seats, at = table.seats.players, username.end()
            continue
        elif username:
            number, at = None, username.end()
        else:
            break
        if number is None:
            found.unknown.append(words[start:at])
        elif number not in found.seats:
            found.seats.append(number)
    found.rest = excerpt(text, _skip(words, at)) if at else text
    return found


def _skip(words: str, at: int) -> int:
    gap = _BETWEEN.match(words, at)
    return gap.end() if gap else at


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
