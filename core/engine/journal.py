"""The record of a game, and who may read each part of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from core.effects import Change
from core.sheets import GM
from core.store.models import Entry
from core.store.session import GIVEN, prepared
from core.text import Text, joined, mark

if TYPE_CHECKING:
    from core.engine.table import Table

_latest = prepared(Entry.select().where(Entry.game == GIVEN).order_by(Entry.id.desc()).limit(GIVEN))


class Journal:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.changes: list[Change] = []  # made by this move, and not yet in an entry

    def record(self, kind: str, text: Text = (), **details: object) -> Entry:
        """Write an entry, with the changes made since the last one."""
        table, changes, self.changes = self.table, self.changes, []
        me = table.actor.seat
        details.setdefault("seat", me and me.number)
        return table.uow.session.add(
            Entry,
            game=table.game.id,
            at=table.uow.now,
            kind=kind,
            text=mark("", text),
            changes=changes,
            **details,
        )

    def latest(self, count: int) -> list[Entry]:
        """Newest first."""
        return self.table.uow.session.hold(Entry, _latest(self.table.game.id, count))

    def of(self, prompt: int) -> list[Entry]:
        return self.table.uow.session.find(Entry, game=self.table.game.id, prompt=prompt)


def say_changes(changes: Iterable[Change], secrets: bool = False) -> list[str]:
    return [f"→ {change.said}" for change in changes if secrets or not change.secret]


def readable(entry: Entry, acting_seats: Collection[int] = ()) -> Text:
    """What someone wearing these hats may read of an entry. With none, what the group may."""
    if entry.audience and not set(entry.audience).intersection(acting_seats):
        return ""
    text = joined(
        "\n",
        [entry.text if entry.text.parts else "", *say_changes(entry.changes, GM in acting_seats)],
    )
    return text if text.parts else ""
