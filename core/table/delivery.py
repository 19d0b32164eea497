"""The outbox's side of the game: what is owed next, drawn as things now stand."""

from dataclasses import dataclass, field
from typing import Literal

from core.cards import Card, Choice
from core.store.models import Message, Person, PromptRow
from core.store.rows import GIVEN, prepared
from core.table import chats, quiet
from core.table.buttons import Button, digest, move_of, read_page
from core.table.prompts import behind
from core.table.showing import show
from core.table.table import mention
from core.table.turn import Turn
from core.text import Mark, Text, italic, joined

BOARD_REST = 60  # seconds between its refreshes
AHEAD = 10  # messages looked at together
TIDYING = 20  # seconds by which news goes ahead of old copies and the board

_owed = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due <= GIVEN, Message.cause != GIVEN)
    .order_by(Message.due, Message.id)
    .limit(GIVEN)
)


@dataclass
class Keycap:
    label: str
    data: str
    style: str
    start: str


@dataclass
class Letter:
    """One call to make. `wait` puts it off until `until`; `hold` and `skip` make none."""

    message: Message
    call: Literal["send", "edit", "pin", "delete", "wait", "hold", "skip"]
    text: Mark = field(default_factory=lambda: Mark("", []))
    keys: list[list[Keycap]] = field(default_factory=list)
    card: Card = field(default_factory=lambda: Card([]))
    silent: bool = False
    until: float = 0
    drawn: str = ""

    @property
    def is_once(self) -> bool:
        """Better lost than sent twice."""
        return self.call == "send" and self.message.manner == "once"

    @property
    def captioned(self) -> bool:
        return bool(self.card.pictured or self.card.file) and not self.message.bare


def owed(turn: Turn, chat: int, hog: int | None) -> list[Message]:
    """The next few, in order. Whoever is hogging the chat waits until nothing else does."""
    found = _owed(chat, turn.now, hog or -1, AHEAD)
    found = found or (_owed(chat, turn.now, -1, AHEAD) if hog else [])
    return sorted(turn.rows.hold(Message, found), key=_place)


def _place(message: Message) -> float:
    tidying = message.fate != "live" or message.manner == "board"
    return (message.due or 0) + TIDYING * tidying


def draw(turn: Turn, message: Message) -> Letter:
    turn.chat, turn.topic = message.chat, message.topic
    turn.person = turn.rows.get(Person, message.owner) if message.owner else None
    prompt, sent = behind(turn, message), message.sent_id is not None
    if message.game and not chats.served(turn.host, message.chat):
        return Letter(message, "hold")
    if sent and message.pin and message.fate == "live":
        return Letter(message, "pin")
    if message.manner == "board" and turn.host.paced and turn.now < message.drawn_at + BOARD_REST:
        return Letter(message, "wait", until=message.drawn_at + BOARD_REST)
    card: Card | None = Card([])
    if message.fate == "retired" and sent:
        card = Card([italic(f"{prompt.title()} ↓" if prompt else "Closed.")])
    elif message.fate != "live":
        card = None
    elif prompt:
        card = show(prompt, read_page(message.page))
    if card is None:
        return Letter(message, "delete" if sent else "skip")
    if not sent and message.manner in ("waking", "once") and turn.person:
        wakes = quiet.hours(turn.person).wakes(turn.now)
        if wakes > turn.now:
            return Letter(message, "wait", until=wakes)
    preface = message.text if message.text.parts else ""
    text = joined("\n", [preface, *card.lines, _footer(turn, message, card)])
    keys = [[_key(prompt.row, message, c) for c in row] for row in card.rows] if prompt else []
    drawn = digest((text, keys)) if prompt or sent else ""
    letter = Letter(message, "send", text, keys, card, drawn=drawn)
    if not sent:
        letter.silent = message.manner in ("silent", "board") or quiet.hushed(turn, message.chat)
    elif letter.drawn != message.drawn and not card.on_reply:
        letter.call = "edit"
    else:
        letter.call = "skip"
    return letter


def _footer(turn: Turn, message: Message, card: Card) -> Text:
    if card.on_reply and turn.person and not turn.private:
        # In a group, the reply box opens only for someone whom the question mentions.
        return ["↩️ ", mention(turn.person.name, turn.person.id), ", reply to this message."]
    if message.bare and (card.photo or card.file):
        return italic(
            f"Telegram wouldn't let me send the {'file' if card.file else 'picture'} here."
        )
    return ""


def _key(row: PromptRow, message: Message, choice: Choice) -> Keycap:
    # Only a staked button carries the revision, so that a change of stakes redraws no menu.
    revision = str(row.revision) if choice.staked else ""
    data = str(Button(row.key, revision, message.page, move_of(choice)))
    return Keycap(choice.label, data, choice.style, choice.start)
