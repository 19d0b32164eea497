"""Command menus, by scope."""

import re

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


def _key(world: World, params: Json) -> tuple[object, ...]:
    scope = params.get("scope", {"type": "default"})
    if not re.fullmatch("([a-z]{2})?", params.get("language_code", "")):
        raise bad("invalid language code specified")
    key = (params.get("language_code", ""), scope.get("type"))
    if scope.get("type") in WIDE_SCOPES:
        return key
    if scope.get("type") in ("chat", "chat_administrators"):
        return (*key, world.reach(scope).id)
    if scope.get("type") == "chat_member" and "user_id" in scope:
        return (*key, world.reach(scope).id, scope["user_id"])
    raise bad("can't parse BotCommandScope: Unsupported type specified")
