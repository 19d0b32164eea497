"""The commands, and finding the game that one is meant for."""

from functools import partial
from typing import Any

from core.cards import CLOSE, Card, Choice, Page, done, grid
from core.engine.events import Said, Sender
from core.engine.features import Command
from core.engine.prompts import Menu
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.refusal import Refusal
from core.store.models import Game, Place
from core.systems import CONTENT
from core.text import mark, short
from core.typed import alike


def run_command(uow: UnitOfWork, said: Said, table: Table | None = None) -> None:
    commands = uow.host.registry.commands
    known = commands.get(said.command)
    if known is None:
        near = "".join(f" Did you mean /{name}?" for name in alike(said.command, commands)[:1])
        raise Refusal(f"I don't know /{said.command[:32]}.{near} /help lists the commands.")
    if known.needs == "nothing":
        known.run(uow, said)
        return
    tables = [table] if table else _candidates(uow, known)
    if len(tables) != 1:
        WhichGame.offer(uow, said)
        return
    if known.needs != "game":
        tables[0].actor.require_seat()
    if known.needs == "gm":
        tables[0].actor.require_gm()
    known.run(tables[0], said)
    if uow.private and said.message and uow.chat not in uow.mail.chats:
        uow.reply(f"Done, in “{tables[0].game.title}”.")


def run(at: Table | UnitOfWork, name: str, words: str = "") -> None:
    """Obey a command for a button."""
    table, uow = (at, at.uow) if isinstance(at, Table) else (None, at)
    sender = Sender(uow.me.id, uow.me.name, uow.me.username)
    said = Said(uow.chat, uow.topic, 0, sender, name, mark("", words), chat_title=uow.chat_title)
    run_command(uow, said, table)


def shortcut(
    label: str, at: Table | UnitOfWork, name: str, words: str = "", **details: Any
) -> Choice:
    return Choice(label, f"/{name}{words}", partial(run, at, name, words), **details)


def tables_here(uow: UnitOfWork) -> list[Table]:
    """The game of this topic, or else every game in the group."""
    places = uow.session.find(Place, chat=uow.chat)
    here = [place for place in places if place.topic == uow.topic] or places
    return [uow.table(game) for game in dict.fromkeys(place.game for place in here)]


def _candidates(uow: UnitOfWork, known: Command) -> list[Table]:
    if uow.private:
        tables = uow.my_tables(known.after_the_end)
        return [table for table in tables if table.actor.is_gm or known.needs != "gm"]
    tables = tables_here(uow)
    ended = uow.session.find(Game, chat=uow.chat, status="ended") if known.after_the_end else []
    return [*tables, *(uow.table(game.id) for game in ended)]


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
        uow, name = self.uow, self.state.command
        command = uow.host.registry.commands[name]
        if tables := _candidates(uow, command):
            games = [
                Choice(
                    tell_apart(table, tables), f"game.{table.game.id}", partial(self.take, table)
                )
                for table in tables
            ]
            return Card([f"Which game is /{name} for?"], [*grid(games, 1), [done("Cancel")]])
        if uow.private:
            role = "run" if command.needs == "gm" else "play in"
            how = "Add me to a group and send /newgame there, or /join the game in your group."
            return Card([f"/{name} needs a game that you {role}. {how}"], [[done("Close")]])
        systems = [
            Choice(each.title, system, partial(self.start, system), CLOSE)
            for system, each in CONTENT.items()
        ]
        lines = ["There is no game here yet. To start one as its GM, pick its dice:"]
        return Card(lines, [systems, [done("Cancel")]])

    def start(self, system: str) -> None:
        run(self.uow, "newgame", system)
        self.take(tables_here(self.uow)[0])

    def take(self, table: Table) -> None:
        uow = self.uow
        bound = uow.private or uow.session.one(Place, chat=uow.chat, topic=uow.topic)
        if not bound and table.game.status != "ended":
            uow.session.add(Place, game=table.game.id, chat=uow.chat, topic=uow.topic)
        self.erase()
        uow.message, uow.typed = self.state.message, self.row.typed
        run_command(uow, self.state, table)
