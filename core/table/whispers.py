"""/whisper: notes between the GM and a player. They never fall back to the group."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid, opens
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Message
from core.table.addressing import addressed, not_playing
from core.table.commands import command
from core.table.doors import show_door
from core.table.events import Said
from core.table.prompts import Menu
from core.table.table import NOBODY, Table
from core.text import Mark, Text, bold, plain

WHISPER_LIMIT = 3500


class Note(Struct):
    sender: int
    to: int
    text: Mark
    problem: str = ""


@command("whisper", "A private note between the GM and a player", "seat")
def whisper(table: Table, said: Said) -> None:
    if not table.turn.private:
        public = "The whole group can read that, so I haven't passed it on. " * bool(said.words)
        show_door(table.turn, f"{public}Whispers go through our private chat.", "whisper")
        return
    note = Note(table.actor, GM, said.text)
    if table.is_gm:
        named = addressed(table, said.text)
        sure = len(named.seats) == 1 and not named.unknown
        note = Note(GM, named.seats[0] if sure else NOBODY, named.rest)
        note.problem = not_playing(named.unknown) if named.unknown else ""
    if note.to != NOBODY and plain(note.text).strip():
        send(table, note)
    else:
        Whispering.offer(table, note, () if note.to == NOBODY else ("write",))


def send(table: Table, note: Note) -> None:
    size = len(plain(note.text).strip())
    if not 0 < size <= WHISPER_LIMIT:
        raise Refusal(f"A whisper is text, of up to {WHISPER_LIMIT} characters. Send it in parts.")
    people = table.people(note.to)
    if not people:
        raise Refusal(f"Nobody holds the seat of {table.name(note.to)} now. /gm shows who is here.")
    heading = f"Whisper from {table.name(note.sender)} to {table.name(note.to)}: "
    table.journal.record("whisper", [heading, note.text], audience=[note.sender, note.to])
    whispered = Whisper.create(table, note)
    for person in people:
        whispered.owe(person.id, 0, owner=person.id)
    held = " It is held until they open our private chat." * (not any(p.reachable for p in people))
    table.turn.reply(f"Whispered to {table.name(note.to)}.{held}")


class Whispering(Menu[Note]):
    kind = "whispering"
    State = Note

    def card(self, page: Page) -> Card:
        table, note = self.table, self.state
        if note.to != NOBODY:
            return Card(
                [f"Your whisper to {table.name(note.to)}:"], who={note.sender}, on_reply=self._write
            )
        names = [
            Choice(table.name(seat), str(seat), partial(self._pick, seat)) for seat in table.players
        ]
        return Card([note.problem, "Whisper to whom?"], [*grid(names, 2), [done("Cancel")]], {GM})

    def _pick(self, seat: int) -> None:
        note = Note(GM, seat, self.state.text)
        self.erase()
        if plain(note.text).strip():
            send(self.table, note)
        else:
            Whispering.offer(self.table, note, ("write",))

    def _write(self, words: str) -> None:
        assert self.turn.said
        send(self.table, Note(self.state.sender, self.state.to, self.turn.said.text))


class Whisper(Menu[Note]):
    kind = "whisper"
    State = Note

    def settle(self) -> None:
        self.row.expires = None  # it may be held for as long as it takes

    def card(self, page: Page) -> Card | None:
        table, note = self.table, self.state
        if not self.turn.private or note.to not in table.hats:
            return None
        if page == ("reply",):
            return Card([f"Your whisper to {table.name(note.sender)}:"], on_reply=self._reply)
        heading: Text = ["🤫 ", bold(table.game.title), f" · from {table.name(note.sender)}"]
        return Card([heading, note.text], [[opens("Reply", "reply")]])

    def _reply(self, words: str) -> None:
        assert self.turn.said
        self.replied(self.turn.said)

    def replied(self, said: Said) -> None:
        if self.state.to in self.table.hats:
            send(self.table, Note(self.state.to, self.state.sender, said.text))

    def undeliverable(self, copy: Message) -> None:
        table = self.table
        text = [table.mention(self.state.to), ", a whisper is waiting for you."]
        show_door(self.turn, text, "todo", table.game.chat, table.game.topic)
