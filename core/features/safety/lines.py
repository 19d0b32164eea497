"""Lines and veils. Who added one is never stored."""

from functools import partial
from typing import Literal

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid, opens
from core.engine.buttons import digest
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.safety.anonymity import anonymously
from core.features.scenes.prose import unspoiled
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.text import Text, bold
from core.typed import covered, limited, same, spoilers

MOST_LINES = 50
LONGEST = 100  # characters

type Kind = Literal["line", "veil"]
KINDS: tuple[Kind, ...] = ("line", "veil")


class Subject(Struct, omit_defaults=True):
    """Something to keep out of the game. With no words, the menu shows the table's lists."""

    words: str
    spoilers: list[str] = []


def _read(said: Said) -> Subject:
    if said.media:
        raise Refusal(_("A line or a veil is words only. Send it again with nothing attached."))
    return Subject(limited(said.words, _("Line or veil"), LONGEST), spoilers(said.text))


def _listed(table: Table, kind: Kind) -> list[str]:
    return table.settings.lines if kind == "line" else table.settings.veils


def _shown(table: Table, words: str) -> Text:
    return covered(words, table.settings.line_spoilers.get(words, ()))


def add(table: Table, kind: Kind, subject: Subject) -> None:
    listed, words = _listed(table, kind), subject.words
    if len(listed) >= MOST_LINES:
        raise Refusal(
            _("A table holds {most} lines. The GM can remove one in /lines.", most=MOST_LINES)
            if kind == "line"
            else _("A table holds {most} veils. The GM can remove one in /lines.", most=MOST_LINES)
        )
    anonymously(table, _("Added, with no name. /lines lists the table's lines and veils."))
    if same(words, listed):
        return
    listed.append(words)
    listed.sort(key=str.casefold)  # so that the order says nothing of who came when
    if subject.spoilers:
        table.settings.line_spoilers[words] = subject.spoilers
    news = (
        _("A line has been added: {subject}", subject=_shown(table, words))
        if kind == "line"
        else _("A veil has been added: {subject}", subject=_shown(table, words))
    )
    table.uow.mail.enqueue(table.game.chat, table.topic, news, game=table.game.id)


def lines(table: Table, said: Said) -> None:
    if not (said.words or said.media):
        LinesAndVeils.offer(table, Subject(""))
        return
    table.actor.require_seat()
    subject = _read(said)
    if said.command != "lines":
        add(table, "line" if said.command == "line" else "veil", subject)
    elif table.uow.private:
        LinesAndVeils.offer(table, subject)
    else:  # the question is put to the whole table
        anonymously(table)
        LinesAndVeils.create(table, subject).copies.enqueue(table.game.chat, table.topic)


class LinesAndVeils(Menu[Subject]):
    kind = "lines"
    State = Subject

    def card(self, page: Page) -> Card:
        table = self.table
        if self.state.words:
            return self._which_kind()
        match page:
            case ("add", "line" | "veil" as kind):
                question = _("What is the line?") if kind == "line" else _("What is the veil?")
                answer = partial(self._written, "line" if kind == "line" else "veil")
                return Card([question], who=table.seats.everyone, on_reply=answer)
            case ("remove",):
                return self._removal()
        text: list[Text] = []
        lines, veils = bold(_("Lines")), bold(_("Veils"))
        for heading, listed in (
            (_("{lines} (never in the game):", lines=lines), table.settings.lines),
            (_("{veils} (only off screen):", veils=veils), table.settings.veils),
        ):
            text.append([heading, "" if listed else " " + _("none yet")])
            text += [["• ", _shown(table, words)] for words in listed]
        adds = [Choice(_("Add one in private"), start="lines")]
        if self.uow.private:
            adds = [opens(_("Add a line"), "add", "line"), opens(_("Add a veil"), "add", "veil")]
        remove = [opens(_("Remove…"), "remove", who={GM})] * (
            table.actor.is_gm and bool(table.settings.lines + table.settings.veils)
        )
        return Card(text, [adds, [*remove, done(_("Close"))]], shareable=True)

    def _which_kind(self) -> Card:
        subject = self.state
        kinds = [
            Choice(label, kind, partial(self._add, kind, subject))
            for kind, label in zip(KINDS, (_("Line: never"), _("Veil: off screen")), strict=True)
        ]
        shown = covered(subject.words, subject.spoilers)
        question = _("Is “{subject}” a line or a veil?", subject=shown)
        cancel = [done(_("Cancel"))] * self.uow.private
        return Card([question], [kinds, cancel], self.table.seats.everyone)

    def _removal(self) -> Card:
        """A button can't cover a spoiler, so those with one go by a number in the text."""
        lines: list[Text] = [_("Remove one only if the table agrees.")]
        choices = []
        for kind in KINDS:
            for words in _listed(self.table, kind):
                name = unspoiled(shown := _shown(self.table, words))
                if name != words:
                    name = f"{len(lines)}. {name}"
                    lines.append([f"{len(lines)}. ", shown])
                remove = partial(self._remove, kind, words)
                label = _("Remove: {subject}", subject=name)
                choices.append(Choice(label, digest((kind, words)), remove))
        return Card(lines, [*grid(choices, 1), [done()]], {GM})

    def _remove(self, kind: Kind, words: str) -> None:
        settings = self.table.settings
        _listed(self.table, kind).remove(words)
        if words not in settings.lines + settings.veils:
            settings.line_spoilers.pop(words, None)

    def _written(self, kind: Kind, words: str) -> None:
        assert self.uow.said
        self._add(kind, _read(self.uow.said))

    def _add(self, kind: Kind, subject: Subject) -> None:
        self.erase()
        add(self.table, kind, subject)
