"""The outbox's side of the game: what is owed next, drawn as things now stand."""

from dataclasses import dataclass, field
from typing import Literal

from core.cards import Card, Choice
from core.engine import quiet
from core.engine.buttons import Button, digest, move_of, read_page
from core.engine.pages import show
from core.engine.prompts import prompt_of
from core.engine.seats import mention
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats
from core.i18n import _
from core.store.models import Message, Person, PromptRow
from core.store.session import GIVEN, prepared
from core.text import Mark, Text, italic, joined, plain

BOARD_REST = 60  # seconds between its refreshes
AHEAD = 10  # messages looked at together
TIDYING = 20  # seconds by which news goes ahead of old copies and the board
MEDIA_SENT = "media"  # for `drawn`: its sticker has gone ahead, and its words are still owed

_owed = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due <= GIVEN, Message.cause != GIVEN)
    .order_by(Message.due, Message.id)
    .limit(GIVEN)
)


@dataclass
class RenderedButton:
    label: str
    data: str
    style: str
    start: str


@dataclass
class OutgoingCall:
    """One call to make. `wait` puts it off until `until`; `hold` and `skip` make none."""

    message: Message
    call: Literal["send", "edit", "pin", "delete", "wait", "hold", "skip"]
    text: Mark = field(default_factory=lambda: Mark("", []))
    keys: list[list[RenderedButton]] = field(default_factory=list)
    card: Card = field(default_factory=lambda: Card([]))
    silent: bool = False
    until: float = 0
    drawn: str = ""
    attached: bool = False  # the message is a file or media, and any words are its caption

    @property
    def is_once(self) -> bool:
        """Better lost than sent twice."""
        return self.call == "send" and self.message.delivery_mode == "once"


def owed(uow: UnitOfWork, chat: int, hog: int | None) -> list[Message]:
    """The next few, in order. Whoever is hogging the chat waits until nothing else does."""
    found = _owed(chat, uow.now, hog or -1, AHEAD)
    found = found or (_owed(chat, uow.now, -1, AHEAD) if hog else [])
    return sorted(uow.session.hold(Message, found), key=_place)


def _place(message: Message) -> float:
    tidying = message.status != "live" or message.delivery_mode == "board"
    return (message.due or 0) + TIDYING * tidying


def draw(uow: UnitOfWork, message: Message) -> OutgoingCall:
    uow.chat, uow.topic = message.chat, message.topic
    uow.person = uow.session.get(Person, message.owner) if message.owner else None
    prompt, sent = prompt_of(uow, message), message.sent_id is not None
    if message.game and not chats.served(uow.host, message.chat):
        return OutgoingCall(message, "hold")
    if sent and message.pin and message.status == "live":
        return OutgoingCall(message, "pin")
    if (
        message.delivery_mode == "board"
        and uow.host.paced
        and uow.now < message.drawn_at + BOARD_REST
    ):
        return OutgoingCall(message, "wait", until=message.drawn_at + BOARD_REST)
    card: Card | None = Card([])
    if message.status == "retired" and sent:
        card = Card([italic(f"{prompt.title()} ↓" if prompt else _("Closed."))])
    elif message.status != "live":
        card = None
    elif prompt:
        card = show(prompt, read_page(message.page))
    if card is None:
        return OutgoingCall(message, "delete" if sent else "skip")
    if not sent and message.delivery_mode in ("waking", "once") and uow.person:
        wakes = quiet.hours(uow.person).wakes(uow.now)
        if wakes > uow.now:
            return OutgoingCall(message, "wait", until=wakes)
    preface = message.text if message.text.parts else ""
    text = joined("\n", [preface, *card.lines, _footer(uow, message, card)])
    keys = [[_key(prompt.row, message, c) for c in row] for row in card.rows] if prompt else []
    drawn = digest((text, keys)) if prompt or sent else ""
    outgoing = OutgoingCall(message, "send", text, keys, card, drawn=drawn)
    outgoing.attached = bool(card.pictured or card.file) and not message.bare
    if outgoing.attached and card.media and not card.media.takes_caption and plain(text):
        if not sent and message.drawn != MEDIA_SENT:
            alone = Card([], media=card.media)
            return OutgoingCall(
                message, "send", card=alone, silent=True, drawn=MEDIA_SENT, attached=True
            )
        outgoing.attached = False
    if not sent:
        outgoing.silent = message.delivery_mode in ("silent", "board") or quiet.is_quiet(
            uow, message.chat
        )
    elif outgoing.drawn != message.drawn and not card.on_reply:
        outgoing.call = "edit"
    else:
        outgoing.call = "skip"
    return outgoing


def _footer(uow: UnitOfWork, message: Message, card: Card) -> Text:
    if card.on_reply and uow.person and not uow.private:
        # In a group, the reply box opens only for someone whom the question mentions.
        name = mention(uow.person.name, uow.person.id)
        return _("↩️ {name}, reply to this message.", name=name)
    if not message.bare:
        return ""
    if card.file:
        return italic(_("Telegram wouldn't let me send the file here."))
    if card.media and card.media.kind == "photo":
        return italic(_("Telegram wouldn't let me send the picture here."))
    if card.media:
        return [card.media.label, "\n", italic(_("Telegram wouldn't let me send that here."))]
    return ""


def _key(row: PromptRow, message: Message, choice: Choice) -> RenderedButton:
    # Only a staked button carries the revision, so that a change of stakes redraws no menu.
    revision = str(row.revision) if choice.staked else ""
    data = str(Button(row.key, revision, message.page, move_of(choice)))
    return RenderedButton(choice.label, data, choice.style, choice.start)
