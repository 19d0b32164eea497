"""The rules for sending and finding ephemeral messages, which one member of a group sees."""

from tgbot.practice.server.chats import Chat
from tgbot.practice.server.groups import Group
from tgbot.practice.server.messages import Message
from tgbot.practice.server.people import User
from tgbot.practice.server.wire import ApiError, Json, bad
from tgbot.practice.server.world import World

WINDOW = 15  # seconds after a person's tap or ephemeral message
MAX_EDIT = 1024


def receiver(world: World, chat: Chat, params: Json) -> User | None:
    """Whom alone a new message is for, if it is ephemeral and the bot may send it."""
    if world.ephemeral == "ignores":
        return None
    wanted = params.get("ephemeral_message_parameters")
    reply_id = params.get("reply_parameters", {}).get("ephemeral_message_id")
    if wanted is None:
        if reply_id:
            raise bad("a reply to an ephemeral message must be ephemeral")
        return None
    if world.ephemeral == "refuses" or not isinstance(chat, Group):
        raise bad("ephemeral messages can't be sent to the chat")
    if wanted.get("replace_callback_query_message"):
        raise bad("the local server has no replace_callback_query_message")
    user = world.users.get(wanted.get("receiver_user_id", 0))
    if not user or user not in chat.members:
        raise bad("USER_NOT_PARTICIPANT")
    since = world.now() - WINDOW
    if reply_id:
        asked = chat.ephemerals.get(reply_id)
        if not asked or asked.sender is not user or asked.at < since:
            raise bad("message to be replied not found")
    elif chat.bot_status != "administrator":
        tap_id = wanted.get("callback_query_id")
        if not any(tap.id == tap_id and tap.by is user and tap.at >= since for tap in chat.taps):
            raise bad("not enough rights to send an ephemeral message")
    return user


def named(world: World, chat: Chat, params: Json, verb: str) -> Message:
    """The bot's ephemeral message that a request names."""
    if world.ephemeral == "ignores":
        raise ApiError(404, "Not Found")
    message = chat.ephemerals.get(params.get("ephemeral_message_id", 0))
    user = world.users.get(params.get("receiver_user_id", 0))
    if not message or not message.from_bot or message.only_for is not user:
        raise bad(f"message to {verb} not found")
    return message
