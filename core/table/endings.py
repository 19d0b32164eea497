"""Ending a game, and the separate step of deleting a game's data or one's own."""

from core.cards import CLOSE, Card, Choice, Page, back, done, opens
from core.sheets import GM, Sheet
from core.store.models import Entry, Message, Place, PromptRow, Seat
from core.table import chats, seating
from core.table.commands import command, shortcut
from core.table.events import Said
from core.table.games import require_free_place, settle_in
from core.table.people import require_other_gm
from core.table.prompts import Blank, Menu, open_prompts
from core.table.table import Table
from core.table.turn import Turn
from core.text import Text, bold

BACKUPS = "The host's backups forget it as they are replaced."


@command("endgame", "End the game and archive it", "gm", after_the_end=True)
def end_game(table: Table, said: Said) -> None:
    Ending.offer(table, Blank())


class Ending(Menu[Blank]):
    kind = "ending"
    after_the_end = True
    State = Blank

    def card(self, page: Page) -> Card:
        table, title = self.table, bold(self.table.game.title)
        if table.game.status != "ended":
            end = Choice("End the game", "end", self._end, style="danger")
            question: Text = ["End ", title, "? Open prompts close. The story and sheets are kept."]
            return Card([question], [[end, done("Keep playing")]], {GM})
        if page == ("delete",):
            delete = Choice("Delete for good", "delete", self._delete, style="danger")
            question = [
                "Delete ",
                title,
                f", with its story and sheets? That can't be undone. {BACKUPS}",
            ]
            return Card([question], [[delete], [back()]], {GM})
        reopen = [Choice("Reopen it", "reopen", self._reopen, CLOSE)] * (not self.turn.private)
        rows = [
            [shortcut("Export the story", table, "export"), *reopen],
            [opens("Delete its data…", "delete"), done("Close")],
        ]
        return Card([[title, " is archived."]], rows, {GM})

    def _end(self) -> None:
        table = self.table
        for prompt in open_prompts(table):
            prompt.move(prompt.cancel)
        table.game.status = "ended"
        table.timers.follow_game()
        for place in self.turn.rows.find(Place, game=table.game.id):
            self.turn.rows.drop(place)
        seating.seats_changed(table)
        table.announce(f"“{table.game.title}” has ended. /export gives its story.")

    def _reopen(self) -> None:
        table, turn = self.table, self.turn
        require_free_place(turn)
        table.game.status, table.game.topic, table.game.cut_off = "playing", turn.topic, False
        settle_in(table)
        table.timers.follow_game()
        chats.post_again(table)

    def _delete(self) -> None:
        turn, game = self.turn, self.table.game
        self.erase()
        Message.update(game=None).where(
            Message.game == game.id, Message.fate == "deleted"
        ).execute()
        turn.rows.drop(game)
        turn.tables.clear()
        turn.reply(f"“{game.title}” has been deleted.")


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
            f"Scenes and results stay in each table's story. This can't be undone. {BACKUPS}",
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
                chats.leave(table, seat)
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
        ours, Entry.seat == seat.number, Entry.kind.in_(["post", "roll"])
    ).execute()
    for whisper in table.turn.rows.find(Entry, game=table.game.id, kind="whisper"):
        if seat.number in whisper.audience:
            table.turn.rows.drop(whisper)
