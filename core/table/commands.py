"""The commands, and finding the game that one is meant for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

from core.cards import CLOSE, Card, Choice, Page, done, grid
from core.refusal import Refusal
from core.store.models import Game, Place
from core.systems import CONTENT
from core.table.events import Said, Sender
from core.table.prompts import Menu
from core.table.table import Table
from core.table.turn import Turn
from core.text import mark, short
from core.typed import alike

F = TypeVar("F", bound=Callable[[Any, Said], None])
Needs: TypeAlias = Literal["nothing", "game", "seat", "gm"]


@dataclass
class Command:
    run: Callable[[Any, Said], None]  # given the turn if it needs nothing, and else the table
    about: str
    needs: Needs
    after_the_end: bool


COMMANDS: dict[str, Command] = {}


def command(name: str, about: str, needs: Needs, after_the_end: bool = False) -> Callable[[F], F]:
    def register(run: F) -> F:
        COMMANDS[name] = Command(run, about, needs, after_the_end)
        return run

    return register


def obey(turn: Turn, said: Said, table: Table | None = None) -> None:
    known = COMMANDS.get(said.command)
    if known is None:
        near = "".join(f" Did you mean /{name}?" for name in alike(said.command, COMMANDS)[:1])
        raise Refusal(f"I don't know /{said.command[:32]}.{near} /help lists the commands.")
    if known.needs == "nothing":
        known.run(turn, said)
        return
    tables = [table] if table else _candidates(turn, known)
    if len(tables) != 1:
        WhichGame.offer(turn, said)
        return
    if known.needs != "game":
        tables[0].require_seat()
    if known.needs == "gm":
        tables[0].require_gm()
    known.run(tables[0], said)
    if turn.private and said.message and turn.chat not in turn.mail.chats:
        turn.reply(f"Done, in “{tables[0].game.title}”.")


def run(at: Table | Turn, name: str, words: str = "") -> None:
    """Obey a command for a button."""
    table, turn = (at, at.turn) if isinstance(at, Table) else (None, at)
    sender = Sender(turn.me.id, turn.me.name, turn.me.username)
    said = Said(turn.chat, turn.topic, 0, sender, name, mark("", words), chat_title=turn.chat_title)
    obey(turn, said, table)


def shortcut(label: str, at: Table | Turn, name: str, words: str = "", **details: Any) -> Choice:
    return Choice(label, f"/{name}{words}", partial(run, at, name, words), **details)


def tables_here(turn: Turn) -> list[Table]:
    """The game of this topic, or else every game in the group."""
    places = turn.rows.find(Place, chat=turn.chat)
    here = [place for place in places if place.topic == turn.topic] or places
    return [turn.table(game) for game in dict.fromkeys(place.game for place in here)]


def _candidates(turn: Turn, known: Command) -> list[Table]:
    if turn.private:
        tables = turn.my_tables(known.after_the_end)
        return [table for table in tables if table.is_gm or known.needs != "gm"]
    tables = tables_here(turn)
    ended = turn.rows.find(Game, chat=turn.chat, status="ended") if known.after_the_end else []
    return [*tables, *(turn.table(game.id) for game in ended)]


def tell_apart(table: Table, tables: list[Table]) -> str:
    """A game's title, as a label among others that may have the same."""
    game = table.game
    twins = [each.game.id for each in tables if each.game.title == game.title]
    age = "newest" if game.id == max(twins) else "older"
    note = "ended" if game.status == "ended" else age * (len(twins) > 1)
    return f"{short(game.title, 18)} ({note})" if note else game.title


class WhichGame(Menu[Said]):
    """Keeps a command until there is exactly one game for it."""

    kind = "which game"
    State = Said

    def card(self, page: Page) -> Card | None:
        turn, name = self.turn, self.state.command
        if tables := _candidates(turn, COMMANDS[name]):
            games = [
                Choice(
                    tell_apart(table, tables), f"game.{table.game.id}", partial(self.take, table)
                )
                for table in tables
            ]
            return Card([f"Which game is /{name} for?"], [*grid(games, 1), [done("Cancel")]])
        if turn.private:
            role = "run" if COMMANDS[name].needs == "gm" else "play in"
            how = "Add me to a group and send /newgame there, or /join the game in your group."
            return Card([f"/{name} needs a game that you {role}. {how}"], [[done("Close")]])
        systems = [
            Choice(each.title, system, partial(self.start, system), CLOSE)
            for system, each in CONTENT.items()
        ]
        lines = ["There is no game here yet. To start one as its GM, pick its dice:"]
        return Card(lines, [systems, [done("Cancel")]])

    def start(self, system: str) -> None:
        run(self.turn, "newgame", system)
        self.take(tables_here(self.turn)[0])

    def take(self, table: Table) -> None:
        turn = self.turn
        bound = turn.private or turn.rows.one(Place, chat=turn.chat, topic=turn.topic)
        if not bound and table.game.status != "ended":
            turn.rows.add(Place, game=table.game.id, chat=turn.chat, topic=turn.topic)
        self.erase()
        turn.message, turn.typed = self.state.message, self.row.typed
        obey(turn, self.state, table)
