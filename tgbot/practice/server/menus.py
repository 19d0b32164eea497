"""Command menus, by scope."""

import re

from tgbot.practice.server.chats import Chat
from tgbot.practice.server.groups import Group
from tgbot.practice.server.people import User
from tgbot.practice.server.wire import Json, bad
from tgbot.practice.server.world import World

MAX_COMMANDS, MAX_DESCRIPTION = 100, 256
WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")


def set_commands(world: World, params: Json) -> bool:
    commands = params.get("commands", [])
    if len(commands) > MAX_COMMANDS:
        raise bad("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command.get("command", "")):
            raise bad("BOT_COMMAND_INVALID")
        if not 1 <= len(command.get("description", "")) <= MAX_DESCRIPTION:
            raise bad("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_key(world, params)] = commands
    return True


def get_commands(world: World, params: Json) -> list[Json]:
    return world.commands.get(_key(world, params), [])


def menu(chat: Chat, user: User) -> list[Json]:
    """What this person's phone offers here: the list of the narrowest scope that has one."""
    scopes: list[tuple[object, ...]] = [("chat", chat.id), ("all_private_chats",)]
    if isinstance(chat, Group):
        admin = user in chat.admins
        scopes = [
            ("chat_member", chat.id, user.id),
            *[("chat_administrators", chat.id)] * admin,
            ("chat", chat.id),
            *[("all_chat_administrators",)] * admin,
            ("all_group_chats",),
        ]
    lists = (chat.world.commands.get(("", *scope)) for scope in [*scopes, ("default",)])
    return next(filter(None, lists), [])


def _key(world: World, params: Json) -> tuple[object, ...]:
    scope = params.get("scope", {"type": "default"})
    key = (params.get("language_code", ""), scope.get("type"))
    if scope.get("type") in WIDE_SCOPES:
        return key
    if scope.get("type") in ("chat", "chat_administrators"):
        return (*key, world.reach(scope).id)
    if scope.get("type") == "chat_member" and "user_id" in scope:
        return (*key, world.reach(scope).id, scope["user_id"])
    raise bad("can't parse BotCommandScope: Unsupported type specified")
