"""A rehearsal as the JSON that the page draws."""

from operator import attrgetter

from core.i18n import _
from tgbot.practice.rehearsal import Rehearsal
from tgbot.practice.samples import samples
from tgbot.practice.server import Chat, Message, User
from tgbot.practice.server.wire import Json


def view(rehearsal: Rehearsal) -> Json:
    server, group = rehearsal.server, rehearsal.group
    roles = rehearsal.roles()
    return {
        "key": rehearsal.key,
        "version": version(rehearsal),
        "language": rehearsal.code,
        "now": server.now(),
        "bot": {"name": server.bot.name, "username": server.username, "admin": group.can_delete},
        "opensAs": rehearsal.sample.opens_as,
        "samples": [
            {
                "key": key,
                "name": _(each.name),
                "about": _(each.about),
                "open": each == rehearsal.sample,
            }
            for key, each in samples(rehearsal.code).items()
        ],
        "group": _chat(rehearsal, group) | {"title": group.title},
        "people": [
            _person(rehearsal, user, roles.get(user.id, _("no seat")))
            for user in rehearsal.people.values()
        ],
    }


def version(rehearsal: Rehearsal) -> str:
    return f"{rehearsal.key}.{rehearsal.server.version}"


def _person(rehearsal: Rehearsal, user: User, role: str) -> Json:
    private = rehearsal.server.private(user)
    return {
        "id": user.id,
        "name": user.name,
        "username": user.username,
        "role": role,
        "admin": user is rehearsal.owner,
        "private": _chat(rehearsal, private) | {"started": private.started},
        "menus": {"group": rehearsal.group.menu(user), "private": private.menu(user)},
    }


def _chat(rehearsal: Rehearsal, chat: Chat) -> Json:
    ephemerals = [message for message in chat.ephemerals.values() if not message.lost]
    return {
        "id": chat.id,
        "pinned": chat.pinned and chat.pinned.order,
        "messages": [
            drawn(message) | {"typed": rehearsal.typed.get(message)}
            for message in sorted([*chat.timeline.values(), *ephemerals], key=attrgetter("order"))
        ],
    }


def drawn(message: Message) -> Json:
    file, sender, replied = message.file, message.sender, message.reply_to
    return {
        "id": message.order,
        "linkedAs": message.id,
        "onlyFor": message.only_for and message.only_for.id,
        "tag": message.tag,
        "reaction": message.reaction,
        "covered": message.spoiler,
        "at": message.at,
        "sender": {"id": sender.id, "name": sender.name, "bot": sender.is_bot},
        "service": _service(message),
        "text": message.text,
        "entities": message.entities,
        "keyboard": message.keyboard,
        "forceReply": message.markup if message.force_reply else None,
        "replyTo": replied and replied.order,
        "file": file
        and {"id": file.id, "kind": file.kind, "name": file.name, "size": len(file.data)},
        "edited": message.edited_at is not None,
        "mentions": message.mentions,
        "rang": message.rang,
    }


def _service(message: Message) -> str:
    match message.service:
        case {"new_chat_members": [{"first_name": str(name)}]}:
            return _("{name} added {other}", name=message.sender.name, other=name)
        case {"left_chat_member": {"first_name": str(name)}}:
            return _("{name} left the group", name=name)
        case {"pinned_message": _}:
            return _("{name} pinned a message", name=message.sender.name)
    return ""
