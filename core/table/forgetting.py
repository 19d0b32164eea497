"""/forgetme: deleting what is stored about one person."""

from core.cards import Card, Choice, Page, done
from core.sheets import Sheet
from core.store.models import Entry, Message, PromptRow, Seat
from core.table import seating
from core.table.commands import command
from core.table.endings import BACKUPS
from core.table.events import Said
from core.table.people import require_other_gm
from core.table.prompts import Blank, Menu
from core.table.table import Table
from core.table.turn import Turn
from core.text import Text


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
            _erase_writing(table, seat)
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


def _erase_writing(table: Table, seat: Seat) -> None:
    ours = Entry.game == table.game.id
    Entry.delete().where(
        ours, Entry.seat == seat.number, Entry.kind.in_(["post", "roll", "table"])
    ).execute()
    for whisper in table.turn.rows.find(Entry, game=table.game.id, kind="whisper"):
        if seat.number in whisper.audience:
            table.turn.rows.drop(whisper)
