"""The methods that post, edit, delete and pin messages."""

from tgbot.practice.server import ephemeral
from tgbot.practice.server.chats import MAX_CAPTION, MAX_TEXT, Chat
from tgbot.practice.server.entities import check_entities, tidy
from tgbot.practice.server.files import (
    CAPTIONLESS,
    COVERABLE,
    MAX_PHOTO,
    MAX_UPLOAD,
    File,
    picture_size,
)
from tgbot.practice.server.keyboards import checked_markup
from tgbot.practice.server.markup import parse_html
from tgbot.practice.server.messages import Message
from tgbot.practice.server.wire import ApiError, Json, Upload, bad
from tgbot.practice.server.world import World

DELETABLE = 48 * 3600
MAX_TIME = 31  # UTF-16 units under a formatted time
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly "
    "the same as a current content and reply markup of the message"
)


def send(world: World, params: Json, kind: str = "text message") -> Json:
    """Post a "text message", or media of some kind. What a kind doesn't take is ignored."""
    chat = world.reach(params)
    if not chat.can_send or (kind == "photo" and not chat.can_send_photos):
        raise bad(f"not enough rights to send {kind}s to the chat")
    field = "text" if kind == "text message" else "caption"
    text, entities = _words(world, {} if kind in CAPTIONLESS else params, field)
    only_for = ephemeral.receiver(world, chat, params)
    reply_to = _replied(chat, params)
    topic = params.get("message_thread_id") or (reply_to.topic if reply_to else None)
    topic_start = chat.topic_start(topic) if topic else None
    message = Message(
        world.bot,
        text,
        entities,
        checked_markup(params.get("reply_markup", {})),
        file=None if field == "text" else _file(world, params, kind),
        reply_to=reply_to or topic_start,
        topic=topic,
        silent=params.get("disable_notification", False),
        spoiler=kind in COVERABLE and params.get("has_spoiler", False),
        only_for=only_for,
        lost=only_for is not None and world.ephemeral == "loses",
    )
    world.spend(chat, only_for)
    return chat.post(message).json()


def edit(world: World, params: Json, field: str | None) -> Json:
    chat = world.reach(params)
    return _edit(chat, named(chat, params, "edit"), params, field).json()


def edit_ephemeral(world: World, params: Json, field: str | None) -> bool:
    chat = world.reach(params)
    _edit(chat, ephemeral.named(world, chat, params, "edit"), params, field)
    return True


def _edit(chat: Chat, message: Message, params: Json, field: str | None) -> Message:
    """Replace the keyboard, and the "text" or "caption". A keyboard left out is removed."""
    world = chat.world
    if not message.from_bot or message.force_reply or message.service:
        raise bad("message can't be edited")
    captionless = message.file and message.file.kind in CAPTIONLESS
    if field and (captionless or field != ("caption" if message.file else "text")):
        raise bad(f"there is no {field} in the message to edit")
    text, entities = _words(world, params, field) if field else (message.text, message.entities)
    markup = checked_markup(params.get("reply_markup", {}))
    if "force_reply" in markup:
        raise bad("inline keyboard expected")
    if field and message.only_for and len(text) > ephemeral.MAX_EDIT:
        raise bad("MESSAGE_TOO_LONG")
    world.spend(chat, message.only_for)
    if (text, entities, markup) == (message.text, message.entities, message.markup):
        raise bad(NOT_MODIFIED)
    message.text, message.entities, message.markup = text, entities, markup
    chat.mark_edited(message)
    return message


def delete(world: World, params: Json) -> bool:
    chat = world.reach(params)
    message = named(chat, params, "delete")
    if world.now() - message.at > DELETABLE or not (message.from_bot or chat.can_delete):
        raise bad("message can't be deleted")
    chat.delete(message)
    return True


def delete_ephemeral(world: World, params: Json) -> bool:
    chat = world.reach(params)
    chat.delete(ephemeral.named(world, chat, params, "delete"))
    return True


def pin(world: World, params: Json) -> bool:
    chat = _pinboard(world, params)
    message = named(chat, params, "pin")
    if message not in chat.pins:
        chat.pins.append(message)
        chat.note(world.bot, message.topic, pinned_message=message.json(nested=True))
    return True


def unpin(world: World, params: Json) -> bool:
    chat = _pinboard(world, params)
    latest = {"message_id": chat.pinned.id} if chat.pinned else {}
    message = named(chat, latest | params, "unpin")
    if message in chat.pins:
        chat.pins.remove(message)
    return True


def _pinboard(world: World, params: Json) -> Chat:
    chat = world.reach(params)
    if not chat.can_pin:
        raise bad("not enough rights to manage pinned messages in the chat")
    world.spend(chat)
    return chat


def named(chat: Chat, params: Json, verb: str) -> Message:
    if not (message := chat.timeline.get(params.get("message_id", 0))):
        raise bad(f"message to {verb} not found")
    return message


def _replied(chat: Chat, params: Json) -> Message | None:
    reply = params.get("reply_parameters") or params | {
        "message_id": params.get("reply_to_message_id")
    }
    if not reply.get("message_id"):
        known = chat.world.ephemeral != "ignores"
        return chat.ephemerals.get(reply.get("ephemeral_message_id", 0)) if known else None
    message = chat.timeline.get(reply["message_id"])
    if not message and not reply.get("allow_sending_without_reply"):
        raise bad("message to be replied not found")
    return message


def _words(world: World, params: Json, field: str) -> tuple[str, list[Json]]:
    text, mode = params.get(field, ""), params.get("parse_mode", "").lower()
    if mode == "html":
        text, entities = parse_html(text)
    elif mode:
        raise bad("unsupported parse_mode")
    else:
        entities = params.get("entities" if field == "text" else "caption_entities", [])
        check_entities(text, entities)
    text, entities = tidy(text, entities, world.users)
    if any(each.get("date_time_format") and each["length"] > MAX_TIME for each in entities):
        raise bad("ENTITY_DATE_TOO_LONG")
    if field == "text" and not text:
        raise bad("message text is empty")
    if len(text) > (MAX_TEXT if field == "text" else MAX_CAPTION):
        raise bad("message is too long" if field == "text" else "message caption is too long")
    return text, entities


def _file(world: World, params: Json, kind: str) -> File:
    given = params.get(kind)
    if isinstance(given, str) and given.startswith("attach://"):
        given = params.get(given.removeprefix("attach://"))
    if not given:
        raise bad(f"there is no {kind} in the request")
    if not isinstance(given, Upload):
        if (file := world.files.get(given)) and file.kind == kind:
            return file
        raise bad("wrong file identifier/HTTP URL specified")
    if not given.data:
        raise bad("file must be non-empty")
    if len(given.data) > MAX_UPLOAD:
        raise ApiError(413, "Request Entity Too Large")
    if kind == "photo":
        if len(given.data) > MAX_PHOTO:
            raise bad("file is too big for a photo")
        if not (size := picture_size(given.data)):
            raise bad("IMAGE_PROCESS_FAILED")
        if sum(size) > 10_000 or max(size) > 20 * min(size):
            raise bad("PHOTO_INVALID_DIMENSIONS")
    return world.store(kind, *given)
