"""/todo: what waits on one person, in all their games."""

from core.cards import Card, Choice, Page
from core.engine.commands import tables_here
from core.engine.events import Said
from core.engine.prompts import Blank, Menu
from core.engine.unit_of_work import UnitOfWork
from core.features.waiting import pending
from core.text import Text, bold, italic

MOST_LISTED = 20


def todo(uow: UnitOfWork, said: Said) -> None:
    Todo.offer(uow, Blank())


class Todo(Menu[Blank]):
    kind = "todo"
    State = Blank

    def card(self, page: Page) -> Card:
        uow = self.uow
        # A group hears nothing of anyone's other games.
        tables = uow.my_tables() if uow.private else tables_here(uow)
        owed = [
            owed_move
            for table in tables
            for owed_move in pending.pending_moves(table, table.actor.acting_seats)
        ]
        owed.sort(key=lambda owed_move: owed_move.wait.since)
        lines: list[Text] = [bold("Waiting on you") if owed else "Nothing waits on you."]
        for owed_move in owed[:MOST_LISTED]:
            game = italic(f" · {owed_move.prompt.table.game.title}") if len(tables) > 1 else ""
            lines.append([owed_move.line(), game])
        if len(owed) > MOST_LISTED:
            lines.append(f"…and {len(owed) - MOST_LISTED} more.")
        if uow.private and not uow.me.zone:
            lines.append("Nudges and secrets reach you here. Set /me, and I keep quiet at night.")
        refresh = Choice("Refresh", "refresh", lambda: "Up to date.")
        elsewhere = [Choice("All my games", start="todo")] * (not uow.private)
        return Card(lines, [*pending.rows(owed), [*elsewhere, refresh]])
