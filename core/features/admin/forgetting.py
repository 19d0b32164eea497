"""/forgetme: deleting what is stored about one person."""

from core.cards import Card, Choice, Page, done
from core.engine.events import Said
from core.engine.prompts import Blank, Menu
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.endings import BACKUPS
from core.features.admin.people import require_other_gm
from core.features.seats import seating
from core.sheets import Sheet
from core.store.models import Entry, Job, Message, PromptRow, Seat
from core.store.session import GIVEN, prepared
from core.text import Text

ERASED_AT_ONCE = 200
_stretch = prepared(
    Entry.select().where(Entry.game == GIVEN, Entry.id > GIVEN).order_by(Entry.id).limit(GIVEN)
)


def forget_me(uow: UnitOfWork, said: Said) -> None:
    Forgetting.offer(uow, Blank())


class Forgetting(Menu[Blank]):
    kind = "forgetting"
    State = Blank

    def card(self, page: Page) -> Card:
        lines: list[Text] = [
            "Delete your data? You leave every game.",
            "I erase your settings, sheets, posts and whispers.",
            "Scenes and results stay in each table's story, under your character's name.",
            f"This can't be undone. {BACKUPS}",
        ]
        delete = Choice("Delete my data", "delete", self._forget, style="danger")
        return Card(lines, [[delete, done("Cancel")]])

    def _forget(self) -> str:
        uow, person = self.uow, self.uow.me
        self.erase()
        for seat in uow.session.find(Seat, user=person.id):
            table = uow.table(seat.game)
            if not seat.gone and table.game.status != "ended":
                require_other_gm(table, seat)
                seating.unseat(table, seat, "left")
                table.announce("A player has left the game, and deleted their character.")
            uow.job("erase", 0, f"{seat.game} {seat.number} 0")
            seat.user, seat.name, seat.sheet, seat.gone = (
                None,
                "A former player",
                Sheet(),
                "retired",
            )
        theirs = Message.select(Message.prompt).where(Message.owner == person.id)
        asked = (PromptRow.chat == person.id) | PromptRow.id.in_(theirs)
        PromptRow.delete().where(asked, PromptRow.number.is_null()).execute()
        PromptRow.update(chat=0, source=0).where(PromptRow.chat == person.id).execute()
        Message.delete().where(
            (Message.chat == person.id) | (Message.owner == person.id), Message.status != "deleted"
        ).execute()
        uow.session.drop(person)
        uow.person = None
        uow.reply("Your data has been deleted.")
        return "Deleted."


def erase_next(uow: UnitOfWork, id: int) -> bool:
    """For the job: what a seat wrote, in the next stretch of the journal. False at its end."""
    job = uow.session.get(Job, id)
    assert job
    game, seat, after = map(int, job.detail.split())
    entries = uow.session.hold(Entry, _stretch(game, after, ERASED_AT_ONCE))
    for entry in entries:
        own = entry.seat == seat and entry.kind in ("post", "roll", "table")
        if own or (entry.kind == "whisper" and seat in entry.audience):
            uow.session.drop(entry)
        job.detail = f"{game} {seat} {entry.id}"
    return bool(entries)
