"""Recording how a call went. The game may have moved on while it was under way."""

from core.app.delivery import MEDIA_SENT, OutgoingCall, fresh_opening
from core.engine.copies import is_main
from core.engine.events import Upgraded
from core.engine.mail import HELD, QUESTION, SHOWN
from core.engine.prompts import SharedPrompt, prompt_of
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats
from core.store.models import Clock, Game, Message, Person, Place, PromptRow
from core.store.session import GIVEN, prepared
from core.text import Mark

MOST_TRIES = 200  # which take over two days; then it is held until we hear from its chat

_unsent = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.due <= GIVEN)
    .where(Message.topic == GIVEN, Message.sent_id.is_null())
)


def current(uow: UnitOfWork, outgoing: OutgoingCall) -> Message | None:
    """Its row as it is now. None if that has gone, or has moved to another chat."""
    message = uow.session.get(Message, outgoing.message.id)
    return message if message and message.chat == outgoing.message.chat else None


def delivered(
    uow: UnitOfWork, outgoing: OutgoingCall, sent_id: int | None = None, ephemeral_id: int = 0
) -> None:
    """The call went through, or none was needed."""
    if ephemeral_id:
        _sent_as_ephemeral(uow, outgoing, ephemeral_id)
    message = current(uow, outgoing)
    if message is None:
        return
    changed = message.version != outgoing.message.version
    if outgoing.call == "wait":
        message.due, message.tries = uow.now if changed else outgoing.until, 0
        return
    if outgoing.drawn == MEDIA_SENT:
        message.drawn = MEDIA_SENT
        return
    if sent_id is not None:
        message.sent_id, message.ephemeral_id = sent_id, ephemeral_id
    if sent_id and message.only_for:
        uow.host.ephemerals.ignored = changed = True
        message.only_for = 0
    if ephemeral_id and outgoing.card.on_reply:
        message.delivery_mode = QUESTION
    gone = outgoing.call == "delete" or message.sent_id is None or message.delivery_mode == SHOWN
    if gone or (message.prompt is None and message.status != "deleted"):
        if not (changed and outgoing.call == "skip"):
            _forget(uow, message)
        return
    if outgoing.call in ("send", "edit"):
        message.drawn, message.drawn_at = outgoing.drawn, uow.now
    if message.delivery_mode == "prose" and message.status == "live":
        message.status, message.text, changed = "anchor", Mark("", []), False
    # After a pin it is drawn once more, in case it changed while the pin was owed.
    message.due = uow.now if changed or message.pin else None
    message.pin &= outgoing.call != "pin" and message.status == "live"
    message.tries = message.cause = 0


def _sent_as_ephemeral(uow: UnitOfWork, outgoing: OutgoingCall, id: int) -> None:
    """An older one with its id has vanished, and an older question gives way to a new one."""
    chat, user = outgoing.message.chat, outgoing.message.only_for
    uow.host.ephemerals.note_sent(chat, user, outgoing.message.id, uow.now)
    for older in uow.mail.ephemerals(chat, user):
        if older.id == outgoing.message.id:
            continue
        if older.ephemeral_id == id:
            _forget(uow, older)
        elif outgoing.card.on_reply and older.delivery_mode == QUESTION and older.status == "live":
            if prompt := prompt_of(uow, older):
                prompt.touch()
            uow.mail.delete(older)


def publish(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """It goes as an ordinary message instead."""
    try_again(uow, outgoing, only_for=0, opening=None)


def ephemeral_refused(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    message = outgoing.message
    if outgoing.opening and chats.is_admin(message.chat):
        try_again(uow, outgoing, opening=None)  # which may have run out, and we need none
    else:
        uow.host.ephemerals.note_refused(message.chat, message.only_for, uow.now)
        publish(uow, outgoing)


def renew(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """An ephemeral message can't be edited. It is sent again if its owner has just tapped it."""
    if message := current(uow, outgoing):
        uow.mail.delete_ephemeral(message.chat, message.only_for, message.ephemeral_id)
        if message.status == "live" and fresh_opening(uow, message):
            try_again(uow, outgoing, sent_id=None, ephemeral_id=0)
        else:
            _forget(uow, message)


def _forget(uow: UnitOfWork, message: Message) -> None:
    prompt = prompt_of(uow, message)
    uow.session.drop(message)
    if prompt and not prompt.lasting and not uow.session.one(Message, prompt=prompt.row.id):
        prompt.erase()


def sending_once(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """Stored before a nudge is sent, so that one that may have arrived isn't sent again."""
    if message := current(uow, outgoing):
        message.due = None


def try_again(
    uow: UnitOfWork, outgoing: OutgoingCall, at: float = 0, failed: bool = False, **mends: object
) -> None:
    """Keep it owed, with these changes to its row: at once and in its place, or else `at`."""
    if failed and outgoing.message.tries >= MOST_TRIES:
        shut_out(uow, outgoing)
    elif message := current(uow, outgoing):
        message.due = at or min(outgoing.message.due or uow.now, uow.now)
        message.tries += failed
        if message.sent_id is not None:
            message.drawn = ""  # an edit that failed may have landed all the same
        for name, value in mends.items():
            setattr(message, name, value)


def too_old_to_delete(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """One of ours shrinks to a line instead."""
    try_again(uow, outgoing, status="retired", text=Mark("", []), bare=False)


def upgraded(uow: UnitOfWork, outgoing: OutgoingCall, new_chat: int) -> None:
    chats.upgraded(uow, Upgraded(new_chat, outgoing.message.chat))


def give_up(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    if message := current(uow, outgoing):
        _forget(uow, message)


def vanished(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """Someone deleted the message."""
    if message := current(uow, outgoing):
        _replace(uow, message)


def _replace(uow: UnitOfWork, message: Message) -> None:
    """A card that is still needed is posted again."""
    prompt, board = prompt_of(uow, message), message.delivery_mode == "board"
    card = (
        prompt
        and isinstance(prompt, SharedPrompt)
        and message.status == "live"
        and is_main(message)
    )
    if prompt and card and (prompt.row.open or board):
        message.sent_id, message.pin = None, board
        uow.mail.redraw(message)
    else:
        _forget(uow, message)


def shut_out(uow: UnitOfWork, outgoing: OutgoingCall, for_good: bool = False) -> None:
    """We may not write there. What is owed is held until we hear from the chat or owe it more."""
    message = current(uow, outgoing)
    if message is None:
        return
    chat, person = message.chat, uow.session.get(Person, message.chat)
    behind_it = uow.session.hold(Message, _unsent(chat, uow.now, message.topic))
    message.bare = False  # the fault wasn't its picture's after all
    for each in dict.fromkeys([message, *behind_it]):
        newly_held, each.due, each.tries = each.due != HELD, HELD, 1
        if each.prompt is None:
            each.drawn_at = each.drawn_at or uow.now  # from which it is pruned
        elif newly_held and person and each.sent_id is None and (prompt := prompt_of(uow, each)):
            prompt.speak()
            prompt.undeliverable(each)
    if person:
        person.reachable = False
    elif for_good:
        chats.cut_off(uow, chat, True)


def topic_gone(uow: UnitOfWork, outgoing: OutgoingCall) -> None:
    """What lived in a deleted topic moves to General."""
    chat, topic, rows = outgoing.message.chat, outgoing.message.topic, uow.session
    for game in rows.find(Game, chat=chat):
        game.topic = 0 if game.topic == topic else game.topic
        for clock in rows.find(Clock, game=game.id, topic=topic):
            clock.topic = 0
        for row in rows.find(PromptRow, game=game.id, topic=topic):
            row.topic = 0
    place = rows.one(Place, chat=chat, topic=topic)
    if place and not rows.one(Place, chat=chat, topic=0):
        place.topic = 0
    try_again(uow, outgoing)
    for message in rows.find(Message, chat=chat, topic=topic):
        message.topic = message.reply_to = 0
        if message.sent_id:
            _replace(uow, message)
