"""/forgetme: deleting what is stored about one person."""

import msgspec
from peewee import SQL

from core.cards import Card, Choice, Page, done
from core.engine.events import Said
from core.engine.prompts import Blank, Menu, load
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.endings import BACKUPS
from core.features.admin.erasing import Erasure
from core.features.admin.people import require_other_gm
from core.features.scenes.drafts import Draft
from core.features.seats import seating
from core.i18n import _
from core.sheets import Sheet
from core.store import profiles
from core.store.models import Message, PromptRow, Seat
from core.store.notebook import games_read_by


def forget_me(uow: UnitOfWork, said: Said) -> None:
    Forgetting.offer(uow, Blank())


class Forgetting(Menu[Blank]):
    kind = "forgetting"
    State = Blank

    def card(self, page: Page) -> Card:
        lines = [
            _("Delete your data? You leave every game."),
            _("I erase your name, settings, sheets, posts, notes, questions, drafts and whispers."),
            _("Scenes, votes, results and what others wrote stay in each table's story."),
            _("Messages that are in a chat already stay there."),
            _("If a GM has removed you, I keep a code made from your id, only to keep you out."),
            " ".join([_("This can't be undone."), _(BACKUPS)]),
        ]
        delete = Choice(_("Delete my data"), "delete", self._forget, style="danger")
        return Card(lines, [[delete, done(_("Cancel"))]])

    def _forget(self) -> str:
        uow, person = self.uow, self.uow.me
        self.erase()
        for row in uow.session.find(PromptRow, chat=person.id, kind=Draft.kind):
            load(uow, row).cancel()
        seated = [seat.game for seat in uow.session.find(Seat, user=person.id)]
        games = dict.fromkeys([*seated, *games_read_by(person.id)])
        # With no game there is still a job, as the database's log is emptied after each.
        for erasure in [_vacate(uow.table(game)) for game in games] or [Erasure()]:
            uow.job("erase", person.id, msgspec.json.encode(erasure).decode())
        uow.session.save()
        owned = (Message.owner == person.id) & SQL("owner != 0")  # as its index is defined
        theirs = Message.select(Message.prompt).where(owned)
        asked = (PromptRow.chat == person.id) | PromptRow.id.in_(theirs)
        PromptRow.delete().where(asked, PromptRow.number.is_null()).execute()
        PromptRow.update(chat=0, source=0).where(PromptRow.chat == person.id).execute()
        Message.delete().where(
            (Message.chat == person.id) | owned, Message.status != "deleted"
        ).execute()
        uow.job("sweep", 0)  # of a game that they had imported and not started
        uow.session.drop(person)
        uow.person = None
        uow.reply(_("Your data has been deleted."))
        return _("Deleted.")


def _vacate(table: Table) -> Erasure:
    """Blank the acting user's seats in a game. Gives what is left for a job to erase."""
    person = table.uow.me
    seats = [seat for seat in table.seats.all.values() if seat.user == person.id]
    names = [person.name, *(seat.name for seat in seats)]
    for seat in seats:
        if not seat.gone and table.game.status != "ended":
            require_other_gm(table, seat)
            seating.unseat(table, seat, "left")
            table.announce(_("A player has left the game, and deleted their character."))
        if seat.gone == "removed":
            seat.barred = seating.fingerprint(table)
        else:
            seat.gone = "retired"
        seat.user, seat.name, seat.sheet = None, "", Sheet()
        profiles.erase(table.uow.session, table.game.id, seat.number)
    return Erasure(table.game.id, [s.number for s in seats], person.id, person.username, names)
