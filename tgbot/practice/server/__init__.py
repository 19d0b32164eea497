"""A Bot API server on loopback, as strict as Telegram, whose people are played from Python."""

from tgbot.practice.server.chats import Chat, Private
from tgbot.practice.server.groups import Group
from tgbot.practice.server.http import Call, Server
from tgbot.practice.server.messages import Message, Tap
from tgbot.practice.server.people import User

__all__ = ["Call", "Chat", "Group", "Message", "Private", "Server", "Tap", "User"]
