"""/todo: what waits on one person, in all their games."""

from core.cards import Card, Choice, Page
from core.engine.commands import tables_here
from core.engine.events import Said
from core.engine.prompts import Blank, Menu
from core.engine.unit_of_work import UnitOfWork
from core.features.waiting import pending
from core.i18n import _, ngettext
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
        moves = pending.of_actor(tables)
        lines: list[Text] = [bold(_("Waiting on you")) if moves else _("Nothing waits on you.")]
        for move in moves[:MOST_LISTED]:
            game = italic(f" · {move.prompt.table.game.title}") if len(tables) > 1 else ""
            lines.append([move.line(), game])
        if len(moves) > MOST_LISTED:
            lines.append(
                ngettext("…and {count} more.", "…and {count} more.", len(moves) - MOST_LISTED)
            )
        if uow.private and not uow.me.zone:
            lines.append(
                _("Nudges and secrets reach you here. Set /me, and I keep quiet at night.")
            )
        refresh = Choice(_("Refresh"), "redraw", lambda: _("Up to date."))
        elsewhere = [Choice(_("All my games"), start="todo")] * (not uow.private)
        return Card(lines, [*pending.rows(moves), [*elsewhere, refresh]])
