"""Keeping what a GM types in private from naming a secret clock on a card in the group."""

import re
from typing import Any

import msgspec

from core.engine.table import Table
from core.i18n import _
from core.refusal import Refusal
from core.systems.base import Roll
from core.typed import alike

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
