"""/export: the chronicle for anyone at the table, and the whole game for a GM."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, File, Page, done
from core.embedded import Embedded
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.features.archive import chronicle, format, writing
from core.features.archive.slices import slices
from core.i18n import Language, _, language, using
from core.keywords import vocabulary
from core.refusal import Refusal
from core.text import Text, bold, short
from core.timing.wall import local

type Form = Literal["html", "md", "json"]

_WORDS: dict[Form, tuple[str, ...]] = {
    "html": ("html", "htm", "web page", "page", "chronicle", "story"),
    "md": ("markdown", "md"),
    "json": ("json", "json.gz", "game file", "full", "backup"),
}
_FORMS = {word: form for form, words in _WORDS.items() for word in words}


def export(table: Table, said: Said) -> None:
    words = vocabulary("export").to_english(said.words.lower())
    words = re.sub(r"^(as|to|in) ", "", words).strip(' .!"-')
    if words in _FORMS:
        send(table, _FORMS[words])
    else:
        unknown = _("I don't know the form “{words}”.", words=short(said.words, 60))
        FormMenu.create(table, Blank()).copies.show(preface=unknown if said.words else ())


def send(table: Table, form: Form) -> None:
    uow = table.uow
    if form != "json":
        ExportedFile.offer(table, Wanted(form))
        return
    if not table.actor.is_gm:
        raise Refusal(_("The game file holds secrets, so only a GM gets it. Try /export html."))
    ExportedFile.create(table, Wanted(form)).copies.enqueue(uow.user, 0, owner=uow.user)
    if not uow.private:
        link_to_private_chat(
            uow, _("The game file holds secrets, so it goes to our private chat."), "todo"
        )


class FormMenu(Menu[Blank]):
    kind = "export"
    after_the_end = True
    State = Blank

    def card(self, page: Page) -> Card:
        table = self.table

        def form(label: str, name: Form) -> Choice:
            return Choice(label, name, partial(send, table, name), CLOSE)

        lines: list[Text] = [
            _(
                "Export {title} as what? The chronicle holds no secrets.",
                title=bold(table.game.title),
            ),
            _("The game file holds everything, for /import, and goes only to you.")
            * table.actor.is_gm,
        ]
        chronicles = [form(_("Web page (HTML)"), "html"), form(_("Markdown"), "md")]
        whole = [form(_("Game file (JSON)"), "json")] * table.actor.is_gm
        return Card(
            lines,
            [chronicles, [*whole, done(_("Cancel"))]],
            {table.actor.number} if table.actor.seat else (),
        )


class Wanted(Struct):
    form: Form


class ExportedFile(Menu[Wanted]):
    """The file is written as it is sent, for whoever may have it then."""

    kind = "parcel"
    after_the_end = True
    State = Wanted

    def card(self, page: Page) -> Card | None:
        table, uow, form = self.table, self.uow, self.state.form
        game, refused = table.game, any(copy.bare for copy in self.copies.all)
        lines: list[Text] = [
            _("The chronicle of {title}", title=bold(game.title)),
            _("/export works in our private chat too.") * (refused and not uow.private),
        ]
        write: Callable[[], Iterator[bytes | Embedded]]
        afterword: Callable[[], str]
        write, afterword = partial(chronicle.write, uow.host, game.id, form, uow.now), str
        if form == "json":
            if not (uow.private and table.actor.is_gm):
                return None
            lines = [
                _("All of {title}, secrets included: keep it to yourself.", title=bold(game.title)),
                _(
                    "/import restores it, from a file of up to {most} MB ({unpacked} MB unpacked).",
                    most=format.MOST_DOWNLOADED // format.MB,
                    unpacked=format.MOST_UNPACKED // format.MB,
                ),
            ]
            writer = writing.Writer(game.id, table.actor.number, uow.now)
            warning = _("⚠️ This game is too large for /import. Keep the file as a record.")
            write, afterword = writer.write, lambda: warning * writer.too_large
        stem = re.sub(r"\W+", "-", game.title.lower())[:40].strip("-") or "game"
        name = f"{stem}-{local(uow.now, game.settings.zone):%Y-%m-%d}.{form}" + ".gz" * (
            form == "json"
        )
        return Card(lines, file=File(name, partial(_in_slices, write, language()), afterword))


def _in_slices(
    write: Callable[[], Iterator[bytes | Embedded]], chosen: Language
) -> Iterator[bytes | Embedded]:
    """In the language of its card, though it is written long after that was drawn."""
    steps = slices(write())
    while True:
        with using(chosen):
            if (some := next(steps, None)) is None:
                return
        for kind, run in groupby(some, type):
            alike: list[Any] = list(run)
            yield from alike if kind is Embedded else [b"".join(alike)]
