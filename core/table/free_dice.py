"""/roll: any dice, with or without a game. In private, a GM's stay hidden until revealed."""

from functools import partial

from msgspec import Struct

from core import notation
from core.cards import Card, Choice, Page, done, grid, opens
from core.table.commands import command, tables_here
from core.table.events import Said
from core.table.prompts import Blank, Menu
from core.table.table import Table
from core.table.turn import Turn
from core.text import Mark, bold, joined

USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "d%", "4dF", "adv", "dis")


@command("r", "Roll any dice", "nothing")
@command("roll", "Roll any dice, such as 2d6+1", "nothing")
def roll(turn: Turn, said: Said) -> None:
    if words := said.words:
        cast(turn, words)
    else:
        Tray.offer(turn, Blank())


def cast(turn: Turn, words: str) -> None:
    heading, *lines = notation.show(notation.roll(words, turn.host.dice))
    tables = turn.my_tables() if turn.private else tables_here(turn)
    table = tables[0] if len(tables) == 1 and not turn.private else None
    name = table.me.name if table and table.me else turn.me.name
    text = joined("\n", [[bold(name), " · ", heading], *lines])
    if turn.private and any(each.is_gm for each in tables):
        Hidden.offer(turn, Unseen(text))
        return
    turn.reply(text)
    if table and table.me:
        table.journal.record("roll", text)


class Tray(Menu[Blank]):
    kind = "tray"
    State = Blank

    def card(self, page: Page) -> Card:
        if page == ("typed",):
            return Card(["Which dice? Such as: 4d6kh3+2 strength"], on_reply=self._cast)
        dice = [Choice(each, each, partial(self._cast, each)) for each in USUAL]
        return Card(["Roll what?"], [*grid(dice, 4), [opens("Other…", "typed"), done("Close")]])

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
                "Reveal" + f" in {table.game.title}" * (len(tables) > 1),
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
