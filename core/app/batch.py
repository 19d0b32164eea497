"""A transaction's work, with a savepoint for each event, timer or receipt."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager

from core.app import messages
from core.app.settling import finish
from core.cards import Answer
from core.engine import taps
from core.engine.buttons import digest, read_page
from core.engine.events import Event, Left, Membership, Said, Tapped, Upgraded
from core.engine.prompts import prompt_of
from core.engine.unit_of_work import COMMAND, Host, UnitOfWork
from core.features.seats import chats
from core.i18n import N_, _, using
from core.refusal import Refusal
from core.store.faults import GivenUp, MetDamage, guarded, spoils_the_batch
from core.store.models import Message, Opening, Seen, db
from core.store.session import GIVEN, Savepoint, execute, recall, remember
from core.text import DRAWN, plain

__all__ = [
    "Batch",
    "GivenUp",
    "Host",
    "MetDamage",
    "UnitOfWork",
    "guarded",
    "spoils_the_batch",
    "transaction",
]

log = logging.getLogger(__name__)

APOLOGY = N_(
    "Sorry, that ran into a fault of mine, and nothing was changed. Please try another way."
)
_SEE = Seen.insert(id=GIVEN, at=GIVEN).on_conflict_ignore().sql()[0]


def transaction() -> AbstractContextManager[object]:
    return db.atomic()


class Batch:
    """The units of work in one transaction, and what is owed once it is committed."""

    def __init__(self, host: Host, now: float) -> None:
        self.host = host
        self.now = now
        self.chats: set[int] = set()
        self.has_jobs = False
        self.watched = True  # someone is waiting to see it, unlike due work

    @contextmanager
    def uow(self, uow: UnitOfWork | None = None) -> Iterator[UnitOfWork]:
        """All of it is stored, or none. Nothing inside may await."""
        uow = uow or UnitOfWork(self.host, self.now)
        with Savepoint():
            yield uow
            finish(uow)
        self.chats |= uow.mail.chats
        self.has_jobs |= uow.has_jobs
        uow.close()

    def attempt(self, work: Callable[[UnitOfWork], object], name: Hashable) -> bool:
        """Work whose bug is logged and passed over. For its name, see `guarded`."""
        try:
            with guarded(name), self._speaking(), self.uow() as uow:
                work(uow)
        except Exception as error:
            _pass_over(error)
            return False
        return True

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        """One move's language never reaches the next."""
        with using(self.host.language):
            try:
                yield
            finally:
                DRAWN.set(None)

    def is_new(self, update: int) -> bool:
        return bool(execute(_SEE, (update, self.now)).rowcount)

    def receive(self, update: int, event: Event) -> Answer:
        """Returns the pop-up, which only a tap shows."""
        uow = UnitOfWork(self.host, self.now)
        with self._speaking():
            try:
                with guarded(f"update {update}"), self.uow(uow):
                    return _handle(uow, event)
            except Refusal as refusal:
                why = str(refusal)
            except Exception as error:
                _pass_over(error)
                why = _(APOLOGY)
            why = plain(uow.for_actor(why))
        if isinstance(event, Said):
            self.refuse(update, event, why)
        return Answer(why, alert=True)

    def refuse(self, update: int, said: Said, why: str) -> None:
        name = f"the refusal of update {update}"
        if chats.served(self.host, said.chat):
            self.attempt(lambda uow: messages.refused(_arrive(uow, said), said, why), name)

    def keep_answers(self, answers: dict[str, Answer]) -> None:
        """Only the latest batch can be delivered again, so they replace those kept before."""
        remember("answers", answers)

    def earlier_answer(self, query: str) -> Answer:
        """The pop-up of a tap that was applied, but is delivered again, as after a crash."""
        given = (recall("answers") or {}).get(query, {"text": _("That tap has been counted.")})
        return Answer(given["text"], alert=given.get("alert", False))


def _pass_over(error: Exception) -> None:
    if spoils_the_batch(error):
        raise error
    if not isinstance(error, GivenUp):
        log.error("A unit of work failed and was rolled back", exc_info=error)


def _handle(uow: UnitOfWork, event: Event) -> Answer:
    if isinstance(event, Tapped) and not event.chat:
        event = taps.located(event)
    if why := chats.turn_away(uow, event):
        return Answer(why, alert=True)
    answer = _dispatch(uow, event) or Answer()
    answer.text = plain(uow.for_actor(answer.text))
    chats.notice_return(uow)
    return answer


def _arrive(uow: UnitOfWork, event: Said | Tapped) -> UnitOfWork:
    uow.chat, uow.topic, uow.chat_title = event.chat, event.topic, event.chat_title
    chatter = isinstance(event, Said) and not event.command and not uow.private
    if isinstance(event, Said):
        typed = digest((event.command, event.text, event.media))
        uow.message, uow.typed = event.message, COMMAND * bool(event.command) + typed
    if event.sender:
        uow.identify(event.sender, remember=not chatter)
    if isinstance(event, Tapped):
        uow.opening = Opening(uow.now, tap=event.id)
    elif event.ephemeral:
        uow.opening = Opening(uow.now, message=event.ephemeral)
    uow.speak()
    uow.mail.release(event.chat)
    return uow


def _shown_again(uow: UnitOfWork, event: Said | Tapped) -> bool:
    """Whoever asks again at once hasn't seen their ephemeral menu, so it is posted openly.

    A command with words may be meant twice, and a refusal may no longer hold: those are run again.
    """
    if uow.private or not uow.person:
        return False
    if isinstance(event, Tapped):
        asked, bare = "" if event.ephemeral else event.data, True
    else:
        asked = uow.typed if event.command and not event.edited else ""
        bare = not (event.words or event.media)
    ephemerals, shown = uow.host.ephemerals, False
    if event.ephemeral and not asked:
        ephemerals.note_seen(uow.chat, uow.user)
    for id in ephemerals.note_ask(uow.chat, uow.user, asked, uow.now) if asked else []:
        copy = uow.session.get(Message, id)
        if copy and (prompt := prompt_of(uow, copy)):
            if bare and not isinstance(prompt, messages.Refused):
                if isinstance(event, Tapped):  # an inaccessible message names no topic
                    uow.topic = uow.topic or copy.topic
                prompt.copies.show(read_page(copy.page), copy.text)
                shown = True
            prompt.touch()
            uow.mail.delete(copy)
    return shown


def _dispatch(uow: UnitOfWork, event: Event) -> Answer | None:
    match event:
        case Tapped():
            if not _shown_again(_arrive(uow, event), event):
                return taps.tapped(uow, event)
        case Said():
            if not _shown_again(_arrive(uow, event), event):
                messages.handle_message(uow, event)
        case Membership():
            chats.membership_changed(uow, event)
        case Left():
            chats.someone_left(uow, event)
        case Upgraded():
            chats.upgraded(uow, event)
    return None
