"""/todo: what waits on one person, in all their games."""

from core.cards import Card, Choice, Page
from core.table import owing
from core.table.commands import command, tables_here
from core.table.events import Said
from core.table.prompts import Blank, Menu
from core.table.turn import Turn
from core.text import Text, bold, italic

MOST_LISTED = 20


@command("todo", "What waits on you, in all your games", "nothing")
def todo(turn: Turn, said: Said) -> None:
    Todo.offer(turn, Blank())


class Todo(Menu[Blank]):
    kind = "todo"
    State = Blank

    def card(self, page: Page) -> Card:
        turn = self.turn
        # A group hears nothing of anyone's other games.
        tables = turn.my_tables() if turn.private else tables_here(turn)
        owed = [debt for table in tables for debt in owing.debts(table, table.hats)]
        owed.sort(key=lambda debt: debt.wait.since)
        lines: list[Text] = [bold("Waiting on you") if owed else "Nothing waits on you."]
        for debt in owed[:MOST_LISTED]:
            game = italic(f" · {debt.prompt.table.game.title}") if len(tables) > 1 else ""
            lines.append([debt.line(), game])
        if len(owed) > MOST_LISTED:
            lines.append(f"…and {len(owed) - MOST_LISTED} more.")
        if turn.private and not turn.me.zone:
            lines.append("Nudges and secrets reach you here. Set /me, and I keep quiet at night.")
        refresh = Choice("Refresh", "refresh", lambda: "Up to date.")
        elsewhere = [Choice("All my games", start="todo")] * (not turn.private)
        return Card(lines, [*owing.rows(owed), [*elsewhere, refresh]])
