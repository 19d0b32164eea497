"""The parts of Telegram's updates that we read, as typed structs. Other fields are ignored."""

from typing import Any

from msgspec import Struct, field

type Unread = dict[str, Any] | None  # an object of which only the presence matters


class User(Struct):
    id: int
    first_name: str
    username: str = ""
    language_code: str = ""


class Chat(Struct):
    id: int
    type: str
    title: str = ""


def _unknown_chat() -> Chat:
    """An ephemeral message that is tapped or replied to may not name its own."""
    return Chat(0, "")


class File(Struct):
    file_id: str
    file_name: str = ""
    file_size: int = 0
    emoji: str = ""  # a sticker's


class Attachments(Struct, kw_only=True):
    """The fields for media that a message and a rich block have in common."""

    photo: list[File] = []  # its sizes, smallest first
    animation: File | None = None
    video: File | None = None
    video_note: File | None = None
    voice: File | None = None
    audio: File | None = None
    sticker: File | None = None
    document: File | None = None


class Entity(Struct):
    type: str
    offset: int
    length: int
    url: str = ""
    user: User | None = None


class Span(Struct):
    """A piece of rich text, or a button, table cell or caption, which all hold some."""

    type: str = ""
    text: str | list[Any] | Span = ""  # msgspec can't describe a list that nests in itself
    credit: str | list[Any] | Span = ""
    url: str = ""
    user: User | None = None
    alternative_text: str = ""  # a custom emoji's
    expression: str = ""
    button: Span | None = None


class Block(Attachments):
    """A block of a rich message, or an item of a list. Its type says which fields it has."""

    type: str = ""
    text: str | list[Any] | Span = ""
    summary: str | list[Any] | Span = ""
    caption: str | list[Any] | Span = ""
    credit: str | list[Any] | Span = ""
    expression: str = ""
    blocks: list[Block] = []
    items: list[Block] = []
    cells: list[list[Span]] = []
    buttons: list[Span] = []
    label: str = ""
    has_checkbox: bool = False
    is_checked: bool = False
    has_spoiler: bool = False
    voice: File | None = field(default=None, name="voice_note")


class Button(Struct):
    callback_data: str = ""


class Keyboard(Struct):
    inline_keyboard: list[list[Button]] = []


class MessageRef(Struct):
    """Where a tapped message is. An inaccessible one has no more than this."""

    message_id: int = 0
    ephemeral_message_id: int = 0
    chat: Chat = field(default_factory=_unknown_chat)
    message_thread_id: int = 0
    is_topic_message: bool = False


class Message(Attachments):
    message_id: int = 0
    ephemeral_message_id: int = 0
    chat: Chat = field(default_factory=_unknown_chat)
    date: int = 0
    message_thread_id: int = 0
    is_topic_message: bool = False
    sender: User | None = field(default=None, name="from")
    sender_chat: Unread = None
    forward_origin: Unread = None
    reply_to_message: Message | None = None
    reply_markup: Keyboard | None = None
    text: str = ""
    entities: list[Entity] = []
    caption: str = ""
    caption_entities: list[Entity] = []
    rich_message: Block | None = None
    has_media_spoiler: bool = False
    media_group_id: str = ""
    # Content that we can't pass on. A venue comes with a location.
    poll: Unread = None
    location: Unread = None
    contact: Unread = None
    dice: Unread = None
    checklist: Unread = None
    story: Unread = None
    game: Unread = None
    paid_media: Unread = None
    live_photo: Unread = None
    # Service messages.
    new_chat_members: list[User] = []
    left_chat_member: User | None = None
    group_chat_created: bool = False
    migrate_to_chat_id: int = 0
    migrate_from_chat_id: int = 0
    forum_topic_created: Unread = None


class CallbackQuery(Struct):
    id: str
    sender: User = field(name="from")
    message: MessageRef | None = None
    data: str = ""


class ChatMember(Struct):
    status: str
    is_member: bool = True


class ChatMemberUpdated(Struct):
    chat: Chat
    sender: User = field(name="from")
    new_chat_member: ChatMember


class Update(Struct):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: ChatMemberUpdated | None = None


class QueryId(Struct):
    id: str = ""


class Envelope(Struct):
    """Enough of an update to confirm and answer it, even if the rest can't be read."""

    update_id: int
    callback_query: QueryId | None = None
