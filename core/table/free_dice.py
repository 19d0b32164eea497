"""/roll: any dice, with or without a game. In private, a GM's stay hidden until revealed."""

import re
from functools import partial

from msgspec import Struct
from peewee import SQL, fn

from core import notation
from core.cards import Card, Choice, Page, done, grid, opens
from core.notation.reading import read
from core.store.models import PromptRow
from core.store.rows import GIVEN, prepared
from core.table import owing
from core.table.commands import command, tables_here, tell_apart
from core.table.doors import show_door
from core.table.events import Said
from core.table.prompts import Blank, Menu
from core.table.table import Table
from core.table.turn import Turn
from core.text import Mark, bold, joined

USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "d%", "4dF", "adv", "dis")
NOT_THAT_ROLL = "\nThese are free dice. Your open roll still waits for a tap on its card."

_HIDDEN = re.compile(r"\(?(hidden|secret|secretly|private)\W?", re.I)  # as the whole label
_waits = prepared(
    PromptRow.select(PromptRow.id)
    .where(PromptRow.game == GIVEN, PromptRow.open == SQL("1"))
    .where(fn.json_extract(PromptRow.waits, GIVEN) == GIVEN)
)


@command("r", "Roll any dice", "nothing")
@command("roll", "Roll any dice, such as 2d6+1", "nothing")
def roll(turn: Turn, said: Said) -> None:
    words = said.words
    if not turn.private and _HIDDEN.search(words) and _HIDDEN.fullmatch(read(words)[1]):
        why = "Everyone sees a roll here, so I haven't rolled. Send it in our private chat."
        show_door(turn, why, "roll")
    elif words:
        cast(turn, words)
    else:
        Tray.offer(turn, Blank())


def cast(turn: Turn, words: str) -> None:
    heading, *lines = notation.show(notation.roll(words, turn.host.dice))
    tables = turn.my_tables() if turn.private else tables_here(turn)
    table = tables[0] if len(tables) == 1 and not turn.private else None
    me = table and table.me
    name = me.name if me else turn.me.name
    text = joined("\n", [[bold(name), " · ", heading], *lines])
    if turn.private and any(each.is_gm for each in tables):
        Hidden.offer(turn, Unseen(text))
        return
    if table and me:
        table.journal.record("roll", text)
    awaited = table and me and _waits(table.game.id, f'$."{me.number}".what', "roll")
    turn.reply([text, NOT_THAT_ROLL] if awaited else text)


class Tray(Menu[Blank]):
    kind = "tray"
    State = Blank

    def card(self, page: Page) -> Card:
        if page == ("typed",):
            return Card(["Which dice? Such as: 4d6kh3+2 strength"], on_reply=self._cast)
        dice = [Choice(each, each, partial(self._cast, each)) for each in USUAL]
        tables = self.turn.my_tables() if self.turn.private else tables_here(self.turn)
        owed = [d for t in tables for d in owing.debts(t, {t.actor}) if d.wait.what == "roll"][:3]
        hint = "Your open roll has a card of its own. Or roll free dice:" if owed else "Roll what?"
        last = [opens("Other…", "typed"), done("Close")]
        return Card([hint], [*owing.rows(owed), *grid(dice, 4), last])

    def _cast(self, words: str) -> None:
        cast(self.turn, words)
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
        tables = [table for table in self.turn.my_tables() if table.is_gm]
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
