"""The outbox's side of the game: drawing what is owed, and recording how it went."""

from dataclasses import dataclass, field
from typing import Literal

from core.cards import MAIN, Card, Choice
from core.store.models import Clock, Game, Message, Person, PromptRow
from core.store.rows import GIVEN, prepared
from core.table import quiet
from core.table.buttons import Button, digest, move_of, read_page
from core.table.mail import HELD
from core.table.prompts import behind
from core.table.showing import show
from core.table.turn import Turn
from core.text import Mark, italic, joined

BOARD_REST = 60  # seconds between its refreshes
TIDYING = 20  # seconds by which news goes ahead of old copies and the board

_owed = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due <= GIVEN, Message.cause != GIVEN)
    .order_by(Message.due, Message.id)
    .limit(GIVEN)
)


@dataclass
class Key:
    label: str
    data: str
    style: str
    start: str


@dataclass
class Letter:
    """One call to make. `wait` puts it off until `until`, and `skip` needs no call."""

    message: Message
    call: Literal["send", "edit", "pin", "delete", "wait", "skip"]
    text: Mark = field(default_factory=lambda: Mark("", []))
    keys: list[list[Key]] = field(default_factory=list)
    card: Card = field(default_factory=lambda: Card([]))
    silent: bool = False
    until: float = 0
    drawn: str = ""


def next_owed(turn: Turn, chat: int, hog: int | None) -> Message | None:
    """Whoever is hogging the chat waits until nothing else does."""
    owed = _owed(chat, turn.now, hog or -1, 6) or (_owed(chat, turn.now, -1, 6) if hog else [])
    return min(turn.rows.hold(Message, owed), key=_place, default=None)


def _place(message: Message) -> float:
    tidying = message.fate != "live" or message.manner == "board"
    return (message.due or 0) + TIDYING * tidying


def draw(turn: Turn, message: Message) -> Letter:
    turn.chat, turn.topic = message.chat, message.topic
    turn.person = turn.rows.get(Person, message.owner) if message.owner else None
    prompt, sent = behind(turn, message), message.sent_id is not None
    if sent and message.pin:
        return Letter(message, "pin")
    if message.manner == "board" and turn.host.paced and turn.now < message.drawn_at + BOARD_REST:
        return Letter(message, "wait", until=message.drawn_at + BOARD_REST)
    card: Card | None = Card([])
    if message.fate == "retired" and prompt and sent:
        card = Card([italic(f"{prompt.title()} ↓")])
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
    text = joined("\n", [message.text if message.text.parts else "", *card.lines])
    keys = [[_key(prompt.row, message, c) for c in row] for row in card.rows] if prompt else []
    letter = Letter(message, "send", text, keys, card, drawn=digest((text, keys)) if prompt else "")
    if not sent:
        letter.silent = message.manner in ("silent", "board") or quiet.hushed(turn, message.chat)
    elif letter.drawn != message.drawn and not (card.on_reply or card.pictured or card.file):
        letter.call = "edit"
    else:
        letter.call = "skip"
    return letter


def _key(row: PromptRow, message: Message, choice: Choice) -> Key:
    # Only a staked button carries the revision, so that a change of stakes redraws no menu.
    revision = str(row.revision) if choice.staked else ""
    data = str(Button(row.key, revision, message.page, move_of(choice)))
    return Key(choice.label, data, choice.style, choice.start)


def delivered(turn: Turn, letter: Letter, sent_id: int | None = None) -> None:
    """The call went through, or none was needed."""
    message = turn.rows.get(Message, letter.message.id)
    if message is None:
        return
    changed = message.version != letter.message.version
    if letter.call == "wait":
        message.due = letter.until
        return
    message.sent_id = sent_id or message.sent_id
    gone = letter.call == "delete" or message.sent_id is None
    if gone or (message.prompt is None and message.fate == "live"):
        if not (changed and letter.call == "skip"):
            _forget(turn, message)
        return
    if letter.call in ("send", "edit"):
        message.drawn, message.drawn_at = letter.drawn, turn.now
    if message.manner == "prose":
        message.fate, message.text, changed = "anchor", Mark("", []), False
    # After a pin it is drawn once more, in case it changed while the pin was owed.
    message.due = turn.now if changed or message.pin else None
    message.pin &= letter.call != "pin"
    message.tries = message.cause = 0


def _forget(turn: Turn, message: Message) -> None:
    prompt = behind(turn, message)
    turn.rows.drop(message)
    if prompt and not prompt.lasting and not prompt.copies:
        prompt.erase()


def sending_once(turn: Turn, letter: Letter) -> None:
    """Stored before a nudge is sent, so that one that may have arrived isn't sent again."""
    if message := turn.rows.get(Message, letter.message.id):
        message.due = None


def try_again(turn: Turn, letter: Letter, at: float, failed: bool = True, **mends: object) -> None:
    if message := turn.rows.get(Message, letter.message.id):
        # Its place in the queue is kept unless it has to wait.
        message.due = at if at > turn.now else letter.message.due
        message.tries += failed
        message.drawn = ""  # an edit that failed may have landed all the same
        for name, value in mends.items():
            setattr(message, name, value)


def vanished(turn: Turn, letter: Letter) -> None:
    """Someone deleted the message. A card that is still needed is posted again."""
    message = turn.rows.get(Message, letter.message.id)
    prompt = behind(turn, message)
    if message and prompt and message.fate == "live" and read_page(message.page) == MAIN:
        board = message.manner == "board"
        if prompt.shared and (prompt.row.open or board):
            try_again(turn, letter, turn.now, sent_id=None, pin=board)
            return
    give_up(turn, letter)


def give_up(turn: Turn, letter: Letter) -> None:
    if message := turn.rows.get(Message, letter.message.id):
        _forget(turn, message)


def shut_out(turn: Turn, letter: Letter) -> None:
    """We may not write to this chat. The message is held until we next hear from it."""
    message = turn.rows.get(Message, letter.message.id)
    if message is None:
        return
    message.due = HELD
    if person := turn.rows.get(Person, message.chat):
        person.reachable = False
        if prompt := behind(turn, message):
            prompt.undeliverable(message)


def topic_gone(turn: Turn, letter: Letter) -> None:
    """What lived in a deleted topic moves to General."""
    chat, topic = letter.message.chat, letter.message.topic
    for game in turn.rows.find(Game, chat=chat):
        game.topic = 0 if game.topic == topic else game.topic
        for clock in turn.rows.find(Clock, game=game.id, topic=topic):
            clock.topic = 0
        for row in turn.rows.find(PromptRow, game=game.id, open=True, topic=topic):
            row.topic = 0
    try_again(turn, letter, turn.now, topic=0)
