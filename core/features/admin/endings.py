"""Ending a game, and the separate step of deleting its data."""

from core.cards import CLOSE, Card, Choice, Page, back, done, opens
from core.engine.bulk import CLOSE_ALL
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.features.admin.games import require_free_place, settle_in
from core.features.seats import chats, seating
from core.i18n import N_, _
from core.sheets import GM
from core.store.models import Message, Place
from core.text import bold

BACKUPS = N_("The host's backups forget it as they are replaced.")


def end_game(table: Table, said: Said) -> None:
    GameEnd.offer(table, Blank())


class GameEnd(Menu[Blank]):
    kind = "ending"
    after_the_end = True
    State = Blank

    def card(self, page: Page) -> Card:
        table, title = self.table, bold(self.table.game.title)
        if table.game.status != "ended":
            end = Choice(_("End the game"), "end", self._end, style="danger")
            question = _(
                "End {title}? Open prompts close. The story and sheets are kept.", title=title
            )
            return Card([question], [[end, done(_("Keep playing"))]], {GM})
        if page == ("delete",):
            delete = Choice(_("Delete for good"), "delete", self._delete, style="danger")
            question = _(
                "Delete {title}, with its story and sheets? That can't be undone.", title=title
            )
            return Card([[question, " ", _(BACKUPS)]], [[delete], [back()]], {GM})
        reopen = [Choice(_("Reopen it"), "reopen", self._reopen, CLOSE)] * (not self.uow.private)
        rows = [
            [shortcut(_("Export the story"), table, "export"), *reopen],
            [opens(_("Delete its data…"), "delete"), done(_("Close"))],
        ]
        return Card([_("{title} is archived.", title=title)], rows, {GM})

    def _end(self) -> None:
        table = self.table
        CLOSE_ALL.start(table)
        table.game.status = "ended"
        table.timers.follow_game()
        for place in self.uow.session.find(Place, game=table.game.id):
            self.uow.session.drop(place)
        seating.seats_changed(table)
        seating.retag(table)
        table.announce(_("“{title}” has ended. /export gives its story.", title=table.game.title))

    def _reopen(self) -> None:
        table, uow = self.table, self.uow
        require_free_place(uow)
        table.game.status, table.game.topic, table.game.cut_off = "playing", uow.topic, False
        settle_in(table)
        table.timers.follow_game()
        chats.post_again(table)

    def _delete(self) -> None:
        uow, game = self.uow, self.table.game
        self.erase()
        Message.update(game=None).where(
            Message.game == game.id, Message.status == "deleted"
        ).execute()
        Message.delete().where(Message.game == game.id).execute()
        # Out of everyone's reach at once, and swept in slices: a long story would hold up taps.
        game.status, game.chat = "hidden", 0
        for seat in self.table.seats.all.values():
            seat.user = None
        uow.job("sweep", 0)
        uow.tables.clear()
        uow.reply_to_all(_("“{title}” has been deleted.", title=game.title))
