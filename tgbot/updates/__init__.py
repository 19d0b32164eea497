"""Reading Telegram's updates into the game's events."""

import logging
import re
from typing import Any, Literal, NamedTuple

import msgspec
from telegram.constants import ChatMemberStatus, ChatType

from core.engine.events import Event, Left, Membership, Said, Sender, Tapped, Upgraded, Upload
from core.text import excerpt, plain
from tgbot.updates import content, wire

log = logging.getLogger(__name__)

ALLOWED = ["message", "edited_message", "callback_query", "my_chat_member"]

_COMMAND = re.compile(
    r"[\s\u200b-\u200f]*/([A-Za-z0-9_]++)(?:@([A-Za-z0-9_]++))?+(?![\w/])[^\S\n]*"
)
_OUT = (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)


class Incoming(NamedTuple):
    id: int
    query: str  # the id by which a tap is answered
    event: Event | None  # None if it is no business of ours, or can't be read


def read_batch(fetched: list[dict[str, Any]], username: str) -> list[Incoming]:
    """Each is read on its own, so that one that can't be spoils no other."""
    return [read(fields, username) for fields in fetched]


def read(fields: dict[str, Any], username: str) -> Incoming:
    update: wire.Update | wire.Envelope
    try:
        update = msgspec.convert(fields, wire.Update)
        event = _event(update, username)
    except (msgspec.ValidationError, RecursionError) as error:
        update, event = msgspec.convert(fields, wire.Envelope), None
        log.error("Update %s can't be read, and is passed over: %s", update.update_id, error)
    query = update.callback_query
    return Incoming(update.update_id, query.id if query else "", event)


def _event(update: wire.Update, username: str) -> Event | None:
    if update.callback_query:
        return _tapped(update.callback_query)
    if update.my_chat_member:
        return _membership(update.my_chat_member)
    if message := update.message or update.edited_message:
        if not (message.chat.id and (message.message_id or message.ephemeral_message_id)):
            raise msgspec.ValidationError("The message has no chat or no id")
        edited = update.message is None
        return _service(message, username) or _message(message, username, edited)
    return None


def _tapped(query: wire.CallbackQuery) -> Tapped | None:
    if (message := query.message) is None:
        return None
    chat, sender = message.chat, _sender(query.sender)
    topic, id, ephemeral = _topic(message), message.message_id, message.ephemeral_message_id
    return Tapped(chat.id, topic, id, sender, query.data, chat.title, query.id, ephemeral)


def _membership(change: wire.ChatMemberUpdated) -> Membership | None:
    if change.chat.type == ChatType.CHANNEL:
        return None
    member = change.new_chat_member
    status: Literal["admin", "member"] = (
        "admin" if member.status == ChatMemberStatus.ADMINISTRATOR else "member"
    )
    out = member.status in _OUT or not member.is_member
    return Membership(change.chat.id, "out" if out else status)


def _service(message: wire.Message, username: str) -> Event | None:
    chat = message.chat.id
    if message.migrate_to_chat_id:
        return Upgraded(message.migrate_to_chat_id, chat)
    if message.migrate_from_chat_id:
        return Upgraded(chat, message.migrate_from_chat_id)
    if message.left_chat_member:
        return Left(chat, message.left_chat_member.id)
    # Only this tells an arrival from an upgrade, whose my_chat_member looks like one.
    if message.group_chat_created or any(u.username == username for u in message.new_chat_members):
        adder = message.sender
        return Membership(chat, "member", True, adder.language_code if adder else "")
    return None


def _message(message: wire.Message, username: str, edited: bool) -> Said | None:
    said = _said(message)
    if not (said.length or said.media or said.unsupported):
        return None
    said.edited = edited
    # A forwarded command was given somewhere else, by someone else.
    command = _COMMAND.match(plain(said.text)) if message.forward_origin is None else None
    if command:
        if command[2] and command[2].lower() != username.lower():
            return None
        said.command, said.for_us = command[1].lower(), bool(command[2])
        said.text = excerpt(said.text, command.end())
    return said


def _sender(user: wire.User) -> Sender:
    return Sender(user.id, user.first_name, user.username, user.language_code)


def _topic(message: wire.Message | wire.MessageRef) -> int:
    return message.message_thread_id if message.is_topic_message else 0


def _said(message: wire.Message) -> Said:
    topic, reply, file = _topic(message), message.reply_to_message, message.document
    ephemeral_reply = reply.ephemeral_message_id if reply else 0
    # In a topic, a plain post comes as a reply to the topic's first message.
    if reply and (reply.message_id in (0, topic) or reply.forum_topic_created is not None):
        reply = None
    keys = message.reply_markup.inline_keyboard if message.reply_markup else []
    said = Said(
        chat=message.chat.id,
        topic=topic,
        message=message.message_id,
        sender=_sender(message.sender) if message.sender and not message.sender_chat else None,
        text=content.formatted(
            message.text or message.caption, message.entities or message.caption_entities
        ),
        media=content.media_of(message, message.has_media_spoiler),
        reply=_said(reply) if reply else None,
        chat_title=message.chat.title,
        at=message.date,
        album=bool(message.media_group_id and not message.caption and not file),
        in_album=bool(message.media_group_id),
        button=next((key.callback_data for row in keys for key in row if key.callback_data), ""),
        unsupported=_is_unsupported(message),
        ephemeral=message.ephemeral_message_id,
        ephemeral_reply=ephemeral_reply,
    )
    if file and not message.animation:
        said.upload = Upload(file.file_id, file.file_name, file.file_size)
    if message.rich_message:
        _read_rich(message.rich_message, said)
    said.length = len(plain(said.text).encode("utf-16-le")) // 2
    return said


def _is_unsupported(message: wire.Message) -> bool:
    return bool(
        message.poll
        or message.location
        or message.contact
        or message.dice
        or message.checklist
        or message.story
        or message.game
        or message.paid_media
        or (message.live_photo and not message.photo)
    )


def _read_rich(whole: wire.Block, said: Said) -> None:
    blocks = list(content.blocks_in(whole))
    media = [found for block in blocks if (found := content.media_of(block, block.has_spoiler))]
    said.text, said.media = content.rich_text(whole), next(iter(media), None)
    said.unsupported = len(media) > 1 or any(block.type == "map" for block in blocks)
