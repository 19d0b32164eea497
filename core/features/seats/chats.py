"""What happens to a chat: the bot added or removed, someone leaving, an upgrade."""

from msgspec import Struct

from core.cards import Card, Page, grid
from core.engine.commands import shortcut
from core.engine.events import Left, Membership, Upgraded
from core.engine.prompts import Menu, SharedPrompt, load, numbered, open_prompts
from core.engine.table import Table
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.seats import board, seating
from core.sheets import GM
from core.store.models import Game, Message, Person, Place, PromptRow, Seat
from core.store.session import recall, remember
from core.systems import CONTENT
from core.text import Text, bold


def _tables(uow: UnitOfWork, chat: int) -> list[Table]:
    games = uow.session.find(Game, chat=chat)
    return [uow.table(game.id) for game in games if game.status in ("playing", "paused")]


def served(host: Host, chat: int) -> bool:
    """A listed group stays listed when it becomes a supergroup."""
    listed = host.groups
    return not listed or chat > 0 or chat in listed or recall(f"before {chat}") in listed


def cut_off(uow: UnitOfWork, chat: int, out: bool) -> None:
    """A game's time stands still while we can't reach its group."""
    for table in _tables(uow, chat):
        if table.game.cut_off != out:
            table.game.cut_off = out
            table.timers.follow_game()


def notice_return(uow: UnitOfWork) -> None:
    """Hearing from a game's group shows that we are back, though we may have missed the news."""
    if any(table.game.cut_off and table.game.chat == uow.chat for table in uow.tables.values()):
        cut_off(uow, uow.chat, False)


def membership_changed(uow: UnitOfWork, event: Membership) -> None:
    out = event.status == "out"
    if person := uow.session.get(Person, event.chat):
        person.reachable = not out
    if not out:
        uow.mail.release(event.chat)
    cut_off(uow, event.chat, out)
    tables, added = _tables(uow, event.chat), event.was_out and not out
    for table in tables:
        for copy in board.copies(table) if event.status == "admin" else []:
            copy.pin = table.board_stale = True
        if added:
            table.announce(f"I'm back, and “{table.game.title}” is as you left it. See /status.")
    if event.chat < 0 and added and not tables:
        uow.chat = event.chat
        Welcome.create(uow, Rights(event.status == "admin")).copies.enqueue(event.chat, 0)


class Rights(Struct):
    admin: bool


class Welcome(Menu[Rights]):
    kind = "welcome"
    State = Rights

    def card(self, page: Page) -> Card:
        uow = self.uow
        lines: list[Text] = [
            [bold("Slowdice"), " runs tabletop games by post: scenes, rolls, nudges and clocks."],
            "I work as I am. As an admin I could also pin the board, and see ordinary posts for "
            "recaps and the story." * (not self.state.admin),
        ]
        how = [shortcut("How it works", uow, "help")]
        if uow.session.one(Place, chat=self.row.chat):
            return Card(lines, [how])
        starts = [
            shortcut(f"Start: {each.title}", uow, "newgame", name) for name, each in CONTENT.items()
        ]
        return Card([*lines, "GM: pick your dice to start."], [*grid(starts, 1), how])


def redraw_welcome(uow: UnitOfWork, chat: int) -> None:
    """It offers to start a game only while there is none."""
    for row in uow.session.find(PromptRow, chat=chat, source=0, kind=Welcome.kind):
        load(uow, row).touch()


def someone_left(uow: UnitOfWork, event: Left) -> None:
    for table in _tables(uow, event.chat):
        if seat := table.seats.of(event.user):
            leave(table, seat)


def leave(table: Table, seat: Seat) -> None:
    seating.unseat(table, seat, "left")
    kept = " Their character is kept: /join brings them back." * seat.playing
    no_gm = " The game has no GM now: a group admin can name one with /gm." * (
        not table.seats.people(GM)
    )
    table.announce(f"{seat.name} has left the game.{kept}{no_gm}")


def upgraded(uow: UnitOfWork, event: Upgraded) -> None:
    """Message ids don't carry over, so open cards are posted again. Safe to hear twice."""
    old, new, rows = event.old_chat, event.chat, uow.session
    remember(f"before {new}", old)
    posted = Message.sent_id.is_null(False) | Message.due.is_null()  # or a nudge that may have been
    Message.delete().where(Message.chat == old, posted).execute()
    Message.update(chat=new, reply_to=0, due=uow.now).where(Message.chat == old).execute()
    PromptRow.update(chat=new, source=0).where(PromptRow.chat == old).execute()
    taken = Place.select(Place.topic).where(Place.chat == new)
    Place.delete().where(Place.chat == old, Place.topic.in_(taken)).execute()
    Place.update(chat=new).where(Place.chat == old).execute()
    uow.mail.chats.add(new)
    for game in rows.find(Game, chat=old):
        game.chat = new
        if game.status in ("playing", "paused"):
            table = uow.table(game.id)
            uow.job("menu", new, game.system)
            post_again(table)
    rows.save()
    cut_off(uow, new, False)
    redraw_welcome(uow, new)


def post_again(table: Table) -> None:
    fixed = (numbered(table, number) for number in (seating.LOBBY, board.BOARD))
    for prompt in (*filter(None, fixed), *open_prompts(table)):
        if isinstance(prompt, SharedPrompt):
            prompt.post()
