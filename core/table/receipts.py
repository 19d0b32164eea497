"""Recording how a letter went. The game may have moved on while it was under way."""

from core.store.models import Clock, Game, Message, Person, Place, PromptRow
from core.store.rows import GIVEN, prepared
from core.table import chats
from core.table.delivery import Letter
from core.table.mail import HELD
from core.table.prompts import behind, is_main
from core.table.turn import Turn
from core.text import Mark

_unsent = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due <= GIVEN)
    .where(Message.topic == GIVEN, Message.sent_id.is_null())
)


def current(turn: Turn, letter: Letter) -> Message | None:
    """Its row as it is now. None if that has gone, or has moved to another chat."""
    message = turn.rows.get(Message, letter.message.id)
    return message if message and message.chat == letter.message.chat else None


def delivered(turn: Turn, letter: Letter, sent_id: int | None = None) -> None:
    """The call went through, or none was needed."""
    message = current(turn, letter)
    if message is None:
        return
    changed = message.version != letter.message.version
    if letter.call == "wait":
        message.due = turn.now if changed else letter.until
        return
    message.sent_id = sent_id or message.sent_id
    gone = letter.call == "delete" or message.sent_id is None
    if gone or (message.prompt is None and message.fate != "deleted"):
        if not (changed and letter.call == "skip"):
            _forget(turn, message)
        return
    if letter.call in ("send", "edit"):
        message.drawn, message.drawn_at = letter.drawn, turn.now
    if message.manner == "prose" and message.fate == "live":
        message.fate, message.text, changed = "anchor", Mark("", []), False
    # After a pin it is drawn once more, in case it changed while the pin was owed.
    message.due = turn.now if changed or message.pin else None
    message.pin &= letter.call != "pin" and message.fate == "live"
    message.tries = message.cause = 0


def _forget(turn: Turn, message: Message) -> None:
    prompt = behind(turn, message)
    turn.rows.drop(message)
    if prompt and not prompt.lasting and not turn.rows.one(Message, prompt=prompt.row.id):
        prompt.erase()


def sending_once(turn: Turn, letter: Letter) -> None:
    """Stored before a nudge is sent, so that one that may have arrived isn't sent again."""
    if message := current(turn, letter):
        message.due = None


def try_again(
    turn: Turn, letter: Letter, at: float = 0, failed: bool = False, **mends: object
) -> None:
    if message := current(turn, letter):
        # Its place in the queue is kept unless it has to wait.
        message.due = at if at > turn.now else letter.message.due or turn.now
        message.tries += failed
        message.drawn = ""  # an edit that failed may have landed all the same
        for name, value in mends.items():
            setattr(message, name, value)


def give_up(turn: Turn, letter: Letter) -> None:
    if message := current(turn, letter):
        _forget(turn, message)


def vanished(turn: Turn, letter: Letter) -> None:
    """Someone deleted the message."""
    if message := current(turn, letter):
        _replace(turn, message)


def _replace(turn: Turn, message: Message) -> None:
    """A card that is still needed is posted again."""
    prompt, board = behind(turn, message), message.manner == "board"
    card = prompt and prompt.shared and message.fate == "live" and is_main(message)
    if prompt and card and (prompt.row.open or board):
        message.sent_id, message.pin = None, board
        turn.mail.redraw(message)
    else:
        _forget(turn, message)


def shut_out(turn: Turn, letter: Letter, for_good: bool = False) -> None:
    """We may not write there. What is owed is held until we next hear from the chat."""
    message = current(turn, letter)
    if message is None:
        return
    chat, person = message.chat, turn.rows.get(Person, message.chat)
    behind_it = turn.rows.hold(Message, _unsent(chat, turn.now, message.topic))
    for each in dict.fromkeys([message, *behind_it]):
        each.due = HELD
        if each.prompt is None:
            each.drawn_at = each.drawn_at or turn.now  # from which it is pruned
        elif person and each.sent_id is None and (prompt := behind(turn, each)):
            prompt.undeliverable(each)
    if person:
        person.reachable = False
    elif for_good:
        chats.cut_off(turn, chat, True)


def topic_gone(turn: Turn, letter: Letter) -> None:
    """What lived in a deleted topic moves to General."""
    chat, topic, rows = letter.message.chat, letter.message.topic, turn.rows
    for game in rows.find(Game, chat=chat):
        game.topic = 0 if game.topic == topic else game.topic
        for clock in rows.find(Clock, game=game.id, topic=topic):
            clock.topic = 0
        for row in rows.find(PromptRow, game=game.id, topic=topic):
            row.topic = 0
    place = rows.one(Place, chat=chat, topic=topic)
    if place and not rows.one(Place, chat=chat, topic=0):
        place.topic = 0
    try_again(turn, letter)
    for message in rows.find(Message, chat=chat, topic=topic):
        message.topic = message.reply_to = 0
        if message.sent_id:
            _replace(turn, message)
