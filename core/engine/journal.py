"""The record of a game, and who may read each part of it."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from peewee import SQL

from core.effects import Change
from core.sheets import GM
from core.store.models import Entry
from core.store.session import GIVEN, prepared
from core.text import Text, joined, mark, plain
lazy from core.engine.table import Table

END = 2**63 - 1  # above every entry's id
_NOT_BLANK = """(
    changes != '[]' OR media != 'null' OR json_extract(text, '$.parts') NOT IN ('[]', '[""]')
)"""
_FOR_READER = "EXISTS (SELECT 1 FROM json_each(audience) WHERE value IN (?, ?))"


def _newest(index: str, condition: str) -> Callable[..., list[tuple[Any, ...]]]:
    """Takes a game, the ids to look between, the condition's values and a limit."""
    where = SQL(f"game = ? AND id > ? AND id < ? AND NOT undone AND {condition} AND {_NOT_BLANK}")
    entries = Entry.select().from_(SQL(f"entry AS t1 INDEXED BY {index}"))
    return prepared(entries.where(where).order_by(Entry.id.desc()).limit(GIVEN))


_latest = prepared(Entry.select().where(Entry.game == GIVEN).order_by(Entry.id.desc()).limit(GIVEN))
_of_prompt = prepared(Entry.select().where(SQL("game = ? AND prompt = ? AND prompt != 0")))
# Left to choose, SQLite may take an index that reads its way past a secret clock's ticks.
_for_audience = _newest("entry_game_audience", "audience = ?")
_addressed = _newest("entry_addressed", f"audience NOT IN ('[]', '[0]') AND {_FOR_READER}")
_of_kind = _newest("entry_game_kind", f"kind = ? AND (audience = '[]' OR id > ? AND {_FOR_READER})")
_changing = _newest("entry_game", "instr(changes, ?)")


class Journal:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.changes: list[Change] = []  # made by this move, and not yet in an entry

    def record(self, kind: str, text: Text = (), **details: object) -> Entry:
        """Write an entry, with the changes made since the last one."""
        table, changes, self.changes = self.table, self.changes, []
        me = table.actor.seat
        details.setdefault("seat", me and me.number)
        if kind == "post" and me and not me.gm:
            details.setdefault("speaker", me.name)
        if changes and all(c.secret for c in changes) and not (plain(text) or details.get("media")):
            details.setdefault("audience", [GM])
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
        """Newest first, whoever may read them."""
        return self.table.uow.session.hold(Entry, _latest(self.table.game.id, count))

    def of(self, prompt: int) -> list[Entry]:
        return self.table.uow.session.hold(Entry, sorted(_of_prompt(self.table.game.id, prompt)))

    def after(self, entry: Entry, stored: str) -> list[Entry]:
        """The later entries that still stand and whose changes' JSON holds this, oldest first."""
        found = _changing(self.table.game.id, entry.id, END, stored, -1)
        return [each for each in self.table.uow.session.hold(Entry, found[::-1]) if not each.undone]

    @property
    def shows_secrets(self) -> bool:
        """Whether this is a GM's private chat."""
        return self.table.uow.private and self.table.actor.is_gm

    def reader(self) -> tuple[set[int], int]:
        """The seats whose private entries may be shown here, and the id that they start after."""
        actor = self.table.actor
        seat = actor.seat if self.table.uow.private else None
        return (actor.acting_seats, 0 if seat.gm else seat.held_since) if seat else (set(), END)

    def recent(self, count: int, before: int = END, kinds: Collection[str] = ()) -> list[Entry]:
        """The newest entries that the actor may read in this chat, bar those undone."""
        game, before, (seats, since) = self.table.game.id, min(before, END), self.reader()
        reader = min(seats, default=None), max(seats, default=None)
        if kinds:
            found = [
                row
                for kind in kinds
                for row in _of_kind(game, 0, before, kind, since, *reader, count)
            ]
        else:
            found = _for_audience(game, 0, before, "[]", count)
            found += _addressed(game, since, before, *reader, count)
            found += _for_audience(game, since, before, f"[{GM}]", count) if GM in seats else []
        return self.table.uow.session.hold(Entry, sorted(found, reverse=True)[:count])

    def read(self, entry: Entry) -> Text:
        """What the actor may read of an entry in this chat; empty if nothing."""
        seats, since = self.reader()
        return "" if entry.audience and entry.id <= since else readable(entry, seats)


def say_changes(changes: Iterable[Change], secrets: bool = False) -> list[str]:
    return [f"→ {change.said}" for change in changes if secrets or not change.secret]


def readable(entry: Entry, acting_seats: Collection[int] = ()) -> Text:
    """What the holder of these seats may read of an entry. With none, what the group may."""
    if entry.audience and not set(entry.audience).intersection(acting_seats):
        return ""
    lines = [
        entry.text if plain(entry.text) else "",
        entry.media.label if entry.media else "",
        *say_changes(entry.changes, GM in acting_seats),
    ]
    return joined("\n", lines) if any(lines) else ""
