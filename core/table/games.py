"""Starting and joining a game."""

import re
from functools import partial

from core.cards import Card, Choice, Page, ticked
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.store.models import Game, Place
from core.store.values import House
from core.systems import CONTENT
from core.table import board, chats, seating
from core.table.commands import command, shortcut
from core.table.events import Said
from core.table.prompts import Blank, Menu, Prompt
from core.table.scene_commands import Casting, SceneMenu
from core.table.scenes import first_roll
from core.table.table import Table
from core.table.turn import Turn
from core.text import Text, bold
from core.typed import NAME_LIMIT, leading, named


def require_free_place(turn: Turn) -> None:
    if turn.private:
        raise Refusal("A game lives in a group. Add me to yours, and send /newgame there.")
    place = turn.rows.one(Place, chat=turn.chat, topic=turn.topic)
    if place:
        game = turn.table(place.game).game
        if game.topic == turn.topic:
            raise Refusal(f"“{game.title}” is being played here. /join it, or its GM can /endgame.")
        turn.rows.drop(place)  # it was only borrowed, for chatter


@command("newgame", "Start a game here, as its GM", "nothing")
def new_game(turn: Turn, said: Said) -> None:
    require_free_place(turn)
    systems = {word: name for name in CONTENT for word in (name, name.removesuffix("s"))}
    word, title = leading(said.words, systems)
    game = turn.rows.add(
        Game,
        chat=turn.chat,
        topic=turn.topic,
        title=named(title or _default_title(turn), "title"),
        system=systems[word] if word else next(iter(CONTENT)),
        house=House(zone=turn.me.zone),
        active_at=turn.now,
    )
    table = turn.table(game.id)
    seating.add_seat(table, GM, "GM")
    seating.add_seat(table, PARTY, "Party")
    seating.seat_for(table, turn.me).gm = True
    Lobby.create(table, Blank()).row.number = seating.LOBBY
    board.put_up(table)
    settle_in(table)


def _default_title(turn: Turn) -> str:
    """The group's, with a number from its second game on."""
    earlier = len(turn.rows.find(Game, chat=turn.chat))
    return (turn.chat_title[: NAME_LIMIT - 6] or "Our game") + f" {earlier + 1}" * bool(earlier)


def settle_in(table: Table) -> None:
    """Bind the game to the place that it names, and give that chat its command menu."""
    game = table.game
    table.turn.rows.add(Place, game=game.id, chat=game.chat, topic=game.topic)
    set_system(table, game.system)
    chats.redraw_welcome(table.turn, game.chat)


def set_system(table: Table, system: str) -> None:
    table.game.system = system
    table.turn.job("menu", table.game.chat, system)


class Lobby(Prompt[Blank]):
    kind = "lobby"
    State = Blank

    def title(self) -> str:
        return self.table.game.title

    def card(self, page: Page) -> Card:
        table, game = self.table, self.table.game
        gms = ", ".join(person.name for person in table.people(GM))
        lines: list[Text] = [
            [bold(game.title), f" · {CONTENT[game.system].title}"],
            f"GM: {gms or 'nobody'}",
            f"Players: {table.names(table.players) or 'none yet'}",
            "Players: tap Join, then open our private chat, for nudges and secrets.",
        ]
        if game.status == "ended":
            return Card([*lines[:3], "This game has ended."])
        systems = [
            Choice(
                ticked(each.title, name == game.system),
                name,
                partial(set_system, table, name),
                who={GM},
            )
            for name, each in CONTENT.items()
        ]
        running = [
            Choice("Set a scene", "scene", self._scene, who={GM}),
            shortcut("Call a roll", table, first_roll(table).command, who={GM}),
        ]
        join = Choice("Join", "join", self._join, style="primary")
        return Card(lines, [[join, Choice("Open private chat", start="todo")], running, systems])

    def _join(self) -> str:
        table = self.table
        if table.me and table.me.playing:
            raise Refusal(f"You are in, as {table.me.name}. /sheet edits your character.")
        if table.is_gm:
            raise Refusal("You are the GM. To play a character as well, send /join and its name.")
        return f"You are in, as {seating.join(table).name}. /sheet names and edits your character."

    def _scene(self) -> None:
        SceneMenu.offer(self.table, Casting([]), ("write",))


@command("join", "Join the game", "game")
def join(table: Table, said: Said) -> None:
    if table.is_gm and not said.words and table.actor not in table.players:
        raise Refusal("You are the GM. To play a character as well, send /join and its name.")
    seating.join(table, re.sub("(?i)^as ", "", said.words))
    Joined.offer(table, Blank())


class Joined(Menu[Blank]):
    kind = "joined"
    State = Blank

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.me is None:
            return None
        closed = not self.turn.me.reachable
        lines: list[Text] = [
            [bold(table.me.name), f" is in {table.game.title}."],
            "Open our private chat once, so that nudges and secrets can reach you." * closed,
        ]
        private = [Choice("Open private chat", start="todo")] * closed
        return Card(lines, [[*private, shortcut("My sheet", table, "sheet")]])
