"""Showing a note to the table, or to one player."""

from msgspec import Struct

from core.cards import MAIN, Card, Page
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.notes.keeping import numbered_note
from core.i18n import _
from core.store.models import Message
from core.store.notebook import NoteKind, NoteRow
from core.text import Text, bold, mark, plain

FOLDED = 600  # characters, above which a text is folded to fit a screen

ICONS: dict[NoteKind, str] = {
    "person": "👤",
    "place": "📍",
    "clue": "🔎",
    "handout": "📜",
    "other": "📝",
}


def heading(note: NoteRow) -> Text:
    arrow: Text = [" ", mark("message", "↗", note.link)] if note.link else ""
    return [ICONS[note.kind], " ", bold(note.title), " 🔒" * bool(note.readers), arrow]


def lines(note: NoteRow) -> list[Text]:
    words = plain(note.text)
    folded = len(words) + 30 * words.count("\n") > FOLDED
    return [heading(note), words and mark("expandable_blockquote" * folded, note.text)]


def show_table(table: Table, note: NoteRow) -> str:
    if note.readers:
        note.readers, note.before = [], None  # what it said earlier stays unseen
        name = table.seats.name(table.actor.number)
        table.journal.record("table", _("{name} revealed “{title}”.", name=name, title=note.title))
    shown = ShownNote.create(table, ShownState(note.number))
    for page in _pages(note):
        shown.copies.enqueue(table.game.chat, table.topic, page)
    return _("Posted in the group.")


def show_player(table: Table, note: NoteRow, seat: int) -> str:
    (person,), name = table.seats.people(seat), table.seats.name(seat)
    note.readers = [*note.readers, person.id]
    shown = ShownNote.create(table, ShownState(note.number, seat))
    for page in _pages(note):
        shown.copies.enqueue(person.id, 0, page, owner=person.id)
    if person.reachable:
        return _("Revealed to {name}.", name=name)
    return _("It is held for {names} until they open our private chat.", names=name)


def _pages(note: NoteRow) -> list[Page]:
    return [("media",), MAIN] if note.media else [MAIN]


class ShownState(Struct):
    note: int
    seat: int = 0  # its recipient's, if it isn't for the table


class ShownNote(Menu[ShownState]):
    """A note as those to whom it is shown get it."""

    kind = "shown note"
    State = ShownState

    def card(self, page: Page) -> Card | None:
        note = numbered_note(self.table, self.state.note)
        if note is None or note.removed:
            return None
        if page:
            return Card([], media=note.media) if note.media else None
        whose = _("{name} revealed this to you.", name=self.table.seats.name(note.seat))
        return Card([*lines(note), ["\n", whose] if self.state.seat else ""])

    def undeliverable(self, copy: Message) -> None:
        table = self.table
        if not copy.page:
            text = _(
                "{name}, a whisper is waiting for you.", name=table.seats.mention(self.state.seat)
            )
            link_to_private_chat(self.uow, text, "todo", table.game.chat, table.game.topic)
