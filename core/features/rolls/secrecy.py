"""What a roll's card must not show: a secret clock's name, or words typed as a spoiler."""

import re
from typing import Any

import msgspec

from core.cards import Card
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.scenes.prose import unspoiled
from core.i18n import _
from core.refusal import Refusal
from core.systems.base import Roll
from core.text import Mark, Text, inside, mark
from core.typed import alike, covered, spoilers

MOST_SPOILERS = 100  # which is all the formatting that one message holds
_BRACKETED = re.compile(r'\(([^()"]+)\)')


def loose_notes(table: Table, roll: Roll[Any]) -> set[str]:
    """The notes that a card would quote, as they are unclear or weren't understood."""
    if not (table.uow.private and table.actor.is_gm):
        return set()
    unclear = roll.unclear()
    return {
        *(each.words for each in unclear),
        *(reading.words for each in unclear for reading in each.readings),
        *_BRACKETED.findall(msgspec.json.encode(roll.state).decode()),
    }


def keep_clocks_secret(table: Table, notes: set[str]) -> None:
    for note in sorted(notes):
        for name in (clock.name for clock in table.clocks.visible if clock.secret):
            named = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", note, re.I)
            if named or alike(note.split(":")[-1].strip(), [name]):
                raise Refusal(
                    _(
                        "Is “{note}” the secret clock {name}? The card would name it. "
                        "Send it again with (clock: {name}), or in other words.",
                        note=note,
                        name=name,
                    )
                )


def hidden_in_answer(uow: UnitOfWork) -> list[str]:
    return spoilers(uow.said.text) if uow.said else []


def with_spoilers(text: Text, hidden: list[str]) -> Text:
    if not hidden:
        return text
    if isinstance(text, str):
        return covered(text, hidden[-MOST_SPOILERS:]) if re.search(r"\w", text) else text
    parts = [with_spoilers(part, hidden) for part in inside(text)]
    return mark(text.style, parts, text.value) if isinstance(text, Mark) else parts


def masked(words: str, hidden: list[str]) -> str:
    """For labels and lists, which can't hold a spoiler."""
    return unspoiled(with_spoilers(words, hidden)) if hidden else words


def cover(card: Card, hidden: list[str]) -> Card:
    card.lines = [with_spoilers(line, hidden) for line in card.lines]
    for choice in (choice for row in card.rows for choice in row):
        choice.label = masked(choice.label, hidden)
    return card
