"""Taking back what journal entries changed, and nothing else."""

from core.effects import Change, Count, Effect, NoteChange, Rate, Tick
from core.engine.changes import obstacle, take_back
from core.engine.table import Table
from core.refusal import Refusal
from core.store.models import Entry
from core.text import Text, joined, plain, short


def reverse(table: Table, entries: list[Entry], announcement: Text) -> None:
    """Later moves stay. If one depends on these, nothing is changed."""
    for entry in reversed(entries):
        for change in reversed(entry.changes):
            if why := obstacle(table, change.effect):
                later = _later(table, entry, change)
                raise Refusal(f"That can't be undone: {why}{later}. Mend it with /sheet or /clock.")
            take_back(table, change.effect)
        entry.undone = True
    changes = table.journal.record("undo", announcement).changes
    public = [f"→ {change.said}" for change in changes if not change.secret]
    if public or plain(announcement):
        text = joined("\n", [announcement, *public])
        table.uow.mail.enqueue(table.game.chat, table.topic, text, game=table.game.id)


def _target(effect: Effect) -> object:
    match effect:
        case Tick(clock):
            return clock
        case Count(seat, what) | Rate(seat, what) | NoteChange(seat, what):
            return seat, what


def _later(table: Table, entry: Entry, change: Change) -> str:
    """The move that is in the way, if it can be named here."""
    for later in table.journal.latest(200):
        for other in later.changes if later.id > entry.id and not later.undone else []:
            if _target(other.effect) == _target(change.effect) and not other.secret:
                return f" (“{short(other.said, 50)}”)"
    return ""
