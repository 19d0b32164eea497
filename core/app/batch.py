"""The way in: one event, one savepoint."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import peewee
from peewee import _savepoint

from core.app import messages
from core.app.settling import finish
from core.cards import Answer
from core.engine import taps
from core.engine.buttons import digest
from core.engine.events import Event, Left, Membership, Said, Tapped, Upgraded
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.seats import chats
from core.refusal import Refusal
from core.store.models import Seen, db
from core.store.session import GIVEN, prepared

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
    def uow(self) -> Iterator[UnitOfWork]:
        """All of it is stored, or none. Nothing inside may await."""
        uow = UnitOfWork(self.host, self.now)
        with _savepoint(db, "turn"):  # one name, so that SQLite prepares it once
            yield uow
            finish(uow)
        self.chats |= uow.mail.chats
        self.has_jobs |= uow.has_jobs

    def attempt(self, work: Callable[[UnitOfWork], object]) -> bool:
        """A turn whose bug is logged and passed over."""
        try:
            with self.uow() as uow:
                work(uow)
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
            with self.uow() as uow:
                answer = _dispatch(uow, event)
                chats.notice_return(uow)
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
        self.attempt(lambda uow: messages.refused(_arrive(uow, said), said, why))


def _arrive(uow: UnitOfWork, event: Said | Tapped) -> UnitOfWork:
    uow.chat, uow.topic, uow.chat_title = event.chat, event.topic, event.chat_title
    chatter = isinstance(event, Said) and not event.command and not uow.private
    if isinstance(event, Said):
        uow.message, uow.typed = event.message, digest((event.command, event.text, event.media))
    if event.sender:
        uow.identify(event.sender, remember=not chatter)
    uow.mail.release(event.chat)
    return uow


def _dispatch(uow: UnitOfWork, event: Event) -> Answer | None:
    match event:
        case Tapped():
            return taps.tapped(_arrive(uow, event), event)
        case Said():
            messages.handle_message(_arrive(uow, event), event)
        case Membership():
            chats.membership_changed(uow, event)
        case Left():
            chats.someone_left(uow, event)
        case Upgraded():
            chats.upgraded(uow, event)
    return None
