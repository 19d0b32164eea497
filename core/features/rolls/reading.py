"""A roll command as it was typed: whom it is for, and the words for its dice system."""

import re

from msgspec import Struct

from core.engine.addressing import Addressed, addressed
from core.engine.events import Said
from core.engine.table import Table
from core.i18n import _
from core.refusal import Refusal
from core.systems import ROLLS, TRAITS
from core.systems.base import RollCommand
from core.systems.words import regex
from core.text import excerpt, mark, plain
from core.typed import leading, spoilers, tidy

_VERSUS = r"(?<!\S)(?:<<vs>>\.?|versus|against)\s+"


class TypedRoll(Struct, omit_defaults=True):
    command: str
    words: str
    seats: list[int]
    unknown: list[str] = []  # names that are no player's
    challenger: str = ""
    spoilers: list[str] = []

    def state_for(self, table: Table, seats: list[int]) -> Struct:
        command = RollCommand(seats, self.words, table.uow.private, self.challenger)
        state: Struct = ROLLS[self.command].from_command(table, command)
        return state


def read_command(table: Table, said: Said) -> TypedRoll:
    named, actor = _named(table, said), table.actor
    seats, together = named.seats, ROLLS[said.command].together
    if not actor.is_gm:
        named.require_known()
        others = [seat for seat in seats if seat != actor.number]
        if others and not together:
            raise Refusal(
                _("Only the GM calls on others. Leave the name out to propose your own roll.")
            )
        seats = [actor.number, *others]
    elif not seats and not named.unknown:
        seat = table.seats.of(said.reply.sender.id) if said.reply and said.reply.sender else None
        if seat and seat.playing and seat is not actor.seat:
            seats = [seat.number]
        elif together and (challenge := _challenge(table, said)):
            return challenge
    words = _with_opponent_named(table, named) if together else named.words
    return TypedRoll(said.command, words, seats, named.unknown, "", spoilers(said.text))


def _trait(table: Table, words: str) -> tuple[str | None, str]:
    return leading(words, [name for group in TRAITS for name in table.traits.typed(group)])


def _named(table: Table, said: Said) -> Addressed:
    """Names come first. The GM may also say “everyone”, or put an @name after the trait."""
    named = addressed(table, said.text)
    if named.seats or named.unknown or not table.actor.is_gm:
        return named
    words = plain(said.text)
    if everyone := regex(r"\s*(<<everyone>>|everybody|all)\b[ ,:]*").match(words):
        rest = words[everyone.end() :]  # other words for it may begin a description
        if everyone[1].lower() in ("everyone", "everybody") or _trait(table, rest)[0]:
            return Addressed(mark("", rest), table.seats.players)
    before, at, _after = words.partition("@")
    trait, more = _trait(table, tidy(re.sub("[0-9]", "", before)))
    if at and trait and not more:
        named = addressed(table, excerpt(said.text, len(before)))
        named.rest = mark("", [before, named.rest])
    return named


def _with_opponent_named(table: Table, named: Addressed) -> str:
    """A dice system knows players only by their characters' names."""
    words = plain(named.rest)
    for versus in regex(r"(?<!\S)(?:<<vs>>\.?|versus)\s+").finditer(words):
        other = addressed(table, excerpt(named.rest, versus.end()), most=1)
        other.require_known()
        if len(other.seats) == 1:
            name = table.seats.name(other.seats[0])
            return tidy(f"{words[: versus.end()]}@{name} {other.words}")
    return named.words


def _challenge(table: Table, said: Said) -> TypedRoll | None:
    """As in “Twin d8 vs @lucas”: the GM's character comes first, and the player after vs."""
    words = plain(said.text)
    versus = regex(_VERSUS).search(words)
    challenger = tidy(words[: versus.start()]) if versus else ""
    if not (versus and challenger) or _trait(table, challenger)[0]:
        return None
    named = addressed(table, excerpt(said.text, versus.end()))
    if not (named.seats or named.unknown):
        return None
    return TypedRoll(
        said.command, named.words, named.seats, named.unknown, challenger, spoilers(said.text)
    )
