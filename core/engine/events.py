"""The events that reach the game from a chat."""

from typing import Literal

from msgspec import Struct, field

from core.media import Media
from core.text import Mark, plain
from core.typed import tidy

LONGEST_MESSAGE = 4096  # UTF-16 units, past which a phone sends a text as several messages
SENT_TOGETHER = 3  # seconds


class Sender(Struct):
    id: int
    name: str
    username: str = ""
    language: str = ""  # their app's tag, such as pt-br


class Upload(Struct):
    """A file that can be downloaded."""

    id: str
    name: str
    size: int


class Said(Struct, omit_defaults=True):
    """A message, or an edit of one."""

    chat: int
    topic: int = 0
    message: int = 0
    sender: Sender | None = None  # none for an anonymous admin or a channel
    command: str = ""
    text: Mark = field(default_factory=lambda: Mark("", []))  # what follows the command
    media: Media | None = None
    upload: Upload | None = None
    reply: Said | None = None
    edited: bool = False
    for_us: bool = False  # the command carried our name
    chat_title: str = ""
    at: float = 0
    album: bool = False  # a wordless part of one
    in_album: bool = False  # its other photos come as messages of their own
    button: str = ""  # the data of one of its buttons, if it is a card
    # It holds what we can't pass on: a poll, location, contact or dice, or a second picture.
    unsupported: bool = False
    length: int = 0  # of its text as sent, command included, in UTF-16 units
    ephemeral: int = 0  # its id if only we saw it, and then `message` is 0
    ephemeral_reply: int = 0  # the one of ours that it answers, which Telegram may leave out

    @property
    def words(self) -> str:
        return tidy(plain(self.text))

    @property
    def link(self) -> str:
        return f"{self.chat}/{self.topic}/{self.message}"

    @property
    def may_continue(self) -> bool:
        """Long enough to be a part of a split text. A phone cuts at a break in the second half."""
        return self.length >= LONGEST_MESSAGE // 2

    def continues(self, earlier: Said) -> bool:
        """Whether this is the next part of a text that the phone split."""
        return (
            earlier.may_continue
            and not (self.command or self.media or self.edited)
            and (self.chat, self.topic, self.sender)
            == (earlier.chat, earlier.topic, earlier.sender)
            and 0 <= self.at - earlier.at <= SENT_TOGETHER
        )


class Tapped(Struct):
    """A tap on a button."""

    chat: int
    topic: int
    message: int
    sender: Sender
    data: str
    chat_title: str = ""
    id: str = ""
    ephemeral: int = 0  # the message's id if it is one. Then `message` is 0, and `chat` may be


class Membership(Struct):
    """The bot was added to a chat, promoted, removed, blocked or unblocked."""

    chat: int
    status: Literal["member", "admin", "out"]
    was_out: bool = False  # someone has just added it to a group; its rank comes separately
    language: str = ""  # the app's, of whoever added it


class Left(Struct):
    """Someone left a group."""

    chat: int
    user: int


class Upgraded(Struct):
    """A group became a supergroup, with a new id."""

    chat: int
    old_chat: int


type Event = Said | Tapped | Membership | Left | Upgraded
