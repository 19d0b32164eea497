"""Taking back what journal entries changed, and saying so."""

from core.engine.changes import undo
from core.engine.table import Table
from core.store.models import Entry
from core.text import Text, joined, plain


def reverse(table: Table, entries: list[Entry], announcement: Text) -> None:
    undo(table, entries)
    changes = table.journal.record("undo", announcement).changes
    public = [f"→ {change.said}" for change in changes if not change.secret]
    if public or plain(announcement):
        text = joined("\n", [announcement, *public])
        table.uow.mail.enqueue(table.game.chat, table.topic, text, game=table.game.id)
