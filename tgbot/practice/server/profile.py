"""What the bot says of itself, and the marks that it puts on messages and members."""

import unicodedata

from tgbot.practice.server.groups import Group
from tgbot.practice.server.sending import named
from tgbot.practice.server.wire import Json, bad
from tgbot.practice.server.world import World

MAX_LENGTHS = {"description": 512, "short_description": 120}
MAX_TAG = 16
REACTIONS = (
    "❤ 👍 👎 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤‍🔥 🌚 🌭 💯 🤣 ⚡ 🍌 "
    "🏆 💔 🤨 😐 🍓 🍾 💋 🖕 😈 😴 😭 🤓 👻 👨‍💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 "
    "🙉 🦄 😘 💊 🙊 😎 👾 🤷‍♂ 🤷 🤷‍♀ 😡"
)


def set_description(world: World, params: Json, field: str) -> bool:
    text = params.get(field, "")
    if len(text) > MAX_LENGTHS[field]:
        raise bad(f"{field} is too long")
    world.descriptions[field, params.get("language_code", "")] = text
    return True


def get_description(world: World, params: Json, field: str) -> Json:
    return {field: world.descriptions.get((field, params.get("language_code", "")), "")}


def set_default_rights(world: World, params: Json) -> bool:
    if not params.get("for_channels"):
        world.default_rights = params.get("rights", {})
    return True


def set_reaction(world: World, params: Json) -> bool:
    chat = world.reach(params)
    message = named(chat, params, "react")
    emoji = [each.get("emoji") for each in params.get("reaction", [])]
    if len(emoji) > 1:
        raise bad("REACTIONS_TOO_MANY")
    if emoji and not (chat.can_react and emoji[0] in REACTIONS.split()):
        raise bad("REACTION_INVALID")
    message.reaction = "".join(emoji)
    return True


def set_tag(world: World, params: Json) -> bool:
    chat, tag = world.reach(params), params.get("tag", "")
    if not (isinstance(chat, Group) and chat.can_tag):
        raise bad("CHAT_ADMIN_REQUIRED")
    user = world.users.get(params.get("user_id", 0))
    if not user or user not in chat.members:
        raise bad("USER_NOT_PARTICIPANT")
    if user in chat.admins:
        raise bad("user is an administrator of the chat")
    if len(tag) > MAX_TAG or any(unicodedata.category(each) == "So" for each in tag):
        raise bad("TAG_INVALID")
    chat.tags[user] = tag
    return True
