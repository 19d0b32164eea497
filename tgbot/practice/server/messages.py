import asyncio
from dataclasses import dataclass, field

from tgbot.practice.server.files import File
from tgbot.practice.server.people import ANONYMOUS_ADMIN, User
from tgbot.practice.server.wire import Json, Upload, present


@dataclass(eq=False, slots=True)
class Message:
    sender: User
    text: str = ""
    entities: list[Json] = field(default_factory=list)
    markup: Json = field(default_factory=dict)
    file: File | None = None
    reply_to: Message | None = field(default=None, repr=False)
    topic: int | None = None
    silent: bool = False
    anonymous: bool = False
    album: str | None = None
    spoiler: bool = False  # its media is covered
    rich: list[Json] = field(default_factory=list)  # blocks, in place of a text
    other: Json = field(default_factory=dict)  # such as {"poll": {...}}
    service: Json = field(default_factory=dict)  # such as {"new_chat_members": [...]}
    only_for: User | None = None  # the one person who sees an ephemeral message, or sent it
    lost: bool = False  # ephemeral, and their app doesn't show it
    reaction: str = ""  # the bot's
    # The chat fills in the rest.
    id: int = 0  # stays 0 if it is ephemeral
    ephemeral_id: int | None = None
    order: int = 0  # unique in the chat, ephemeral or not
    tag: str = ""  # the sender's
    receiver: User | None = None  # of an ephemeral message
    at: float = 0
    edited_at: float | None = None
    deleted: bool = False
    place: Json = field(default_factory=dict, repr=False)  # an upgrade leaves messages behind
    mentions: list[int] = field(default_factory=list)
    rang: list[int] = field(default_factory=list)

    @property
    def from_bot(self) -> bool:
        return self.sender.is_bot

    @property
    def keyboard(self) -> list[list[Json]]:
        return list(self.markup.get("inline_keyboard", []))

    @property
    def buttons(self) -> list[Json]:
        return [button for row in self.keyboard for button in row]

    @property
    def force_reply(self) -> bool:
        return "force_reply" in self.markup

    @property
    def photo(self) -> bytes | None:
        return self.file.data if self.file and self.file.kind == "photo" else None

    @property
    def document(self) -> Upload | None:
        file = self.file
        return Upload(file.name, file.data) if file and file.kind == "document" else None

    def json(self, nested: bool = False) -> Json:
        body = present(
            message_id=self.id,
            ephemeral_message_id=self.ephemeral_id,
            receiver_user=self.receiver and self.receiver.json(),
            sender_tag=self.tag or None,
            date=int(self.at),
            chat=self.place,
            sender_chat=self.place if self.anonymous else None,
            media_group_id=self.album,
            has_media_spoiler=self.spoiler or None,
            rich_message={"blocks": self.rich} if self.rich else None,
            edit_date=self.edited_at and int(self.edited_at),
            reply_markup=self.markup if "inline_keyboard" in self.markup else None,
        )
        body["from"] = (ANONYMOUS_ADMIN if self.anonymous else self.sender).json()
        if self.text:
            body["caption" if self.file else "text"] = self.text
        if self.entities:
            body["caption_entities" if self.file else "entities"] = self.entities
        if self.file:
            body |= self.file.attached()
        if self.topic:
            body |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.reply_to and self.reply_to.id and self.place["type"] == "supergroup":
            # A chain of replies is a thread too, though not a topic.
            body["message_thread_id"] = self.reply_to.id
        if self.reply_to and not self.reply_to.deleted and not nested:
            body["reply_to_message"] = self.reply_to.json(nested=True)
        return body | self.other | self.service


@dataclass(eq=False, slots=True)
class Tap:
    id: str
    at: float
    by: User
    text: str = ""
    alert: bool = False
    url: str | None = None
    answered_at: float | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def answered(self) -> bool:
        return self.done.is_set()

    async def answer(self, timeout: float = 15) -> str:
        """Wait for the bot's answer, and give the words of its pop-up."""
        async with asyncio.timeout(timeout):
            await self.done.wait()
        return self.text
