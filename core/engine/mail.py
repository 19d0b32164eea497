"""Queueing messages. Nothing is sent, or even drawn, until the move is committed."""

from math import inf

from peewee import SQL

from core.store.models import Game, Message
from core.store.session import GIVEN, prepared
from core.text import Text, mark
lazy from core.engine.unit_of_work import UnitOfWork

HELD = inf  # the due time of a message to a chat that is closed to us
URGENT = "urgent"  # the delivery mode that goes ahead of all else in its chat
REMOVAL = "removal"  # as urgent, for deleting a message that isn't ours
REACTION = "reaction"  # in place of its words
SHOWN = "shown"  # a menu's page, posted once for everyone and without its buttons
QUESTION = "question"  # an ephemeral one that has been sent

_held = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due > GIVEN)
    .where((Message.due == GIVEN) | (Message.tries > SQL("0")))
)
_newest = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.sent_id > GIVEN)
    .order_by(Message.sent_id.desc())
    .limit(GIVEN)
)


class Mail:
    """A unit of work's changes to the outbox."""

    def __init__(self, uow: UnitOfWork) -> None:
        self.uow = uow
        self.chats: set[int] = set()  # that now have something owed

    def enqueue(
        self, chat: int, topic: int, text: Text = (), personal: bool = False, **details: object
    ) -> Message:
        """A `personal` one is for the acting user, and is ephemeral where it can be."""
        uow = self.uow
        self.chats.add(chat)
        if personal and self._is_ephemeral(chat):
            details |= {"only_for": uow.user, "opening": uow.opening}
        return uow.session.add(
            Message,
            chat=chat,
            topic=topic,
            text=mark("", text),
            due=uow.now,
            cause=uow.user if chat == uow.chat else 0,
            **details,
        )

    def _is_ephemeral(self, chat: int) -> bool:
        uow = self.uow
        if not (chat == uow.chat < 0 and uow.user):
            return False
        in_hand = [table.game for table in uow.tables.values() if table.game.chat == chat]
        games = in_hand or [g for g in uow.session.find(Game, chat=chat) if g.status != "ended"]
        wanted = all(game.settings.personal_menus for game in games)
        return wanted and uow.host.ephemerals.reach(chat, uow.user, uow.now)

    def redraw(self, message: Message) -> None:
        uow = self.uow
        message.version += 1
        if message.due is None:
            message.due = uow.now
            message.cause = uow.user if message.owner == uow.user else 0
        if message is uow.tapped:
            message.cause, message.opening = uow.user, uow.opening if message.only_for else None
        self.chats.add(message.chat)

    def retire(self, message: Message) -> None:
        """The card has moved on to a newer message, so this one goes."""
        message.status = "replaced"
        self.redraw(message)

    def delete_ephemeral(self, chat: int, user: int, id: int) -> None:
        """One that no row stands for any more."""
        self.delete(self.enqueue(chat, 0, sent_id=0, only_for=user, ephemeral_id=id))

    def delete(self, message: Message) -> None:
        message.status, message.prompt, message.owner, message.page = "deleted", None, 0, ""
        message.text, message.due = mark("", ()), None
        self.redraw(message)

    def remove_theirs(self, chat: int, message: int) -> None:
        """Delete someone's own message, ahead of all else. If we may not, it is left as it is."""
        if message:
            self.delete(self.enqueue(chat, 0, sent_id=message, delivery_mode=REMOVAL))

    def latest(self, chat: int, most: int, after: int = 0) -> list[Message]:
        """The cards last sent to a chat, newest first, after the acting user's ephemeral ones."""
        own = self.ephemerals(chat, self.uow.user)[:most] if chat < 0 else []
        return own + self.uow.session.hold(Message, _newest(chat, after, most))

    def ephemerals(self, chat: int, user: int) -> list[Message]:
        """Those that someone has been sent, newest first."""
        return self.uow.session.find(Message, chat=chat, sent_id=0, only_for=user)[::-1]

    def release(self, chat: int) -> None:
        """We have heard from this chat, so what was held or put off may go through now."""
        for message in self.uow.session.hold(Message, _held(chat, self.uow.now, HELD)):
            message.due = self.uow.now
            self.chats.add(chat)
