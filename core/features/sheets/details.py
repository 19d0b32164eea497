"""A sheet's portrait, its description, and the rule text of its notes."""

from core.effects import NoteChange
from core.engine.events import Said
from core.engine.table import Table
from core.i18n import _
from core.media import Media
from core.refusal import Refusal
from core.sheets import MOST_TEXTS, TEXT_LIMIT, Note, Profile
from core.store import profiles
from core.text import short
from core.typed import NAME_LIMIT, limited, named

SHORT_NAME = 32  # of a note that came as one long text


def editable(table: Table, seat: int) -> Profile:
    table.cards_stale = True
    return profiles.edit(table.uow.session, table.game.id, seat)


def picture_in(said: Said | None) -> Media:
    """The one that a message carries, or else replies to."""
    media = said and (said.media or (said.reply and said.reply.media))
    if not (said and media and media.kind == "photo" and not said.in_album):
        raise Refusal(_("A portrait is one picture. Send it as a photo, not as a file."))
    return media


def paragraph(words: str) -> str:
    return limited(words, _("Text"), TEXT_LIMIT)


def unquoted(words: str) -> str:
    return words[1:-1] if len(words) > 2 and words[0] == words[-1] == '"' else words


def name_and_text(words: str) -> tuple[str, str]:
    """“Cleave: hit twice” has both. Words too long for a name are a text, named by its start."""
    whole = unquoted(words)
    long = len(whole) > NAME_LIMIT
    for separator in ("\n", ": ", " - ") if long else ("\n", ": ") * (whole == words):
        name, _separator, text = whole.partition(separator)
        if text and len(name) <= NAME_LIMIT and name.count("(") == name.count(")"):
            return named(name.removesuffix(":")), paragraph(unquoted(text))
    return (short(paragraph(whole), SHORT_NAME), paragraph(whole)) if long else (named(words), "")


def write(table: Table, seat: int, note: Note, text: str) -> None:
    """Add a note. One that is there already, and comes with a text, only gets the text."""
    notes = table.seats.sheet(seat).notes
    new_name = all(each.name != note.name for each in notes)
    if not (text and note in notes):
        table.apply(NoteChange(seat, note))
    stale = new_name and note.name in profiles.read(table.uow.session, table.game.id, seat).texts
    if text or stale:
        set_text(table, seat, note.name, text)


def set_text(table: Table, seat: int, name: str, text: str) -> None:
    texts = editable(table, seat).texts
    texts.pop(name, None)
    if text:
        texts[name] = text
    if len(texts) > MOST_TEXTS:
        held = {note.name for note in table.seats.sheet(seat).notes}
        del texts[next(each for each in texts if each not in held)]
