"""Reading Telegram's updates into the game's events."""

import re
from typing import Any, Literal

from core.engine.events import Event, Left, Membership, Said, Sender, Tapped, Upgraded, Upload
from core.media import Media
from core.text import Mark, excerpt, plain

ALLOWED = ["message", "edited_message", "callback_query", "my_chat_member"]

_COMMAND = re.compile(
    r"[\s\u200b-\u200f]*/([A-Za-z0-9_]++)(?:@([A-Za-z0-9_]++))?+(?![\w/])[^\S\n]*"
)
_STYLES = {"bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre"}
_STYLES |= {"blockquote", "expandable_blockquote", "text_link", "text_mention"}
_CONTENT = {
    "text",
    "photo",
    "document",
    "voice",
    "video",
    "video_note",
    "audio",
    "animation",
    "sticker",
}


def read(update: dict[str, Any], username: str) -> Event | None:
    """None for an update that is no business of ours."""
    if query := update.get("callback_query"):
        message = query.get("message")
        if message is None:
            return None
        chat = message["chat"]
        sender, title = _sender(query["from"]), chat.get("title", "")
        data = query.get("data", "")
        return Tapped(chat["id"], _topic(message), message["message_id"], sender, data, title)
    if change := update.get("my_chat_member"):
        if change["chat"]["type"] == "channel":
            return None
        new, old = change["new_chat_member"], change["old_chat_member"]
        status: Literal["admin", "member"] = (
            "admin" if new["status"] == "administrator" else "member"
        )
        chat, sender = change["chat"]["id"], _sender(change["from"])
        return Membership(chat, sender, "out" if _is_out(new) else status, _is_out(old))
    message = update.get("message") or update.get("edited_message")
    if message is None:
        return None
    chat = message["chat"]["id"]
    if new_chat := message.get("migrate_to_chat_id"):
        return Upgraded(new_chat, chat)
    if old_chat := message.get("migrate_from_chat_id"):
        return Upgraded(chat, old_chat)
    if member := message.get("left_chat_member"):
        return Left(chat, member["id"])
    if _CONTENT.isdisjoint(message):
        return None
    said = _said(message)
    said.edited = "edited_message" in update
    # A forwarded command was given somewhere else, by someone else.
    command = None if "forward_origin" in message else _COMMAND.match(plain(said.text))
    if command:
        if command[2] and command[2].lower() != username.lower():
            return None
        said.command, said.for_us = command[1].lower(), bool(command[2])
        said.text = excerpt(said.text, command.end())
    return said


def _is_out(member: dict[str, Any]) -> bool:
    return member["status"] in ("left", "kicked") or member.get("is_member") is False


def _sender(user: dict[str, Any]) -> Sender:
    return Sender(user["id"], user["first_name"], user.get("username", ""))


def _topic(message: dict[str, Any]) -> int:
    return int(message.get("message_thread_id", 0)) if message.get("is_topic_message") else 0


def _said(message: dict[str, Any]) -> Said:
    topic, reply, file = _topic(message), message.get("reply_to_message"), message.get("document")
    # In a topic, a plain post comes as a reply to the topic's first message.
    if reply and (reply["message_id"] == topic or "forum_topic_created" in reply):
        reply = None
    known = "from" in message and "sender_chat" not in message
    keys = message.get("reply_markup", {}).get("inline_keyboard", [])
    return Said(
        chat=message["chat"]["id"],
        topic=topic,
        message=message["message_id"],
        sender=_sender(message["from"]) if known else None,
        text=formatted(
            message.get("text") or message.get("caption", ""),
            message.get("entities") or message.get("caption_entities", []),
        ),
        media=Media("photo", message["photo"][-1]["file_id"]) if "photo" in message else None,
        upload=Upload(file["file_id"], file.get("file_name", ""), file.get("file_size", 0))
        if file and "animation" not in message
        else None,
        reply=_said(reply) if reply else None,
        chat_title=message["chat"].get("title", ""),
        at=message["date"],
        album="media_group_id" in message and "caption" not in message and not file,
        in_album="media_group_id" in message,
        button=next(
            (key["callback_data"] for row in keys for key in row if "callback_data" in key), ""
        ),
    )


def _outermost(entity: dict[str, Any]) -> tuple[int, int, bool, bool]:
    """Of several on the same words, a quote goes outside and code inside."""
    kind = entity["type"]
    return entity["offset"], -entity["length"], "quote" not in kind, kind in ("code", "pre")


def formatted(text: str, entities: list[dict[str, Any]]) -> Mark:
    """Entities nest, and count UTF-16 units."""
    styled = [entity for entity in entities if entity["type"] in _STYLES]
    if not styled:
        return Mark("", [text])
    units, whole, at = text.encode("utf-16-le"), Mark("", []), 0
    within = [(whole, len(units) // 2)]

    def read_to(end: int) -> None:
        nonlocal at
        if end > at:
            within[-1][0].parts.append(units[at * 2 : end * 2].decode("utf-16-le", "replace"))
            at = end

    for entity in sorted(styled, key=_outermost):
        while len(within) > 1 and within[-1][1] <= entity["offset"]:
            read_to(within[-1][1])
            within.pop()
        read_to(entity["offset"])
        value = entity["user"]["id"] if "user" in entity else entity.get("url", "")
        mark = Mark(entity["type"].removeprefix("text_"), [], str(value))
        within[-1][0].parts.append(mark)
        within.append((mark, min(entity["offset"] + entity["length"], within[-1][1])))
    while within:
        read_to(within[-1][1])
        within.pop()
    return whole
