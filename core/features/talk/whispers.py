"""/whisper: notes between the GM and a player. They never fall back to the group."""

from functools import partial

from msgspec import Struct

from core.cards import MAIN, Card, Choice, Page, done, grid, opens
from core.engine.addressing import addressed, not_playing
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Menu
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.media import Media
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Message
from core.text import Mark, Text, bold, plain

WHISPER_LIMIT = 3500


class Aside(Struct):
    sender: int
    to: int
    text: Mark
    media: Media | None = None
    problem: str = ""


def whisper(table: Table, said: Said) -> None:
    if not table.uow.private:
        public = "The whole group can read that, so I haven't passed it on. " * bool(said.words)
        link_to_private_chat(table.uow, f"{public}Whispers go through our private chat.", "whisper")
        return
    _require_sendable(said)
    aside = Aside(table.actor.number, GM, said.text, said.media)
    named = addressed(table, said.text, bare_names=table.actor.is_gm)
    if table.actor.is_gm:
        sure = len(named.seats) == 1 and not named.unknown
        aside = Aside(GM, named.seats[0] if sure else NOBODY, named.rest, said.media)
        aside.problem = not_playing(named.unknown) if named.unknown else ""
    elif named.seats:
        raise Refusal("A player's whisper goes only to the GM. To send it, leave the name out.")
    if aside.to != NOBODY and (plain(aside.text).strip() or aside.media):
        send(table, aside)
    else:
        Whispering.offer(table, aside, () if aside.to == NOBODY else ("write",))


def _require_sendable(said: Said) -> None:
    if said.upload or said.in_album:
        raise Refusal("A whisper takes words and one photo, but no file or album. Send it again.")


def send(table: Table, aside: Aside) -> None:
    size = len(plain(aside.text).strip())
    if size > WHISPER_LIMIT:
        raise Refusal(f"A whisper takes up to {WHISPER_LIMIT} characters. Send it in parts.")
    if not (size or aside.media):
        raise Refusal("I can pass on only words and photos. Send one of those.")
    people = table.seats.people(aside.to)
    if not people:
        raise Refusal(
            f"Nobody holds the seat of {table.seats.name(aside.to)} now. /gm shows who is here."
        )
    heading = f"Whisper from {table.seats.name(aside.sender)} to {table.seats.name(aside.to)}: "
    audience = [aside.sender, aside.to]
    table.journal.record("whisper", [heading, aside.text], media=aside.media, audience=audience)
    card = Whisper.create(table, aside)
    for person in people:
        for page in [("photo",), MAIN] if aside.media else [MAIN]:
            card.copies.enqueue(person.id, 0, page, owner=person.id)
    held = " It is held until they open our private chat." * (not any(p.reachable for p in people))
    table.uow.reply(f"Whispered to {table.seats.name(aside.to)}.{held}")


class Whispering(Menu[Aside]):
    kind = "whispering"
    State = Aside

    def card(self, page: Page) -> Card:
        table, aside = self.table, self.state
        if aside.to != NOBODY:
            return Card(
                [f"Your whisper to {table.seats.name(aside.to)}:"],
                who={aside.sender},
                on_reply=self._write,
            )
        names = [
            Choice(table.seats.name(seat), str(seat), partial(self._pick, seat))
            for seat in table.seats.players
        ]
        return Card([aside.problem, "Whisper to whom?"], [*grid(names, 2), [done("Cancel")]], {GM})

    def _pick(self, seat: int) -> None:
        aside = Aside(GM, seat, self.state.text, self.state.media)
        self.erase()
        if plain(aside.text).strip() or aside.media:
            send(self.table, aside)
        else:
            Whispering.offer(self.table, aside, ("write",))

    def _write(self, words: str) -> None:
        said = self.uow.said
        assert said
        _require_sendable(said)
        send(self.table, Aside(self.state.sender, self.state.to, said.text, said.media))


class Whisper(Menu[Aside]):
    kind = "whisper"
    State = Aside

    def settle(self) -> None:
        self.row.expires = None  # it may be held for as long as it takes

    def card(self, page: Page) -> Card | None:
        table, aside = self.table, self.state
        if not self.uow.private or aside.to not in table.actor.acting_seats:
            return None
        if page == ("photo",):
            return Card([], media=aside.media)
        if page == ("reply",):
            return Card(
                [f"Your whisper to {table.seats.name(aside.sender)}:"], on_reply=self._reply
            )
        heading: Text = ["🤫 ", bold(table.game.title), f" · from {table.seats.name(aside.sender)}"]
        return Card([[heading, "\n", aside.text]], [[opens("Reply", "reply")]])

    def _reply(self, words: str) -> None:
        assert self.uow.said
        self.takes(self.uow.said)

    def takes(self, said: Said) -> bool:
        if mine := self.state.to in self.table.actor.acting_seats:
            _require_sendable(said)
            send(self.table, Aside(self.state.to, self.state.sender, said.text, said.media))
        return mine

    def edited(self, said: Said) -> None:
        raise Refusal("That whisper has gone already. Send the correction as a new one.")

    def undeliverable(self, copy: Message) -> None:
        table = self.table
        if copy.page:
            return
        text = [table.seats.mention(self.state.to), ", a whisper is waiting for you."]
        link_to_private_chat(self.uow, text, "todo", table.game.chat, table.game.topic)
