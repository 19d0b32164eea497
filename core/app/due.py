"""Work that falls due by time alone."""

from functools import partial
from math import inf

from peewee import fn

from core.app.batch import Batch
from core.engine.mail import HELD
from core.engine.prompts import MENU_LIFE
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.sweeping import sweep
from core.features.search import index
from core.store.faults import count_given_up, is_given_up
from core.store.models import Message, PromptRow, Row, Seen, Timer
from core.store.session import GIVEN, prepared, recall, remember
from core.timing.durations import DAY, HOUR, MINUTE

TAP_LIFE = 150  # seconds for which Telegram keeps a tap that nobody fetched
SEEN_LIFE = 2 * DAY  # Telegram keeps an update for one

_earliest = prepared(
    Timer.select(Timer.id, Timer.due).where(Timer.due > GIVEN).order_by(Timer.due).limit(GIVEN)
)
_next_mail = prepared(Message.select(fn.MIN(Message.due)).where(Message.due > GIVEN))
_mail_between = prepared(
    Message.select(Message.chat).where(Message.due > GIVEN, Message.due <= GIVEN)
)


def _first_timer() -> tuple[int, float]:
    """Its id and due time. One whose row is damaged can't even be put off, so it is passed over."""
    for id, due in _earliest(-inf, count_given_up() + 1):
        if not is_given_up(_putting_off(id)):
            return id, due
    return 0, inf


def _putting_off(timer: int) -> str:
    return f"putting off timer {timer}"


def next_timer() -> float:
    return _first_timer()[1]


def next_mail(after: float) -> float | None:
    due: float | None = _next_mail(after)[0][0]
    return due


def chats_owed(after: float, until: float) -> list[int]:
    return list(dict.fromkeys(chat for (chat,) in _mail_between(after, until)))


def run_next(batch: Batch) -> bool:
    """Run the earliest timer that is due. False if there is none."""
    id, due = _first_timer()
    if due > batch.now:
        return False
    if not batch.attempt(partial(_fire, id=id), f"timer {id}"):
        batch.attempt(partial(_back_off, id=id), _putting_off(id))
    return True


def _fire(uow: UnitOfWork, id: int) -> None:
    timer = uow.session.find(Timer, id=id)[0]
    table = uow.table(timer.game)
    uow.speak(table)
    table.timers.drop(timer)
    uow.host.registry.timers[timer.what](table, timer)


def _back_off(uow: UnitOfWork, id: int) -> None:
    timer = uow.session.find(Timer, id=id)[0]
    timer.due = uow.now + min(MINUTE * 2 ** min(timer.tries, 10), 6 * HOUR)
    timer.tries += 1


def note_alive(now: float) -> None:
    remember("alive", now)


def note_return(uow: UnitOfWork) -> None:
    """After a start, or a time when Telegram or the disk couldn't be used."""
    since = recall("alive") or uow.now
    _allow_for(uow, since)
    note_alive(uow.now)
    # An edit that was under way may have landed, so what the chat shows is no longer known.
    Message.update(drawn="").where(Message.due.is_null(False)).execute()


def note_clock_step(uow: UnitOfWork, seconds: float) -> None:
    """The wall clock was set forward or back, or the machine slept."""
    _allow_for(uow, uow.now - seconds)
    if alive := recall("alive"):
        note_alive(alive + seconds)  # or a return would allow for the same time again


def _allow_for(uow: UnitOfWork, since: float) -> None:
    """Allow for the time, lost or repeated, between what the clock said and what it says now."""
    lost = uow.now - since
    if lost > TAP_LIFE:  # whatever would decide for someone moves by that much
        remember("outage", [since, uow.now])
        deciding = Timer.what.in_(["deadline", "timeout"]) & (Timer.due > since)
        Timer.update(due=Timer.due + lost).where(deciding).execute()
    elif lost < 0:  # messages keep their order, and wait no longer than they would have
        soon = Message.due <= since + MINUTE
        uow.mail.chats.update(chats_owed(-inf, since + MINUTE))
        Message.update(due=Message.due + lost).where(soon).execute()
        Message.update(drawn_at=Message.drawn_at + lost).where(Message.drawn_at > uow.now).execute()


def prune(batch: Batch, most: int = 200) -> bool:
    """Forget a few old update ids, abandoned menus or long-held notices. False if none are left."""
    now, deleted = batch.now, []
    unwanted = (Message.due == HELD) & Message.prompt.is_null()
    stale: dict[type[Row], object] = {
        Seen: Seen.at < now - SEEN_LIFE,
        PromptRow: PromptRow.expires < now,
        Message: unwanted & (Message.drawn_at < now - MENU_LIFE),
    }

    def delete_some(model: type[Row], uow: UnitOfWork) -> None:
        some = model.select(model.id).where(stale[model]).limit(most)
        deleted.append(model.delete().where(model.id.in_(some)).execute())

    batch.attempt(lambda uow: deleted.append(sweep()), "sweeping")
    batch.attempt(index.start_job, "indexing")
    for model in stale:
        if not any(deleted):
            batch.attempt(partial(delete_some, model), f"pruning {model.__name__}")
    return any(deleted)
