"""/export: the chronicle for anyone at the table, and the whole game for a GM."""

import re
from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, File, Page, done
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.features.archive import chronicle, format, writing
from core.features.archive.slices import slices
from core.refusal import Refusal
from core.text import Text, bold
from core.timing.wall import local

_FORMS = {
    **dict.fromkeys(("html", "htm", "web page", "page", "chronicle", "story"), "html"),
    **dict.fromkeys(("markdown", "md"), "md"),
    **dict.fromkeys(("json", "game file", "full", "backup"), "json"),
}


def export(table: Table, said: Said) -> None:
    words = re.sub(r"^(as|to|in) ", "", said.words.lower()).strip(' .!"-')
    if words in _FORMS:
        send(table, _FORMS[words])
    else:
        Forms.create(table, Blank()).copies.show(preface="I don't know that form." if words else ())


def send(table: Table, form: str) -> None:
    uow = table.uow
    if form != "json":
        Parcel.offer(table, Packed(form))
        return
    if not table.actor.is_gm:
        raise Refusal("The game file holds secrets, so only a GM gets it. Try /export html.")
    Parcel.create(table, Packed(form)).copies.enqueue(uow.user, 0, owner=uow.user)
    if not uow.private:
        link_to_private_chat(
            uow, "The game file holds secrets, so it goes to our private chat.", "todo"
        )


class Forms(Menu[Blank]):
    kind = "export"
    after_the_end = True
    State = Blank

    def card(self, page: Page) -> Card:
        table = self.table

        def form(label: str, name: str) -> Choice:
            return Choice(label, name, partial(send, table, name), CLOSE)

        lines: list[Text] = [
            ["Export ", bold(table.game.title), " as what? The chronicle holds no secrets."],
            "The game file holds everything, for /import, and goes only to you."
            * table.actor.is_gm,
        ]
        chronicles = [form("Web page (HTML)", "html"), form("Markdown", "md")]
        whole = [form("Game file (JSON)", "json")] * table.actor.is_gm
        return Card(
            lines,
            [chronicles, [*whole, done("Cancel")]],
            {table.actor.number} if table.actor.seat else (),
        )


class Packed(Struct):
    form: str


class Parcel(Menu[Packed]):
    """The file is written as it is sent, for whoever may have it then."""

    kind = "parcel"
    after_the_end = True
    State = Packed

    def card(self, page: Page) -> Card | None:
        table, uow, form = self.table, self.uow, self.state.form
        game, refused = table.game, any(copy.bare for copy in self.copies.all)
        lines: list[Text] = [
            ["The chronicle of ", bold(game.title)],
            "/export works in our private chat too." * (refused and not uow.private),
        ]
        write = partial(chronicle.write, uow.host, game.id, form, uow.now)
        if form == "json":
            if not (uow.private and table.actor.is_gm):
                return None
            most = format.MOST_DOWNLOADED // format.MB
            lines = [
                ["All of ", bold(game.title), ", secrets included: keep it to yourself."],
                f"/import restores it, from a file of up to {most} MB.",
            ]
            write = partial(writing.write, game.id, table.actor.number, uow.now)
        stem = re.sub(r"\W+", "-", game.title.lower())[:40].strip("-") or "game"
        name = f"{stem}-{local(uow.now, game.settings.zone):%Y-%m-%d}.{form}"
        return Card(lines, file=File(name, lambda: map(b"".join, slices(write()))))
