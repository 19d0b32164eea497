"""Every method by name, and those that have nothing to do with posting."""

from collections.abc import Callable
from functools import partial

from tgbot.practice.server import menus, profile, sending
from tgbot.practice.server.files import MAX_DOWNLOAD, MEDIA
from tgbot.practice.server.groups import Group
from tgbot.practice.server.keyboards import working_link
from tgbot.practice.server.updates import MAX_BATCH
from tgbot.practice.server.wire import Json, bad, conflict, present
from tgbot.practice.server.world import World

MAX_POPUP = 200
ANSWERABLE = 15  # seconds after a tap
UNUSED_ABILITIES = (
    "allows_users_to_create_topics",
    "can_connect_to_business",
    "can_manage_bots",
    "has_main_web_app",
    "has_topic_sidebar",
    "has_topics_enabled",
    "needs_inline_query_location",
    "supports_guest_queries",
    "supports_inline_queries",
    "supports_join_request_queries",
)


def get_me(world: World, params: Json) -> Json:
    return {
        **world.bot.json(),
        **dict.fromkeys(UNUSED_ABILITIES, False),
        "can_join_groups": True,
        "can_read_all_group_messages": not world.privacy,
    }


async def get_updates(world: World, params: Json) -> list[Json]:
    if world.webhook:
        raise conflict(
            "can't use getUpdates method while webhook is active; "
            "use deleteWebhook to delete the webhook first"
        )
    world.updates.allowed = params.get("allowed_updates", world.updates.allowed)
    return await world.updates.fetch(
        params.get("offset", 0), params.get("limit", MAX_BATCH), params.get("timeout", 0)
    )


def set_webhook(world: World, params: Json) -> bool:
    """The address is only recorded, never called."""
    world.webhook = params.get("url", "")
    if world.webhook:
        world.updates.end_poll(conflict("terminated by setWebhook request"))
    if params.get("drop_pending_updates"):
        world.updates.clear()
    return True


def get_webhook_info(world: World, params: Json) -> Json:
    return present(
        url=world.webhook,
        has_custom_certificate=False,
        pending_update_count=world.pending,
        allowed_updates=world.updates.allowed or None,
    )


def answer_tap(world: World, params: Json) -> bool:
    tap = world.taps.get(params.get("callback_query_id", ""))
    if not tap or world.now() - tap.at > ANSWERABLE:
        raise bad("query is too old and response timeout expired or query ID is invalid")
    text, url = params.get("text", ""), params.get("url")
    if len(text) > MAX_POPUP:
        raise bad("MESSAGE_TOO_LONG")
    start_link = f"t.me/{world.username}?start="
    if url and not (url.removeprefix("https://").startswith(start_link) and working_link(url)):
        raise bad("URL_INVALID")
    del world.taps[tap.id]
    tap.text, tap.url, tap.alert = text, url, params.get("show_alert", False)
    tap.answered_at = world.now()
    tap.done.set()
    return True


def get_chat_member(world: World, params: Json) -> Json:
    chat = world.reach(params)
    if not (user := world.users.get(params.get("user_id", 0))):
        raise bad("user not found")
    return chat.member(user)


def get_administrators(world: World, params: Json) -> list[Json]:
    chat = world.reach(params)
    if not isinstance(chat, Group):
        raise bad("there are no administrators in the private chat")
    bots = [world.bot] * (chat.bot_status == "administrator")
    return [chat.member(user) for user in (*bots, *chat.admins)]


def leave_chat(world: World, params: Json) -> bool:
    chat = world.reach(params)
    if not isinstance(chat, Group):
        raise bad("chat member status can't be changed in private chats")
    chat.remove_bot(world.bot)
    return True


def get_file(world: World, params: Json) -> Json:
    if not (file := world.files.get(params.get("file_id", ""))):
        raise bad("invalid file_id")
    if world.local_folder:
        path = world.local_folder.resolve() / file.id
        path.write_bytes(file.data)
        return file.json() | {"file_path": str(path)}
    if len(file.data) > MAX_DOWNLOAD:
        raise bad("file is too big")
    return file.json() | {"file_path": f"{file.kind}s/{file.id}"}


METHODS: dict[str, Callable[[World, Json], object]] = {
    "getMe": get_me,
    "getUpdates": get_updates,
    "setWebhook": set_webhook,
    "deleteWebhook": lambda world, params: set_webhook(world, params | {"url": ""}),
    "getWebhookInfo": get_webhook_info,
    "sendMessage": sending.send,
    **{"send" + kind.title().replace("_", ""): partial(sending.send, kind=kind) for kind in MEDIA},
    "editMessageText": partial(sending.edit, field="text"),
    "editMessageCaption": partial(sending.edit, field="caption"),
    "editMessageReplyMarkup": partial(sending.edit, field=None),
    "deleteMessage": sending.delete,
    "editEphemeralMessageText": partial(sending.edit_ephemeral, field="text"),
    "editEphemeralMessageCaption": partial(sending.edit_ephemeral, field="caption"),
    "editEphemeralMessageReplyMarkup": partial(sending.edit_ephemeral, field=None),
    "deleteEphemeralMessage": sending.delete_ephemeral,
    "setMessageReaction": profile.set_reaction,
    "setChatMemberTag": profile.set_tag,
    "setMyDescription": partial(profile.set_description, field="description"),
    "getMyDescription": partial(profile.get_description, field="description"),
    "setMyShortDescription": partial(profile.set_description, field="short_description"),
    "getMyShortDescription": partial(profile.get_description, field="short_description"),
    "setMyDefaultAdministratorRights": profile.set_default_rights,
    "pinChatMessage": sending.pin,
    "unpinChatMessage": sending.unpin,
    "answerCallbackQuery": answer_tap,
    "setMyCommands": menus.set_commands,
    "deleteMyCommands": menus.set_commands,
    "getMyCommands": menus.get_commands,
    "getChatMember": get_chat_member,
    "getChatAdministrators": get_administrators,
    "leaveChat": leave_chat,
    "getFile": get_file,
}
