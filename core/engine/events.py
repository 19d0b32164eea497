"""What can reach us from a chat."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from core.media import Media
from core.text import Mark, plain
from core.typed import tidy


class Sender(Struct):
    id: int
    name: str
    username: str = ""


class Upload(Struct):
    id: str
    name: str
    size: int


class Said(Struct, omit_defaults=True):
    chat: int
    topic: int = 0
    message: int = 0
    sender: Sender | None = None  # none for an anonymous admin or a channel
    command: str = ""
    text: Mark = field(default_factory=lambda: Mark("", []))  # what follows the command
    media: Media | None = None
    upload: Upload | None = None
    reply: "Said | None" = None
    edited: bool = False
    for_us: bool = False  # the command carried our name
    chat_title: str = ""
    at: float = 0
    album: bool = False  # a wordless part of one
    in_album: bool = False  # its other photos come as messages of their own
    button: str = ""  # the data of one of its buttons, if it is a card

    @property
    def words(self) -> str:
        return tidy(plain(self.text))

    @property
    def link(self) -> str:
        return f"{self.chat}/{self.topic}/{self.message}"


class Tapped(Struct):
    chat: int
    topic: int
    message: int
    sender: Sender
    data: str
    chat_title: str = ""


class Membership(Struct):
    """The bot was added to a chat, promoted, removed, blocked or unblocked."""

    chat: int
    sender: Sender
    status: Literal["member", "admin", "out"]
    was_out: bool


class Left(Struct):
    chat: int
    user: int


class Upgraded(Struct):
    """A group became a supergroup, with a new id."""

    chat: int
    old_chat: int


Event: TypeAlias = Said | Tapped | Membership | Left | Upgraded
