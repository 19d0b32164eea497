"""Work that falls due by time alone."""

from functools import partial

from peewee import SQL, fn

from core.app.batch import Batch
from core.engine.mail import HELD
from core.engine.prompts import MENU_LIFE
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.sweeping import sweep
from core.store.models import Message, PromptRow, Seen, Timer
from core.store.session import GIVEN, prepared, recall, remember
from core.timing.durations import DAY, HOUR, MINUTE

TAP_LIFE = 150  # seconds for which Telegram keeps a tap that nobody fetched
SEEN_LIFE = 2 * DAY  # Telegram keeps an update for one

_first = prepared(
    Timer.select(Timer.id).where(Timer.due <= GIVEN).order_by(Timer.due).limit(SQL("1"))
)
_next_timer = prepared(Timer.select(fn.MIN(Timer.due)))
_next_mail = prepared(Message.select(fn.MIN(Message.due)).where(Message.due > GIVEN))
_mail_between = prepared(
    Message.select(Message.chat).where(Message.due > GIVEN, Message.due <= GIVEN)
)


def next_timer() -> float | None:
    due: float | None = _next_timer()[0][0]
    return due


def next_mail(after: float) -> float | None:
    due: float | None = _next_mail(after)[0][0]
    return due


def chats_owed(after: float, until: float) -> list[int]:
    return list(dict.fromkeys(chat for (chat,) in _mail_between(after, until)))


def run_next(batch: Batch) -> bool:
    """Run the earliest timer that is due. False if there is none."""
    for (timer,) in _first(batch.now):
        if not batch.attempt(partial(_fire, id=timer)):
            batch.attempt(partial(_back_off, id=timer))
        return True
    return False


def _fire(uow: UnitOfWork, id: int) -> None:
    timer = uow.session.find(Timer, id=id)[0]
    table = uow.table(timer.game)
    table.timers.clear(timer.what, timer.subject, timer.seat)
    uow.host.registry.timers[timer.what](table, timer)


def _back_off(uow: UnitOfWork, id: int) -> None:
    timer = uow.session.find(Timer, id=id)[0]
    timer.due = uow.now + min(MINUTE * 2 ** min(timer.tries, 10), 6 * HOUR)
    timer.tries += 1


def note_alive(now: float) -> None:
    remember("alive", now)


def note_return(now: float) -> None:
    """After an outage, whatever would decide for someone moves by the time lost."""
    # An edit that was under way may have landed, so what the chat shows is no longer known.
    Message.update(drawn="").where(Message.due.is_null(False)).execute()
    since = recall("alive")
    if since and now - since > TAP_LIFE:
        remember("outage", [since, now])
        deciding = Timer.what.in_(["deadline", "timeout"]) & (Timer.due > since)
        Timer.update(due=Timer.due + (now - since)).where(deciding).execute()
    note_alive(now)


def prune(now: float, most: int = 200) -> bool:
    """Forget a few old update ids, abandoned menus or long-held notices. False if none are left."""
    unwanted = (Message.due == HELD) & Message.prompt.is_null()
    stale = {
        Seen: Seen.at < now - SEEN_LIFE,
        PromptRow: PromptRow.expires < now,
        Message: unwanted & (Message.drawn_at < now - MENU_LIFE),
    }
    return sweep() or any(
        model.delete().where(model.id.in_(model.select(model.id).where(old).limit(most))).execute()
        for model, old in stale.items()
    )
