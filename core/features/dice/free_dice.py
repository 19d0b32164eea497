"""/roll: any dice, with or without a game. In private, a GM's stay hidden until revealed."""

import re
from functools import partial

from msgspec import Struct
from peewee import SQL, fn

from core import notation
from core.cards import Card, Choice, Page, done, grid, opens
from core.engine.commands import tables_here, tell_apart
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.waiting import pending
from core.notation.reading import read
from core.store.models import PromptRow
from core.store.session import GIVEN, prepared
from core.text import Mark, bold, joined

USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "d%", "4dF", "adv", "dis")
NOT_THAT_ROLL = "\nThese are free dice. Your open roll still waits for a tap on its card."

_HIDDEN = re.compile(r"\(?(hidden|secret|secretly|private)\W?", re.I)  # as the whole label
_waits = prepared(
    PromptRow.select(PromptRow.id)
    .where(PromptRow.game == GIVEN, PromptRow.open == SQL("1"))
    .where(fn.json_extract(PromptRow.waits, GIVEN) == GIVEN)
)


def roll(uow: UnitOfWork, said: Said) -> None:
    words = said.words
    if not uow.private and _HIDDEN.search(words) and _HIDDEN.fullmatch(read(words)[1]):
        why = "Everyone sees a roll here, so I haven't rolled. Send it in our private chat."
        link_to_private_chat(uow, why, "roll")
    elif words:
        cast(uow, words)
    else:
        Tray.offer(uow, Blank())


def cast(uow: UnitOfWork, words: str) -> None:
    heading, *lines = notation.show(notation.roll(words, uow.host.dice))
    tables = uow.my_tables() if uow.private else tables_here(uow)
    table = tables[0] if len(tables) == 1 and not uow.private else None
    me = table and table.actor.seat
    name = me.name if me else uow.me.name
    text = joined("\n", [[bold(name), " · ", heading], *lines])
    if uow.private and any(each.actor.is_gm for each in tables):
        Hidden.offer(uow, Unseen(text))
        return
    if table and me:
        table.journal.record("roll", text)
    awaited = table and me and _waits(table.game.id, f'$."{me.number}".what', "roll")
    uow.reply([text, NOT_THAT_ROLL] if awaited else text)


class Tray(Menu[Blank]):
    kind = "tray"
    State = Blank

    def card(self, page: Page) -> Card:
        if page == ("typed",):
            return Card(["Which dice? Such as: 4d6kh3+2 strength"], on_reply=self._cast)
        dice = [Choice(each, each, partial(self._cast, each)) for each in USUAL]
        tables = self.uow.my_tables() if self.uow.private else tables_here(self.uow)
        owed = [
            d
            for t in tables
            for d in pending.pending_moves(t, {t.actor.number})
            if d.wait.what == "roll"
        ][:3]
        hint = "Your open roll has a card of its own. Or roll free dice:" if owed else "Roll what?"
        last = [opens("Other…", "typed"), done("Close")]
        return Card([hint], [*pending.rows(owed), *grid(dice, 4), last])

    def _cast(self, words: str) -> None:
        cast(self.uow, words)
        self.erase()


class Unseen(Struct):
    text: Mark
    revealed: bool = False


class Hidden(Menu[Unseen]):
    kind = "hidden roll"
    State = Unseen

    def card(self, page: Page) -> Card:
        if self.state.revealed:
            return Card([self.state.text, "Revealed."])
        tables = [table for table in self.uow.my_tables() if table.actor.is_gm]
        reveals = [
            Choice(
                f"Reveal: {tell_apart(table, tables)}" if len(tables) > 1 else "Reveal",
                f"reveal.{table.game.id}",
                partial(self._reveal, table),
            )
            for table in tables
        ]
        return Card([self.state.text, "Only you have seen this."], grid(reveals, 1))

    def _reveal(self, table: Table) -> str:
        self.state.revealed = True
        table.announce(["The GM reveals a hidden roll.\n", self.state.text], "roll")
        return "Posted in the group."
