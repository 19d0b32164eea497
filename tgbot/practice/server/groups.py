"""Groups: who is in them, what the bot may see and do there, topics and the upgrade."""

from collections.abc import Iterable
from typing import Literal, get_args

from tgbot.practice.server.chats import Chat
from tgbot.practice.server.entities import covered
from tgbot.practice.server.messages import Message
from tgbot.practice.server.people import User, member
from tgbot.practice.server.wire import Json, bad, forbidden, present
lazy from tgbot.practice.server.world import World

MENTIONS_THAT_RING = 5
Right = Literal["can_pin", "can_delete", "can_tag"]


class Group(Chat):
    def __init__(
        self,
        world: World,
        title: str,
        members: Iterable[User],
        owner: User | None,
        supergroup: bool,
        forum: bool,
    ) -> None:
        super().__init__(world, 0, dict.fromkeys([*([owner] if owner else []), *members]))
        self.title, self.supergroup, self.forum = title, supergroup, forum
        self.owner = owner or next(iter(self.members), None)
        self.admins = [self.owner] if self.owner else []
        self.bot_status = ""  # a ChatMember's status, once it has been added
        self.bot_posted_last = False  # of all bots: then privacy mode passes a bare command
        self.can_pin = self.can_delete = self.can_tag = self.dissolved = False
        self.tags: dict[User, str] = {}
        self.topics: dict[int, Message] = {}
        self.closed_topics: set[int] = set()
        self._take_id()

    @property
    def kind(self) -> str:
        return "supergroup" if self.supergroup else "group"

    @property
    def has_bot(self) -> bool:
        return self.bot_status in ("member", "administrator")

    def add_bot(self, by: User, admin: bool = False, without: Iterable[Right] = ()) -> None:
        """Add the bot, or change its rank if it is here. An admin has every Right but `without`."""
        was_here = self.has_bot
        self._set_bot(by, "administrator" if admin else "member", without)
        if not was_here:
            self.note(by, new_chat_members=[self.world.bot.json()])

    def remove_bot(self, by: User) -> None:
        self.note(by, left_chat_member=self.world.bot.json())
        self._set_bot(by, "kicked" if self.supergroup and not by.is_bot else "left")

    def join(self, user: User) -> None:
        self.members.append(user)
        self.note(user, new_chat_members=[user.json()])

    def leave(self, user: User) -> None:
        self.members.remove(user)
        self.note(user, left_chat_member=user.json())

    def upgrade(self, tell: bool = True) -> list[Json]:
        """Become a supergroup, with a new id and none of the old messages.

        Returns its three updates, which Telegram sends in any order. `tell` sends them in one.
        """
        if self.supergroup:
            raise ValueError("This is a supergroup already.")
        by, old_id = self.owner or self.world.bot, self.id
        farewell = self.post(Message(by))
        self.supergroup = True
        self._take_id()
        farewell.service = {"migrate_to_chat_id": self.id}
        self.timeline, self.ephemerals, self.pins, self._last_id = {}, {}, [], 0
        greeting = self.post(Message(by, service={"migrate_from_chat_id": old_id}))
        arrival = self._bot_change(by, member(self.world.bot, "left"), self._bot_member())
        updates = [arrival, {"message": farewell.json()}, {"message": greeting.json()}]
        for update in updates if tell and self.has_bot else []:
            self.world.push(update)
        return updates

    def new_topic(self, by: User, name: str) -> int:
        if not self.forum:
            raise ValueError("Only a forum has topics.")
        topic = self._last_id + 1
        created = {"name": name, "icon_color": 7322096}
        self.topics[topic] = self.note(by, topic, forum_topic_created=created)
        return topic

    def close_topic(self, topic: int) -> None:
        self.closed_topics.add(topic)
        self.note(self.topics[topic].sender, topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self.closed_topics.discard(topic)
        self.note(self.topics[topic].sender, topic, forum_topic_reopened={})

    def delete_topic(self, topic: int) -> None:
        del self.topics[topic]
        everything = [*self.timeline.values(), *self.ephemerals.values()]
        for message in [each for each in everything if each.topic == topic]:
            self.delete(message)

    def topic_start(self, topic: int, posting: bool = True) -> Message:
        if posting and topic in self.closed_topics and topic in self.topics:
            raise bad("TOPIC_CLOSED")
        return self.topics.get(topic) or super().topic_start(topic)

    def json(self) -> Json:
        return present(id=self.id, type=self.kind, title=self.title, is_forum=self.forum or None)

    def post(self, message: Message) -> Message:
        self.bot_posted_last |= message.from_bot and not message.only_for
        if self.supergroup and not message.anonymous:
            message.tag = self.tags.get(message.sender, "")
        return super().post(message)

    def hides(self, message: Message) -> bool:
        if message.reply_to and message.reply_to.only_for:
            return True
        user = message.sender
        command, _, name = _leading_command(message)[1:].lower().partition("@")
        if self.world.ephemeral == "ignores" or user.stale_menu or message.anonymous:
            return False
        if not (command and self.has_bot and name in ("", self.world.username)):
            return False
        return any(
            each["command"] == command and each.get("is_ephemeral") for each in self.menu(user)
        )

    def scopes(self, user: User) -> list[tuple[object, ...]]:
        admin = user in self.admins
        return [
            ("chat_member", self.id, user.id),
            *[("chat_administrators", self.id)] * admin,
            ("chat", self.id),
            *[("all_chat_administrators",)] * admin,
            ("all_group_chats",),
        ]

    def check_reach(self, chat_id: int) -> None:
        if chat_id != self.id:
            raise bad("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.id)
        if self.dissolved:
            raise forbidden("the group chat was deleted")
        if not self.bot_status:
            raise bad("chat not found")
        if self.bot_status == "left" and self.supergroup:
            raise forbidden("bot is not a member of the supergroup chat")
        if not self.has_bot:
            raise forbidden(f"bot was kicked from the {self.kind} chat")

    def bot_sees(self, message: Message) -> bool:
        if not self.has_bot:
            return False
        if message.service or self.bot_status == "administrator" or not self.world.privacy:
            return True
        if message.only_for or (message.reply_to and message.reply_to.from_bot):
            return True
        command, _, name = _leading_command(message).partition("@")
        return (
            name.lower() == self.world.username if name else bool(command) and self.bot_posted_last
        )

    def rings(self, message: Message) -> list[int]:
        called = message.mentions[:MENTIONS_THAT_RING]
        if (to := message.reply_to) and not to.service and not to.anonymous:
            called.append(to.sender.id)
        here = {user.id for user in self.members} - {message.sender.id}
        return [id for id in dict.fromkeys(called) if id in here]

    def member(self, user: User) -> Json:
        if user is self.world.bot:
            return self._bot_member()
        if user not in self.members:
            return member(user, "left")
        if user is self.owner:
            return member(user, "creator")
        if user in self.admins:
            return member(user, "administrator")
        return member(user, "member", **present(tag=self.tags.get(user) or None))

    def _bot_member(self) -> Json:
        bot, pins = self.world.bot, self.can_pin
        if self.bot_status == "administrator":
            rights = {"can_delete_messages": self.can_delete, "can_manage_tags": self.can_tag}
            return member(bot, "administrator", can_pin_messages=pins, **rights)
        if self.has_bot and not (self.can_send and self.can_send_photos):
            sends = dict.fromkeys(("can_send_messages", "can_send_documents"), self.can_send)
            return member(bot, "restricted", can_pin_messages=pins, **sends)
        return member(bot, self.bot_status or "left")

    def _set_bot(self, by: User, status: str, without: Iterable[Right] = ()) -> None:
        old = self._bot_member()
        self.bot_status = status
        for right in get_args(Right):
            setattr(self, right, status == "administrator" and right not in without)
        self.world.push(self._bot_change(by, old, self._bot_member()))

    def _take_id(self) -> None:
        first = 1_002_000_000_000 if self.supergroup else 4_000_000_000
        self.id = -first - next(self.world.serial)
        self.world.chats[self.id] = self


def _leading_command(message: Message) -> str:
    for entity in message.entities:
        if entity["type"] == "bot_command" and entity["offset"] == 0:
            return covered(message.text, entity)
    match message.rich:
        case [{"text": {"bot_command": command} | [{"bot_command": command}, *_]}, *_]:
            return "/" + str(command).removeprefix("/")
    return ""
