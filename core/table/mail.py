"""Owing messages. Nothing is sent, or even drawn, until the move is committed."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from core.store.models import Message
from core.store.rows import GIVEN, prepared
from core.text import Text, mark

if TYPE_CHECKING:
    from core.table.turn import Turn

HELD = inf  # the due time of a message to a chat that is closed to us

_held = prepared(Message.select().where(Message.chat == GIVEN, Message.due == GIVEN))
_newest = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.sent_id > GIVEN)
    .order_by(Message.sent_id.desc())
    .limit(GIVEN)
)


class Mail:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.chats: set[int] = set()  # that now have something owed

    def owe(self, chat: int, topic: int, text: Text = (), **details: object) -> Message:
        turn = self.turn
        self.chats.add(chat)
        return turn.rows.add(
            Message,
            chat=chat,
            topic=topic,
            text=mark("", text),
            due=turn.now,
            cause=turn.user if chat == turn.chat else 0,
            **details,
        )

    def redraw(self, message: Message) -> None:
        message.version += 1
        if message.due is None:
            message.due = self.turn.now
            message.cause = self.turn.user if message.owner == self.turn.user else 0
        self.chats.add(message.chat)

    def retire(self, message: Message) -> None:
        """The card has moved on to a newer message, so this one loses its buttons."""
        message.fate = "retired"
        self.redraw(message)

    def delete(self, message: Message) -> None:
        message.fate, message.prompt, message.owner, message.page = "deleted", None, 0, ""
        message.text, message.due = mark("", ()), None
        self.redraw(message)

    def latest(self, chat: int, most: int, after: int = 0) -> list[Message]:
        """The cards last sent to a chat, newest first."""
        return self.turn.rows.hold(Message, _newest(chat, after, most))

    def release(self, chat: int) -> None:
        """We have heard from this chat, so what was held for it may go through now."""
        for message in self.turn.rows.hold(Message, _held(chat, HELD)):
            message.due = self.turn.now
            self.chats.add(chat)
