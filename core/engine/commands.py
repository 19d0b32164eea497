"""The commands, and finding the game that one is meant for."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from core.cards import CLOSE, Card, Choice, Page, done, grid
from core.engine.events import Said, Sender
from core.engine.features import Command
from core.engine.journal import say_changes
from core.engine.prompts import Menu
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Entry, Game, Place
from core.systems import CONTENT
from core.text import joined, mark, short
from core.typed import alike, covered, spoilers

AGAIN = ("again",)
JUST_DONE = 10  # entries of the journal


def run_command(uow: UnitOfWork, said: Said, table: Table | None = None) -> None:
    commands = uow.host.registry.commands
    known = commands.get(said.command)
    if known is None:
        unknown = _("I don't know /{command}.", command=said.command[:32])
        near = [_("Did you mean /{command}?", command=c) for c in alike(said.command, commands)[:1]]
        raise Refusal(" ".join([unknown, *near, _("/help lists the commands.")]))
    if _unused(known, said):
        UnusedInput.offer(uow, said)
        return
    if known.needs == "nothing":
        known.run(uow, said)
        return
    tables = [table] if table else _candidates(uow, known)
    if len(tables) != 1:
        WhichGame.offer(uow, said)
        return
    uow.speak(tables[0])
    if known.needs != "game":
        tables[0].actor.require_seat()
    if known.needs == "gm":
        tables[0].actor.require_gm()
    if earlier := _already_done(tables[0]):
        changes = joined("\n", say_changes(earlier.changes))
        UnusedInput.create(uow, said).copies.show(AGAIN, changes)
        return
    known.run(tables[0], said)
    if uow.private and said.message and uow.chat not in uow.mail.chats:
        uow.reply(_("Done, in “{title}”.", title=tables[0].game.title))


def _already_done(table: Table) -> Entry | None:
    """What this same command has just changed, if its sender may not have been shown that."""
    uow = table.uow
    at = uow.host.ephemerals.first_asked(uow.chat, uow.user, uow.typed, uow.now)
    entries = table.journal.latest(JUST_DONE) if at else []
    return next((each for each in entries if each.at == at and each.changes), None)


def run(at: Table | UnitOfWork, name: str, words: str = "") -> None:
    """Run a command on behalf of a button."""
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
    tables = _tables(uow, known.after_the_end) or (_tables(uow, True) if known.reads_ended else [])
    return [t for t in tables if known.needs != "gm" or not uow.private or t.actor.is_gm]


def _tables(uow: UnitOfWork, ended: bool) -> list[Table]:
    if uow.private:
        return uow.my_tables(ended)
    over = uow.session.find(Game, chat=uow.chat, status="ended") if ended else []
    return [*tables_here(uow), *(uow.table(game.id) for game in over)]


def tell_apart(table: Table, tables: list[Table]) -> str:
    """A game's title, as a label among others that may have the same."""
    game = table.game
    twins = [each.game.id for each in tables if each.game.title == game.title]
    title = short(game.title, 18)
    if game.status == "ended":
        return _("{title} (ended)", title=title)
    if len(twins) == 1:
        return game.title
    if game.id == max(twins):
        return _("{title} (newest)", title=title)
    return _("{title} (older)", title=title)


def _unused(command: Command, said: Said) -> list[str]:
    """The parts of a message that its command has no use for."""
    words = [short(said.words, 60)] if said.words and command.takes == "nothing" else []
    return [*words, *([said.media.label] if said.media and command.takes != "media" else [])]


class UnusedInput(Menu[Said]):
    """Asks before running a command without part of what was sent with it, or a second time."""

    kind = "unused input"
    State = Said

    def card(self, page: Page) -> Card:
        name = self.state.command
        go = Choice(_("Go ahead"), "go", self._go_ahead, style="primary")
        rows = [[go, done(_("Cancel"))]]
        if page == AGAIN:
            return Card([_("That /{command} is done already. Do it again?", command=name)], rows)
        unused = " · ".join(_unused(self.uow.host.registry.commands[name], self.state))
        question = _(
            "/{command} can't use “{unused}”. Go ahead without it?",
            command=name,
            unused=covered(unused, spoilers(self.state.text)),
        )
        return Card([question], rows)

    def _go_ahead(self) -> None:
        uow, said = self.uow, self.state
        self.erase()
        uow.message, uow.typed = said.message, self.row.typed
        takes = uow.host.registry.commands[said.command].takes
        text = mark("", ()) if takes == "nothing" else said.text
        run_command(uow, replace(said, media=said.media if takes == "media" else None, text=text))

    def edited(self, said: Said) -> None:
        if said.command:
            self.erase()
            run_command(self.uow, said)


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
            return Card(
                [_("Which game is /{command} for?", command=name)],
                [*grid(games, 1), [done(_("Cancel"))]],
            )
        if uow.private:
            why = (
                _("/{command} needs a game that you run.", command=name)
                if command.needs == "gm"
                else _("/{command} needs a game that you play in.", command=name)
            )
            how = _("Add me to a group and send /newgame there, or /join the game in your group.")
            return Card([f"{why} {how}"], [[done(_("Close"))]])
        systems = [
            Choice(_(each.title), system, partial(self.start, system), CLOSE)
            for system, each in CONTENT.items()
        ]
        lines = [_("There is no game here yet. To start one as its GM, pick its dice:")]
        return Card(lines, [*grid(systems, 2), [done(_("Cancel"))]])

    def start(self, system: str) -> None:
        self.uow.chat_title = self.state.chat_title  # a tap on an ephemeral message may lack it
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
