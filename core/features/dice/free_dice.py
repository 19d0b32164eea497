"""/roll: any dice, with or without a game. In private, a GM's stay hidden until revealed."""

from functools import partial

from msgspec import Struct
from peewee import SQL, fn

from core import notation
from core.cards import Card, Choice, Page, done, grid, opens
from core.engine.commands import shortcut, tables_here, tell_apart
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.dice import formulas
from core.features.waiting import pending
from core.i18n import _
from core.store.models import PromptRow
from core.store.session import GIVEN, prepared
from core.text import Mark, bold, joined
from core.typed import covered, spoilers

USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "d%", "4dF", "adv", "dis")

_waits = prepared(
    PromptRow.select(PromptRow.id)
    .where(PromptRow.game == GIVEN, PromptRow.open == SQL("1"))
    .where(fn.json_extract(PromptRow.waits, GIVEN) == GIVEN)
)


def roll(uow: UnitOfWork, said: Said) -> None:
    if words := said.words:
        cast(uow, words, said)
    else:
        Tray.offer(uow, Blank())


def _tables(uow: UnitOfWork) -> list[Table]:
    return uow.my_tables() if uow.private else tables_here(uow)


def cast(uow: UnitOfWork, words: str, said: Said | None) -> None:
    """`said` is the message that the words came in, if they were typed."""
    tables = _tables(uow)
    rolls = formulas.read(tables, words)
    if not uow.private and formulas.meant_hidden(rolls):
        why = _("Everyone sees a roll here, so I haven't rolled. Send it in our private chat.")
        link_to_private_chat(uow, why, "roll")
        return
    rolled = notation.roll(rolls, uow.host.dice)
    heading, *lines = notation.show(
        rolled, lambda label: covered(label, spoilers(said.text) if said else [])
    )
    table = tables[0] if len(tables) == 1 and not uow.private else None
    me = table and table.actor.seat
    name = me.name if me else uow.me.name
    text = joined("\n", [[bold(name), " · ", heading], *lines])
    if uow.private and any(each.actor.is_gm for each in tables):
        HiddenRoll.offer(uow, HiddenResult(text))
        return
    if table and me:
        table.journal.record("roll", text)
        if _waits(table.game.id, f'$."{me.number}".what', "roll"):
            reminder = _("These are free dice. Your open roll still waits for a tap on its card.")
            text = joined("\n", [text, reminder])
    uow.reply_to_all(text)


class Tray(Menu[Blank]):
    """The usual dice as buttons, under any roll of the game's that waits on this person."""

    kind = "tray"
    State = Blank

    def card(self, page: Page) -> Card:
        if page == ("typed",):
            return Card([_("Which dice? Such as: 4d6kh3+2 strength")], on_reply=self._cast)
        dice = [Choice(each, each, partial(self._cast, each)) for each in USUAL]
        tables = _tables(self.uow)
        owed = [
            move
            for table in tables
            for move in pending.pending_moves(table, {table.actor.number})
            if move.wait.what == "roll"
        ][:3]
        hint = (
            _("Your open roll has a card of its own. Or roll free dice:")
            if owed
            else _("Roll what?")
        )
        seated = [table for table in tables if table.actor.seat]
        names = list({name: 0 for table in seated for name in formulas.saved_rolls(table)})[:6]
        own = [Choice(name, f"saved.{name}", partial(self._cast, name)) for name in names]
        saved = [shortcut(_("Saved…"), self.uow, "macro")] * bool(seated)
        last = [opens(_("Other…"), "typed"), *saved, done(_("Close"))]
        return Card([hint], [*pending.rows(owed), *grid(own, 3), *grid(dice, 4), last])

    def _cast(self, words: str) -> None:
        cast(self.uow, words, self.uow.said)
        self.erase()


class HiddenResult(Struct):
    text: Mark
    revealed: bool = False


class HiddenRoll(Menu[HiddenResult]):
    """A GM's roll in private chat, with a button that posts it in the group."""

    kind = "hidden roll"
    State = HiddenResult

    def card(self, page: Page) -> Card:
        if self.state.revealed:
            return Card([self.state.text, _("Revealed.")])
        tables = [table for table in self.uow.my_tables() if table.actor.is_gm]
        reveals = [
            Choice(
                _("Reveal: {game}", game=tell_apart(table, tables))
                if len(tables) > 1
                else _("Reveal"),
                f"reveal.{table.game.id}",
                partial(self._reveal, table),
            )
            for table in tables
        ]
        return Card([self.state.text, _("Only you have seen this.")], grid(reveals, 1))

    def _reveal(self, table: Table) -> str:
        self.state.revealed = True
        table.announce([_("The GM reveals a hidden roll."), "\n", self.state.text], "roll")
        return _("Posted in the group.")
