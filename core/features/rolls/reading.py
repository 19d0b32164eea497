"""A roll command as it was typed: whom it is for, and the words for its dice system."""

import re
from typing import Any

from msgspec import Struct, structs

from core.engine.addressing import Addressed, addressed
from core.engine.events import Said
from core.engine.table import Table
from core.refusal import Refusal
from core.systems import ROLLS, TRAITS
from core.systems.base import Call
from core.text import excerpt, mark, plain
from core.typed import alike, leading, tidy

OVERTAKEN = "Buttons have changed this roll, so I can't apply that edit. Use More on its card."


class Calling(Struct):
    command: str
    words: str
    seats: list[int]
    unknown: list[str]

    def roll(self, table: Table, seats: list[int]) -> Struct:
        call = Call(seats, self.words, table.uow.private)
        state: Struct = ROLLS[self.command].from_command(table, call)
        if call.private:
            _keep_clocks_secret(table, ROLLS[self.command](table, state).doubted())
        return state


def _keep_clocks_secret(table: Table, notes: list[str]) -> None:
    """The card would ask about these in the group."""
    secrets = [clock.name for clock in table.clocks.visible if clock.secret]
    for note in notes:
        for name in secrets:
            if name.casefold() in note.casefold() or alike(note.split(":")[-1].strip(), [name]):
                raise Refusal(
                    f"Is “{note}” the secret clock {name}? Asking on the card would name it. "
                    f"Edit your message to say (clock: {name}), or other words."
                )


def _trait(table: Table, words: str) -> tuple[str | None, str]:
    return leading(words, [name for group in TRAITS for name in table.traits.of(group).values()])


def _named(table: Table, said: Said) -> Addressed:
    """Names come first. The GM may also say “everyone”, or put an @name after the trait."""
    named = addressed(table, said.text)
    if named.seats or named.unknown or not table.actor.is_gm:
        return named
    words = plain(said.text)
    if everyone := re.match(r"\s*(every(?:one|body)|all)\b[ ,:]*", words, re.I):
        rest = words[everyone.end() :]
        if everyone[1].lower() != "all" or _trait(table, rest)[0]:
            return Addressed(mark("", rest), table.seats.players)
    before, at, _ = words.partition("@")
    trait, more = _trait(table, tidy(re.sub("[0-9]", "", before)))
    if at and trait and not more:
        named = addressed(table, excerpt(said.text, len(before)))
        named.rest = mark("", [before, named.rest])
    return named


def edited(was: Struct, typed: Struct, now: Struct) -> Struct:
    """Carry an edit of the command, from `was` to `typed`, over to the roll as it is `now`."""
    fields = zip(*map(structs.astuple, (was, typed, now)), strict=True)
    return type(now)(*(_merged(*values) for values in fields))


def _merged(was: Any, typed: Any, now: Any) -> Any:
    if typed == was:
        return now
    if now == was:
        return typed
    # What buttons have added to a list, such as an outcome, stays at its end.
    if isinstance(was, list) and len(typed) == len(was) and now[: len(was)] == was:
        return typed + now[len(was) :]
    raise Refusal(OVERTAKEN)


def read_call(table: Table, said: Said) -> Calling:
    named = _named(table, said)
    seats, together = named.seats, ROLLS[said.command].together
    if not table.actor.is_gm:
        named.require_known()
        others = [seat for seat in seats if seat != table.actor.number]
        if others and not together:
            raise Refusal(
                "Only the GM calls on others. Leave the name out to propose your own roll."
            )
        seats = [table.actor.number, *others]
    elif not seats and not named.unknown and said.reply and said.reply.sender:
        seat = table.seats.of(said.reply.sender.id)
        seats = [seat.number] if seat and seat.playing and seat is not table.actor.seat else []
    return Calling(said.command, named.words, seats, named.unknown)
