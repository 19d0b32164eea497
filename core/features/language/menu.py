"""/language: the table's from a GM in the group, and otherwise one's own."""

from functools import partial

from msgspec import Struct

from core import languages
from core.cards import CLOSE, Card, Choice, Page, done, grid, opens, ticked
from core.engine.commands import tables_here
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats, seating
from core.i18n import _
from core.i18n import language as in_use
from core.sheets import GM
from core.store.session import recall, remember
from core.typed import same

OWN = "me"  # for /me's button


class Choosing(Struct):
    shared: bool  # the language of the prompt's game or, with none yet, of its group


def language(uow: UnitOfWork, said: Said) -> None:
    tables = [] if uow.private else tables_here(uow)
    table = next((each for each in tables if each.actor.is_gm), None)
    shared = not uow.private and said.words != OWN and bool(table or not tables)
    menu = LanguageMenu.create(table if table and shared else uow, Choosing(shared))
    if said.words in ("", OWN):
        menu.copies.show()
    elif code := _code(said.words):
        uow.reply(menu.choose(code))
    else:
        menu.copies.show(preface=_("I don't have that language. These are the ones that I have."))


def _code(words: str) -> str:
    """By its code, or its name in itself, in English or in the language in use."""
    names = {
        languages.name(code, written_in): code
        for code in languages.codes()
        for written_in in (code, "en", in_use().locale)
    }
    name = same(words, names)
    return names[name] if name else languages.nearest(words)


def chosen_language(uow: UnitOfWork) -> str:
    """For a new game: the one chosen under the welcome, or else its GM's app's."""
    return str(recall(f"language {uow.chat}") or uow.me.app_language)


def table_button(table: Table) -> Choice:
    def offer() -> None:
        LanguageMenu.offer(table, Choosing(shared=True))

    return Choice(_("🌐 Language"), "language", offer)


class LanguageMenu(Menu[Choosing]):
    kind = "language"
    State = Choosing

    def card(self, page: Page) -> Card:
        uow, shared = self.uow, self.state.shared and not page
        if not shared:
            now = uow.me.language
        else:
            now = self.table.settings.language if self.row.game else uow.group_language()
        choices = [
            Choice(
                ticked(languages.name(code), code == (now or ("en" if shared else ""))),
                code,
                partial(self.choose, code) if shared else partial(_choose_own, uow, code),
                CLOSE,
            )
            for code in languages.codes()
        ]
        if shared:
            rows = [*grid(choices, 2), [opens(_("Only for me…"), "own"), done(_("Cancel"))]]
            return Card(
                [_("🌐 Which language does the table play in?")],
                rows,
                {GM} if self.row.game else None,
            )
        follow = Choice(
            ticked(_("The table's"), not now), "table", partial(_choose_own, uow, ""), CLOSE
        )
        question = _("🌐 Which language for whatever only you see?")
        return Card([question], [*grid(choices, 2), [follow, done(_("Cancel"))]])

    def choose(self, code: str) -> str:
        uow = self.uow
        if not self.state.shared:
            return _choose_own(uow, code)
        if self.row.game:
            table = self.table
            table.settings.language = code
            seating.seats_changed(table)
            table.clocks.moved.update(table.clocks.all)
            uow.job("menu", table.game.chat, table.game.system)
        else:
            remember(f"language {uow.chat}", code)
        chats.redraw_welcome(uow, self.copies.home)
        uow.speak(self.table if self.row.game else None)
        return _("The table now plays in this language.")


def _choose_own(uow: UnitOfWork, code: str) -> str:
    uow.me.language = code
    uow.speak_own(code)
    return _("Your language is set.")
