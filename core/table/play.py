"""The way in: one event, one savepoint."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

import peewee
from peewee import _savepoint

from core.cards import Answer
from core.refusal import Refusal
from core.store.models import Seen, db
from core.store.rows import GIVEN, prepared
from core.table import chats, hearing, taps
from core.table.buttons import digest
from core.table.events import Event, Left, Membership, Said, Tapped, Upgraded
from core.table.settling import finish
from core.table.turn import Host, Turn

# Each of these files declares its own commands and prompts.
FEATURES = """
    archive away calls clock_command endings forgetting free_dice games help lines me pausing people
    recap safety scene_commands settings sheets todo undo votes whispers
"""
for feature in FEATURES.split():
    import_module(f"core.table.{feature}")

log = logging.getLogger(__name__)

APOLOGY = "Sorry, that ran into a fault of mine, and nothing was changed. Please try another way."
_see = prepared(Seen.insert(id=GIVEN, at=GIVEN).on_conflict_ignore().returning(Seen.id))


def is_storage_fault(error: BaseException) -> bool:
    """The disk's fault, not the move's: the whole batch must be tried again."""
    ours = peewee.IntegrityError, peewee.ProgrammingError, sqlite3.IntegrityError
    return isinstance(error, peewee.DatabaseError | sqlite3.DatabaseError) and not isinstance(
        error, ours
    )


class Batch:
    """The turns of one transaction, and what is owed once it is committed."""

    def __init__(self, host: Host, now: float) -> None:
        self.host = host
        self.now = now
        self.chats: set[int] = set()
        self.has_jobs = False
        self.watched = True  # someone is waiting to see it, unlike due work

    @contextmanager
    def turn(self) -> Iterator[Turn]:
        """All of it is stored, or none. Nothing inside may await."""
        turn = Turn(self.host, self.now)
        with _savepoint(db, "turn"):  # one name, so that SQLite prepares it once
            yield turn
            finish(turn)
        self.chats |= turn.mail.chats
        self.has_jobs |= turn.has_jobs

    def attempt(self, work: Callable[[Turn], object]) -> bool:
        """A turn whose bug is logged and passed over."""
        try:
            with self.turn() as turn:
                work(turn)
        except Exception as error:
            if is_storage_fault(error):
                raise
            log.exception("A turn failed and was rolled back")
            return False
        return True

    def is_new(self, update: int) -> bool:
        return bool(_see(update, self.now))

    def receive(self, event: Event) -> Answer:
        """Returns the pop-up, which only a tap shows."""
        try:
            with self.turn() as turn:
                answer = _dispatch(turn, event)
                chats.notice_return(turn)
                return answer or Answer()
        except Refusal as refusal:
            why = str(refusal)
        except Exception as error:
            if is_storage_fault(error):
                raise
            log.exception("An update failed and was rolled back")
            why = APOLOGY
        if isinstance(event, Said) and not event.album:
            self.refuse(event, why)
        return Answer(why, alert=True)

    def refuse(self, said: Said, why: str) -> None:
        self.attempt(lambda turn: hearing.refused(_arrive(turn, said), said, why))


def _arrive(turn: Turn, event: Said | Tapped) -> Turn:
    turn.chat, turn.topic, turn.chat_title = event.chat, event.topic, event.chat_title
    chatter = isinstance(event, Said) and not event.command and not turn.private
    if isinstance(event, Said):
        turn.message, turn.typed = event.message, digest((event.command, event.text, event.photo))
    if event.sender:
        turn.meet(event.sender, remember=not chatter)
    turn.mail.release(event.chat)
    return turn


def _dispatch(turn: Turn, event: Event) -> Answer | None:
    match event:
        case Tapped():
            return taps.tapped(_arrive(turn, event), event)
        case Said():
            hearing.heard(_arrive(turn, event), event)
        case Membership():
            chats.membership_changed(turn, event)
        case Left():
            chats.someone_left(turn, event)
        case Upgraded():
            chats.upgraded(turn, event)
    return None
