"""Making and changing notes, and who may."""

from typing import Any

from peewee import fn

from core.engine.table import Table
from core.i18n import _
from core.refusal import Refusal
from core.store import notebook
from core.store.notebook import MOST_NOTES, NOTE_LIMIT, NoteKind, NoteRow, Version
from core.store.session import GIVEN, prepared
from core.text import Mark, plain

_count = prepared(NoteRow.select(fn.COUNT(NoteRow.id)).where(NoteRow.game == GIVEN))


def reader(table: Table) -> int:
    """The user whose private notes may be shown in this chat: nobody, in a group."""
    return table.uow.user if table.uow.private and table.actor.seat else 0


def titles(table: Table, removed: bool = False) -> list[tuple[int, NoteKind, str]]:
    return notebook.titles(table.game.id, reader(table), removed)


def numbered_note(table: Table, number: int) -> NoteRow | None:
    """One that may be shown in this chat."""
    note = table.uow.session.one(NoteRow, game=table.game.id, number=min(number, 2**62))
    return note if note and note.is_for(reader(table)) else None


def may_edit(table: Table, note: NoteRow) -> bool:
    if table.game.status == "ended" or not table.actor.seat:
        return False
    if note.readers:
        return note.readers[0] == table.uow.user
    return table.actor.is_gm or table.seats[note.seat].user == table.uow.user


def require_length(text: Mark) -> None:
    count = len(plain(text).encode("utf-16-le")) // 2
    if count > NOTE_LIMIT:
        raise Refusal(
            _(
                "That has {count} characters and the limit is {limit}. Send it in parts.",
                count=count,
                limit=NOTE_LIMIT,
            )
        )


def add(table: Table, private: bool, **fields: Any) -> NoteRow:
    """A removed note is kept until its place is needed."""
    session, game = table.uow.session, table.game.id
    if _count(game)[0][0] >= MOST_NOTES:
        spare = NoteRow.select(NoteRow.id).where(NoteRow.game == game, NoteRow.removed).limit(1)
        if not NoteRow.delete().where(NoteRow.id.in_(spare)).execute():
            raise Refusal(
                _("A game takes up to {most} notes. Remove some in /notes.", most=MOST_NOTES)
            )
    note = session.add(
        NoteRow,
        game=game,
        number=table.next_number(),
        seat=table.actor.number,
        readers=[table.uow.user] * private,
        **fields,
    )
    require_length(note.text)
    return note


def change(note: NoteRow, **fields: object) -> None:
    """An edit, which `undo` takes back."""
    if any(getattr(note, name) != value for name, value in fields.items()):
        note.before = Version(note.kind, note.title, note.text, note.media, note.stats)
        for name, value in fields.items():
            setattr(note, name, value)
        require_length(note.text)


def undo(note: NoteRow) -> None:
    if note.removed:
        note.removed = False
    elif was := note.before:
        note.kind, note.title, note.text = was.kind, was.title, was.text
        note.media, note.stats, note.before = was.media, was.stats, None
