"""The outbox's side of the game: what is owed next, drawn as things now stand."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from peewee import SQL, Case, fn

from core.cards import Card, Choice, Keyboard
from core.engine import quiet
from core.engine.buttons import Button, digest, move_of, read_page
from core.engine.mail import HELD, REACTION, REMOVAL, SHOWN, URGENT
from core.engine.pages import show
from core.engine.prompts import prompt_of
from core.engine.seats import mention
from core.engine.taps import SHOW_THE_TABLE
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats
from core.i18n import _
from core.store.faults import guarded
from core.store.models import Message, Opening, Person, PromptRow
from core.store.session import GIVEN, prepared
from core.text import Mark, Text, italic, joined, plain

__all__ = [
    "Message",
    "OutgoingCall",
    "RenderedButton",
    "draw",
    "is_owed",
    "is_removal",
    "is_urgent",
    "owed",
    "sends_nothing",
    "still_owed",
]

log = logging.getLogger(__name__)

BOARD_REST = 60  # seconds between its refreshes
AHEAD = 10  # messages looked at together
TIDYING = 20  # seconds by which news and tapped cards go ahead of other changes
OPENING = 12  # seconds in which we use one, of the 15 that Telegram gives
LONGEST_EPHEMERAL_EDIT = 1024
MEDIA_SENT = "media"  # for `drawn`: its sticker has gone ahead, and its words are still owed

_newer = Message.alias()
_newest_unsent = _newer.select(fn.MAX(_newer.id)).where(
    _newer.chat == Message.chat,
    _newer.sent_id.is_null(),
    _newer.topic == Message.topic,
    _newer.due <= GIVEN,
)
_delayed = Message.sent_id.is_null() & (Message.tries > SQL("0"))
_urgent = Message.delivery_mode.in_(SQL(f"('{URGENT}', '{REMOVAL}')"))
# One that failed or is held is owed whenever a newer one is, and goes before it.
_owed = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due.is_null(False))
    .where((Message.due <= GIVEN) | (_delayed & (Message.id < _newest_unsent)))
    .order_by(
        _urgent.desc(),
        Message.only_for == SQL("0"),
        Message.cause == GIVEN,
        Case(None, [(_delayed, SQL("0"))], Message.due),
        Message.id,
    )
    .limit(GIVEN)
)
_pending = prepared(
    Message.select().where(Message.chat == GIVEN, Message.due.is_null(False)).limit(GIVEN)
)
# From an index alone.
_ids = Message.select(Message.id).where(Message.chat == GIVEN, Message.due <= GIVEN)
_owed_ids, _any_owed = prepared(_ids), prepared(_ids.limit(SQL("1")))


@dataclass
class RenderedButton:
    """A button as it is sent: with callback data, or else a link to the private chat."""

    label: str
    data: str
    style: str
    start: str


@dataclass
class OutgoingCall:
    """One call to make. From `wait` on they make none, and only change the message's row.

    `wait` puts it off until `until`. One that was meant to be ephemeral goes to everyone after
    `publish`, and is sent again as a new message after `renew`.
    """

    message: Message
    call: Literal[
        "send", "edit", "pin", "delete", "react", "wait", "publish", "renew", "hold", "skip"
    ]
    text: Mark = field(default_factory=lambda: Mark("", []))
    keys: list[list[RenderedButton]] = field(default_factory=list)
    card: Card = field(default_factory=lambda: Card([]))
    silent: bool = False
    until: float = 0
    drawn: str = ""
    attached: bool = False  # the message is a file or media, and any words are its caption
    opening: Opening | None = None  # that an ephemeral message answers

    @property
    def is_once(self) -> bool:
        """Better lost than sent twice."""
        return self.call == "send" and self.message.delivery_mode == "once"

    @property
    def is_file(self) -> bool:
        return self.call == "send" and self.attached and self.card.file is not None


def is_urgent(message: Message) -> bool:
    return message.delivery_mode in (URGENT, REMOVAL)


def is_removal(message: Message) -> bool:
    return message.delivery_mode == REMOVAL


def sends_nothing(message: Message) -> bool:
    """Telegram's flood limits leave these out."""
    return message.status == "deleted" or message.delivery_mode == REACTION


def is_owed(chat: int, now: float) -> bool:
    return bool(_any_owed(chat, now))


def owed(
    uow: UnitOfWork, chat: int, hog: int | None, passed: Collection[int], damaged: set[int]
) -> list[Message]:
    """The next few, in order: an urgent one alone, and last those of whoever is hogging the chat.

    The `passed` and `damaged` are left out, and any that can't be read is added to `damaged`.
    """
    try:
        found = uow.session.hold(Message, _pending(chat, AHEAD))
        if len(found) < AHEAD and not any(each.tries or is_urgent(each) for each in found):
            # As is usual. SQLite's sorting, even of one row, costs more than finding it.
            found = [each for each in found if (each.due or 0) <= uow.now]
        else:
            rows = _owed(chat, uow.now, uow.now, hog or -1, AHEAD + len(passed) + len(damaged))
            found = uow.session.hold(Message, rows)
    except Exception:
        found = _readable(uow, chat, damaged)
    found = [each for each in found if each.id not in passed and each.id not in damaged][:AHEAD]
    if found and is_urgent(found[0]):
        return found[:1]
    if any(not each.only_for and each.cause != hog for each in found):
        found = [each for each in found if each.only_for or each.cause != hog]
    return sorted(found, key=lambda each: (_place(each), each.id))


def still_owed(uow: UnitOfWork, chat: int, ids: Collection[int]) -> list[Message]:
    """Those of these messages that are yet to be sent there, oldest first."""
    rows = filter(None, (uow.session.get(Message, id) for id in sorted(ids)))
    return [each for each in rows if each.chat == chat and each.due not in (None, HELD)]


def _readable(uow: UnitOfWork, chat: int, damaged: set[int]) -> list[Message]:
    """One row at a time, so that a corrupt page stops only the messages that are on it."""
    found = []
    for id in sorted({id for (id,) in _owed_ids(chat, uow.now)} - damaged):
        try:
            with guarded(f"message {id}"):
                found += uow.session.find(Message, id=id)
        except Exception:
            log.exception("Message %s can't be read", id)
            damaged.add(id)
    return sorted(found, key=is_urgent, reverse=True)


def _place(message: Message) -> float:
    if message.sent_id is None and message.tries:
        return 0
    unwatched = message.sent_id is not None and not message.cause
    tidying = unwatched or message.status != "live" or message.delivery_mode == "board"
    return (message.due or 0) + TIDYING * tidying


def _draw(uow: UnitOfWork, message: Message) -> OutgoingCall:
    uow.chat, uow.topic = message.chat, message.topic
    uow.person = uow.session.get(Person, message.owner) if message.owner else None
    prompt, sent = prompt_of(uow, message), message.sent_id is not None
    if prompt or sent or message.bare:
        _choose_language(uow, message)
    if message.game and not chats.served(uow.host, message.chat):
        return OutgoingCall(message, "hold")
    if message.delivery_mode == REACTION:
        return OutgoingCall(message, "react")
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
    keys = [[_key(prompt.row, message, c) for c in row] for row in _rows(message, card) if prompt]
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


def draw(uow: UnitOfWork, message: Message) -> OutgoingCall:
    outgoing = _draw(uow, message)
    if not message.only_for:
        return outgoing
    outgoing.opening = fresh_opening(uow, message)
    if outgoing.call == "send":
        must_last = outgoing.card.file or outgoing.card.wheels
        if must_last or not _may_send_ephemeral(uow, message):
            outgoing.call = "publish"
    elif outgoing.call == "edit" and len(plain(outgoing.text)) > LONGEST_EPHEMERAL_EDIT:
        outgoing.call = "renew" if outgoing.opening else "skip"
    return outgoing


def _choose_language(uow: UnitOfWork, message: Message) -> None:
    """It lasts until the chat's next drawing, since a file is written as it is sent."""
    reader = (
        uow.session.get(Person, message.chat if uow.private else message.only_for)
        if uow.private or message.only_for
        else None
    )
    if reader and reader.language:
        uow.speak_own(reader.language)
    else:
        uow.speak(uow.table(message.game) if message.game else None)


def fresh_opening(uow: UnitOfWork, message: Message) -> Opening | None:
    opening = message.opening
    return opening if opening and uow.now - opening.at < OPENING else None


def _may_send_ephemeral(uow: UnitOfWork, message: Message) -> bool:
    allowed = fresh_opening(uow, message) or chats.is_admin(message.chat)
    return bool(allowed) and uow.host.ephemerals.reach(message.chat, message.only_for, uow.now)


def _rows(message: Message, card: Card) -> Keyboard:
    if message.delivery_mode == SHOWN:
        return []
    if not (card.shareable and message.only_for):
        return card.rows
    share = Choice(_("Show the table"), SHOW_THE_TABLE)
    *rows, last = card.rows or [[]]
    return [*rows, [share, *last]] if len(last) < 2 else [*rows, [share], last]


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
