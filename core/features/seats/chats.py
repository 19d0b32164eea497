"""What happens to a chat: the bot added or removed, someone leaving, an upgrade."""

from typing import Any

from msgspec import Struct

from core import languages
from core.cards import Card, Page, grid
from core.engine.commands import shortcut
from core.engine.events import Event, Left, Membership, Upgraded
from core.engine.prompts import Menu, Prompt, SharedPrompt, load, numbered, open_prompts
from core.engine.table import Table
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.seats import board, seating
from core.i18n import _, switch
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
    return not listed or chat >= 0 or chat in listed or recall(f"before {chat}") in listed


def turn_away(uow: UnitOfWork, event: Event) -> str:
    """Why this chat isn't served, or "" if it is. A group that has just added the bot is told."""
    known_as = event.old_chat if isinstance(event, Upgraded) else event.chat
    if served(uow.host, known_as) or served(uow.host, event.chat):
        return ""
    why = _(
        "This bot serves only the groups that its host lists. This one is {chat}.", chat=event.chat
    )
    if isinstance(event, Membership) and event.was_out:
        uow.mail.enqueue(event.chat, 0, why)
    return why


def is_admin(chat: int) -> bool:
    """Whether the bot was an admin of this group when Telegram last told us."""
    return bool(recall(f"admin {chat}"))


def may_tidy(prompt: Prompt[Any], chat: int) -> bool:
    """Whether we remove the messages that its card has made needless."""
    return bool(chat < 0 and prompt.row.game and prompt.table.settings.tidy) and is_admin(chat)


def note_rank(uow: UnitOfWork, chat: int, admin: bool) -> None:
    remember(f"admin {chat}", admin)
    redraw_welcome(uow, chat)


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
    if event.chat < 0 and not event.was_out:
        note_rank(uow, event.chat, event.status == "admin")
    tables = _tables(uow, event.chat)
    for table in tables:
        uow.speak(table)
        for copy in board.copies(table) if event.status == "admin" else []:
            copy.pin = table.board_stale = True
        if event.status == "admin":
            seating.retag(table)
        if event.was_out:
            title = table.game.title
            table.announce(
                _("I'm back, and “{title}” is as you left it. See /status.", title=title)
            )
    if event.was_out and not tables:
        uow.chat = event.chat
        Welcome.create(uow, Greeting(languages.nearest(event.language))).copies.enqueue(
            event.chat, 0
        )


class Greeting(Struct):
    language: str = ""  # until the group has one


class Welcome(Menu[Greeting]):
    """The bot's first message in a group."""

    kind = "welcome"
    State = Greeting

    def card(self, page: Page) -> Card:
        uow = self.uow
        has_game = bool(uow.session.one(Place, chat=self.row.chat))
        if not (has_game or uow.group_language()):
            switch(uow.language(self.state.language))
        lines: list[Text] = [
            _(
                "{bot} runs tabletop games by post: scenes, rolls, nudges and clocks.",
                bot=bold("Slowdice"),
            )
        ]
        if not is_admin(self.row.chat):
            lines.append(
                _(
                    "I work as I am. As an admin I could also pin the board, and see ordinary "
                    "posts for recaps and the story."
                )
            )
        how = [
            shortcut(_("How it works"), uow, "help"),
            shortcut(_("🌐 Language"), uow, "language"),
        ]
        if has_game:
            return Card(lines, [how])
        starts = [
            shortcut(_("Start: {system}", system=_(each.title)), uow, "newgame", name)
            for name, each in CONTENT.items()
        ]
        return Card([*lines, _("GM: pick your dice to start.")], [*grid(starts, 1), how])


def redraw_welcome(uow: UnitOfWork, chat: int) -> None:
    """It offers to start a game only while there is none."""
    for row in uow.session.find(PromptRow, chat=chat, source=0, kind=Welcome.kind):
        load(uow, row).touch()


def someone_left(uow: UnitOfWork, event: Left) -> None:
    for table in _tables(uow, event.chat):
        if seat := table.seats.of(event.user):
            leave(table, seat)


def leave(table: Table, seat: Seat) -> None:
    table.uow.speak(table)
    seating.unseat(table, seat, "left")
    sentences = [_("{name} has left the game.", name=seat.name)]
    if seat.playing:
        sentences.append(_("Their character is kept: /join brings them back."))
    if not table.seats.people(GM):
        sentences.append(_("The game has no GM now: a group admin can name one with /gm."))
    table.announce(" ".join(sentences))


def upgraded(uow: UnitOfWork, event: Upgraded) -> None:
    """Message ids don't carry over, so open cards are posted again. Safe to hear twice."""
    old, new, rows = event.old_chat, event.chat, uow.session
    remember(f"before {new}", old)
    if recall(f"admin {new}") is None:
        remember(f"admin {new}", is_admin(old))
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
