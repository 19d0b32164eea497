"""What people do in any chat. What no real client could do raises ValueError."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from itertools import count
from typing import Any

from tgbot.practice.server.entities import covered, tidy
from tgbot.practice.server.files import CAPTIONLESS, MEDIA
from tgbot.practice.server.messages import Message, Tap
from tgbot.practice.server.people import User, member
from tgbot.practice.server.wire import Json, bad, forbidden, present
lazy from tgbot.practice.server.world import World

MAX_TEXT, MAX_CAPTION = 4096, 1024
OTHER_CONTENT: dict[str, Json] = {
    "dice": {"emoji": "🎲", "value": 4},
    "location": {"latitude": 51.5, "longitude": 0.0},
    "contact": {"phone_number": "+15550100", "first_name": "Sable"},
    "poll": {"id": "1", "question": "Which way?", "options": [], "type": "regular"},
}


class Chat(ABC):
    def __init__(self, world: World, id: int, members: Iterable[User]) -> None:
        self.world, self.id, self.members = world, id, list(members)
        self.can_pin = self.can_send = self.can_send_photos = self.can_delete = self.can_react = (
            True
        )
        self.timeline: dict[int, Message] = {}  # by id, with service messages
        self.ephemerals: dict[int, Message] = {}  # by ephemeral id
        self.taps: deque[Tap] = deque(maxlen=100)
        self.pins: list[Message] = []
        self._last_id = 0
        self._order = count(1)

    @abstractmethod
    def json(self) -> Json: ...

    @abstractmethod
    def check_reach(self, chat_id: int) -> None:
        """Raise what Telegram answers if the bot can't act here."""

    @abstractmethod
    def bot_sees(self, message: Message) -> bool: ...

    @abstractmethod
    def rings(self, message: Message) -> list[int]: ...

    @abstractmethod
    def member(self, user: User) -> Json: ...

    def topic_start(self, topic: int, posting: bool = True) -> Message:
        raise bad("message thread not found")

    def scopes(self, user: User) -> list[tuple[object, ...]]:
        """The command scopes that apply to a person here, narrowest first."""
        return [("chat", self.id), ("all_private_chats",)]

    def menu(self, user: User) -> list[Json]:
        """The commands that their phone offers: the narrowest list, in their language if any."""
        language = (user.language_code or "").partition("-")[0]
        lists = (
            self.world.commands.get((code, *scope))
            for scope in [*self.scopes(user), ("default",)]
            for code in (language, "")
        )
        return next(filter(None, lists), [])

    def hides(self, message: Message) -> bool:
        """Whether a person's app sends this as an ephemeral message."""
        return False

    @property
    def messages(self) -> list[Message]:
        """What everyone sees."""
        return [message for message in self.timeline.values() if not message.service]

    def seen_by(self, user: User) -> list[Message]:
        """`messages`, with this person's ephemeral ones in their places."""
        own = [each for each in self.ephemerals.values() if each.only_for is user and not each.lost]
        return sorted(self.messages + own, key=lambda message: message.order)

    def restart_app(self, user: User) -> None:
        """Their ephemeral messages vanish, and the bot isn't told."""
        for message in self.ephemerals.values():
            message.lost |= message.only_for is user
        self.world.announce()

    @property
    def pinned(self) -> Message | None:
        """The latest of `pins`."""
        return self.pins[-1] if self.pins else None

    def say(
        self,
        user: User,
        text: str = "",
        reply_to: Message | None = None,
        topic: int | None = None,
        entities: Iterable[Json] = (),
        document: tuple[str, bytes] | None = None,
        anonymous: bool = False,
        album: str | None = None,
        spoiler: bool = False,
        rich: Iterable[Json] = (),
        other: str = "",
        **media: bytes | None,
    ) -> Message:
        """Send a text, `rich` blocks, one of OTHER_CONTENT, or media such as `voice=b"…"`."""
        topic = topic or (reply_to.topic if reply_to else None)
        message = Message(
            user, reply_to=reply_to, topic=topic, anonymous=anonymous, album=album, spoiler=spoiler
        )
        if topic and not reply_to:
            message.reply_to = self.topic_start(topic, posting=False)
        if document:
            message.file = self.world.store("document", *document)
        for kind, data in media.items():
            if kind not in MEDIA:
                raise ValueError(f"Telegram has no media called {kind}.")
            if data is not None:
                message.file = self.world.store(kind, "photo.jpg" * (kind == "photo"), data)
        message.rich, message.other = list(rich), {other: OTHER_CONTENT[other]} if other else {}
        self._type(message, text, entities)
        if reply_to:
            _check_visible(reply_to, user)
        if self.hides(message):
            message.only_for = user
        return self._deliver("message", self.post(message))

    def say_long(self, user: User, text: str, **how: Any) -> list[Message]:
        """Send a text of any length as a phone does: in parts, cut at a break, all at once."""
        parts = []
        while len(text) > MAX_TEXT:
            breaks = (text.rfind(gap, MAX_TEXT // 2, MAX_TEXT) for gap in ("\n", " "))
            cut = next((at for at in breaks if at > 0), MAX_TEXT)
            parts.append(text[:cut])
            text = text[cut:]
        return [self.say(user, part, **how) for part in (*parts, text)]

    def edit(
        self,
        message: Message,
        text: str = "",
        entities: Iterable[Json] = (),
        rich: Iterable[Json] = (),
    ) -> None:
        message.rich = list(rich)
        self._type(message, text, entities)
        self.mark_edited(message)
        if not message.only_for:
            self._deliver("edited_message", message)

    def react(self, message: Message) -> None:
        """A reaction, or a link preview that arrives late, reaches a bot as an edit."""
        self._deliver("edited_message", message)

    def delete(self, message: Message) -> None:
        """Telegram tells a bot nothing of this."""
        message.deleted = True
        self.timeline.pop(message.id, None)
        if message.ephemeral_id and self.ephemerals.get(message.ephemeral_id) is message:
            del self.ephemerals[message.ephemeral_id]
        if message in self.pins:
            self.pins.remove(message)
        self.world.announce()

    def tap(self, user: User, message: Message, data: str, inaccessible: bool = False) -> Tap:
        _check_visible(message, user)
        tap = Tap(str(4_000_000_000_000 + next(self.world.serial)), self.world.now(), user)
        self.world.taps[tap.id] = tap
        self.taps.append(tap)
        tapped = message.json()
        if message.only_for:
            if self.world.terse:
                del tapped["chat"]
        elif inaccessible or message.deleted:
            tapped = {"chat": message.place, "message_id": message.id, "date": 0}
        query = {
            "id": tap.id,
            "from": user.json(),
            "message": tapped,
            "chat_instance": str(message.place["id"] * 31),
            "data": data,
        }
        self.world.push({"callback_query": query})
        return tap

    def post(self, message: Message) -> Message:
        message.order, message.at, message.place = next(self._order), self.world.now(), self.json()
        message.mentions = self._mentioned(message)
        if message.only_for:
            # The lowest that is free, so that ids are used again as soon as they can be.
            message.ephemeral_id = next(id for id in count(1) if id not in self.ephemerals)
            message.receiver = message.only_for if message.from_bot else self.world.bot
            self.ephemerals[message.ephemeral_id] = message
        else:
            self._last_id = message.id = self._last_id + 1
            message.rang = [] if message.silent or message.service else self.rings(message)
            self.timeline[message.id] = message
        self.world.announce()
        return message

    def mark_edited(self, message: Message) -> None:
        message.edited_at = self.world.now()
        message.mentions = self._mentioned(message)
        self.world.announce()

    def note(self, by: User, topic: int | None = None, **service: object) -> Message:
        """Post a service message."""
        return self._deliver("message", self.post(Message(by, topic=topic, service=service)))

    def _bot_change(self, by: User, old: Json, new: Json) -> Json:
        change = {"chat": self.json(), "from": by.json(), "date": int(self.world.now())}
        change |= {"old_chat_member": old, "new_chat_member": new}
        return {"my_chat_member": change}

    def _deliver(self, kind: str, message: Message) -> Message:
        if self.bot_sees(message):
            terse = self.world.terse and message.only_for is not None
            self.world.push({kind: message.json(nested=terse)})
        return message

    def _type(self, message: Message, text: str, entities: Iterable[Json]) -> None:
        text, entities = tidy(text, entities, self.world.users)
        limit = MAX_CAPTION if message.file else MAX_TEXT
        if len(text) > limit:
            raise ValueError(f"Telegram takes {limit} characters here, and this has {len(text)}.")
        captionless = message.file and message.file.kind in CAPTIONLESS
        if text and (captionless or message.rich or message.other):
            raise ValueError("A message of this kind has no text or caption.")
        if not (text or message.file or message.rich or message.other):
            raise ValueError("Telegram doesn't send an empty message.")
        message.text, message.entities = text, entities

    def _mentioned(self, message: Message) -> list[int]:
        ids = []
        for entity in message.entities:
            if entity["type"] == "text_mention":
                ids.append(entity["user"]["id"])
            elif entity["type"] == "mention":
                name = covered(message.text, entity)[1:].lower()
                ids += [user.id for user in self.members if (user.username or "").lower() == name]
        return list(dict.fromkeys(ids))


def _check_visible(message: Message, user: User) -> None:
    if message.lost or message.only_for not in (None, user):
        raise ValueError(f"{user.name} can't see that ephemeral message.")


class Private(Chat):
    def __init__(self, world: World, user: User) -> None:
        super().__init__(world, user.id, [user])
        self.user = user
        self.started = self.blocked = False

    def block(self) -> None:
        self._set_blocked(True)

    def unblock(self) -> None:
        self._set_blocked(False)

    def json(self) -> Json:
        user = self.user
        return present(id=self.id, type="private", first_name=user.name, username=user.username)

    def post(self, message: Message) -> Message:
        self.started = True
        return super().post(message)

    def check_reach(self, chat_id: int) -> None:
        if self.user.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def bot_sees(self, message: Message) -> bool:
        return not self.blocked

    def rings(self, message: Message) -> list[int]:
        return [self.user.id] if message.from_bot else []

    def member(self, user: User) -> Json:
        return member(user, "kicked" if user.is_bot and self.blocked else "member")

    def _set_blocked(self, blocked: bool) -> None:
        old = self.member(self.world.bot)
        self.blocked = blocked
        self.world.push(self._bot_change(self.user, old, self.member(self.world.bot)))
