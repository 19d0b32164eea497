"""/forgetme: deleting what is stored about one person."""

from core.cards import Card, Choice, Page, done
from core.sheets import Sheet
from core.store.models import Entry, Job, Message, PromptRow, Seat
from core.store.rows import GIVEN, prepared
from core.table import seating
from core.table.commands import command
from core.table.endings import BACKUPS
from core.table.events import Said
from core.table.people import require_other_gm
from core.table.prompts import Blank, Menu
from core.table.turn import Turn
from core.text import Text

ERASED_AT_ONCE = 200
_stretch = prepared(
    Entry.select().where(Entry.game == GIVEN, Entry.id > GIVEN).order_by(Entry.id).limit(GIVEN)
)


@command("forgetme", "Delete what is stored about you", "nothing")
def forget_me(turn: Turn, said: Said) -> None:
    Forgetting.offer(turn, Blank())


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
        turn, person = self.turn, self.turn.me
        self.erase()
        for seat in turn.rows.find(Seat, user=person.id):
            table = turn.table(seat.game)
            if not seat.gone and table.game.status != "ended":
                require_other_gm(table, seat)
                seating.unseat(table, seat, "left")
                table.announce("A player has left the game, and deleted their character.")
            turn.job("erase", 0, f"{seat.game} {seat.number} 0")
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
            (Message.chat == person.id) | (Message.owner == person.id), Message.fate != "deleted"
        ).execute()
        turn.rows.drop(person)
        turn.person = None
        turn.reply("Your data has been deleted.")
        return "Deleted."


def erase_next(turn: Turn, id: int) -> bool:
    """For the job: what a seat wrote, in the next stretch of the journal. False at its end."""
    job = turn.rows.get(Job, id)
    assert job
    game, seat, after = map(int, job.detail.split())
    entries = turn.rows.hold(Entry, _stretch(game, after, ERASED_AT_ONCE))
    for entry in entries:
        own = entry.seat == seat and entry.kind in ("post", "roll", "table")
        if own or (entry.kind == "whisper" and seat in entry.audience):
            turn.rows.drop(entry)
        job.detail = f"{game} {seat} {entry.id}"
    return bool(entries)
