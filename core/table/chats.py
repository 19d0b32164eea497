"""What happens to a chat: the bot added or removed, someone leaving, an upgrade."""

from msgspec import Struct

from core.cards import Card, Page, grid
from core.sheets import GM
from core.store.models import Game, Message, Person, Place, PromptRow, Seat
from core.store.rows import Rows
from core.systems import CONTENT
from core.table import board, seating
from core.table.commands import shortcut
from core.table.events import Left, Standing, Upgraded
from core.table.prompts import Menu, numbered, open_prompts
from core.table.table import Table
from core.table.turn import Turn
from core.text import Text, bold


def _tables(turn: Turn, chat: int) -> list[Table]:
    games = turn.rows.find(Game, chat=chat)
    return [turn.table(game.id) for game in games if game.status in ("playing", "paused")]


def standing_changed(turn: Turn, event: Standing) -> None:
    out = event.status == "out"
    if event.chat > 0:
        if person := turn.rows.get(Person, event.chat):
            person.reachable = not out
    elif not out:
        turn.chat = event.chat
    if not out:
        turn.mail.release(event.chat)
    tables = _tables(turn, event.chat)
    for table in tables:
        table.game.cut_off = out
        table.timers.follow_game()
        for copy in board.copies(table) if event.status == "admin" else []:
            copy.pin = True
        if event.was_out and not out:
            table.announce(f"I'm back, and “{table.game.title}” is as you left it. See /status.")
    if event.chat < 0 and event.was_out and not out and not tables:
        Welcome.create(turn, Rights(event.status == "admin")).owe(event.chat, 0)


class Rights(Struct):
    admin: bool


class Welcome(Menu[Rights]):
    kind = "welcome"
    State = Rights

    def card(self, page: Page) -> Card:
        turn = self.turn
        lines: list[Text] = [
            [bold("Slowdice"), " runs tabletop games by post: scenes, rolls, nudges and clocks."],
            "I work as I am. As an admin I could also pin the board, and see ordinary posts for "
            "recaps and the story." * (not self.state.admin),
        ]
        how = [shortcut("How it works", turn, "help")]
        if turn.rows.one(Place, chat=self.row.chat):
            return Card(lines, [how])
        starts = [
            shortcut(f"Start: {each.title}", turn, "newgame", name)
            for name, each in CONTENT.items()
        ]
        return Card([*lines, "GM: pick your dice to start."], [*grid(starts, 1), how])


def someone_left(turn: Turn, event: Left) -> None:
    for table in _tables(turn, event.chat):
        if seat := table.seat_of(event.user):
            leave(table, seat)


def leave(table: Table, seat: Seat) -> None:
    seating.unseat(table, seat, "left")
    kept = " Their character is kept: /join brings them back." * seat.playing
    no_gm = " The game has no GM now: a group admin can name one with /gm." * (not table.people(GM))
    table.announce(f"{seat.name} has left the game.{kept}{no_gm}")


def upgraded(turn: Turn, event: Upgraded) -> None:
    """Message ids don't carry over, so open cards are posted again. Safe to hear twice."""
    old, new, rows = event.old_chat, event.chat, turn.rows
    Message.delete().where(Message.chat == old, Message.sent_id.is_null(False)).execute()
    Message.update(chat=new, reply_to=0, due=turn.now).where(Message.chat == old).execute()
    PromptRow.update(chat=new, source=0).where(PromptRow.chat == old).execute()
    taken = Place.select(Place.topic).where(Place.chat == new)
    Place.delete().where(Place.chat == old, Place.topic.in_(taken)).execute()
    Place.update(chat=new).where(Place.chat == old).execute()
    turn.mail.chats.add(new)
    for game in rows.find(Game, chat=old):
        game.chat, game.former_chat = new, old
        if game.status in ("playing", "paused"):
            table = turn.table(game.id)
            turn.job("menu", new, game.system)
            post_again(table)


def post_again(table: Table) -> None:
    fixed = (numbered(table, number) for number in (seating.LOBBY, board.BOARD))
    for prompt in (*filter(None, fixed), *open_prompts(table)):
        if prompt.shared:
            prompt.post()


def former(chat: int) -> set[int]:
    return {game.former_chat for game in Rows().find(Game, chat=chat)}
