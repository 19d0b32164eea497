"""Landing what was typed on one sheet or on several, and saying what it did."""

from msgspec import Struct

from core.cards import Card, Page
from core.effects import Tick
from core.engine.changes import sheet_title
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.seats import seating
from core.features.sheets import details, owners
from core.features.sheets.reading import (
    Describe,
    Edit,
    Question,
    Rename,
    SheetReader,
    Write,
    is_renaming,
)
from core.i18n import _
from core.refusal import Refusal

MOST_EDITS = 300  # sheets times changes, in one command


def apply(table: Table, seats: list[int], pieces: list[str]) -> tuple[list[str], list[str]]:
    """Gives the pieces that need an answer, and lines for what the others did."""
    for seat in seats:
        owners.require_editor(table, seat)
    if len(seats) * len(pieces) > MOST_EDITS:
        raise Refusal(
            _("That is over {most} changes at once. Send them in parts.", most=MOST_EDITS)
        )
    readers = [SheetReader(table, seat) for seat in seats]
    unclear, saved = [], []
    # A new name goes first, or its entry in the journal would take in the changes before it.
    for piece in sorted(pieces, key=lambda each: not is_renaming(each)):
        edits = read(readers, piece)
        if isinstance(edits, Question):
            unclear.append(piece)
        else:
            saved += [_land(table, seats, edit) for edit in edits]
    return unclear, [*_changes(table), *dict.fromkeys(filter(None, saved))]


class News(Struct):
    text: str


class Applied(Menu[News]):
    """Tells the group of a change to several sheets, and answers an edit of its command."""

    kind = "applied"
    State = News

    @classmethod
    def announce(cls, table: Table, text: str) -> None:
        table.note_activity()
        cls.create(table, News(text)).copies.enqueue(table.game.chat, table.topic)

    def card(self, page: Page) -> Card:
        return Card([self.state.text])

    def edited(self, said: Said) -> None:
        refuse_edit(said)


def refuse_edit(said: Said) -> None:
    if said.command:
        raise Refusal(_("An edit doesn't change a sheet again. Send a new command."))


def read(readers: list[SheetReader], piece: str) -> list[Edit] | Question:
    """What is to be removed need be on only one of the sheets."""
    meanings = [reader.read(piece) for reader in readers]
    edits = list(dict.fromkeys(each for each in meanings if not isinstance(each, Question)))
    questions = (each for each in meanings if isinstance(each, Question))
    return next((each for each in questions if not (edits and each.missing)), edits)


def _land(table: Table, seats: list[int], edit: Edit) -> str:
    """Gives a sentence for what the journal's changes don't tell."""
    seat, *others = seats
    match edit:
        case Rename() | Describe() if others:
            raise Refusal(_("That names several players. Send /sheet for one at a time."))
        case Rename(name):
            seating.rename(table, table.seats[seat], name)
            return _("The character is called {name}.", name=table.seats.name(seat))
        case Describe(text):
            details.editable(table, seat).description = text
            return _("Description saved.")
        case Write(owner, note, text):
            details.write(table, owner, note, text)
            return _("Text saved.") * bool(text)
        case effect:
            table.apply(effect)
            return ""


def _changes(table: Table) -> list[str]:
    """A line for each sheet, which is named once."""
    lines: dict[str, list[str]] = {}
    for change in table.journal.changes:
        if not isinstance(change.effect, Tick) and (
            table.journal.shows_secrets or not change.secret
        ):
            title = f"{sheet_title(table, change.effect.seat)}: "
            lines.setdefault(title, []).append(change.said.removeprefix(title))
    return [title + " · ".join(said) for title, said in lines.items()]
