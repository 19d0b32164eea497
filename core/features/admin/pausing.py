"""/pause, with or without an end, and /resume."""

from functools import partial

from core.cards import CLOSE, Card, Choice, Page, back, opens
from core.engine.events import Said
from core.engine.pages import moment
from core.engine.table import Table
from core.engine.when import one_moment
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Timer
from core.text import Text, short
from core.timing.durations import DAY, WEEK, say_duration
from core.typed import covered, spoilers


def pause(table: Table, said: Said) -> None:
    """It pauses even if the end can't be read, as the GM wants the timers stopped either way."""
    paused, end = table.game.status == "paused", None
    if paused and not said.words:
        raise Refusal(_("The game is paused already. /resume starts it again."))
    try:
        end = one_moment(table, said.words) if said.words else None
    except Refusal as why:
        if paused:
            raise
        unread = _(
            "I couldn't take “{words}” as its end. To set one, send it like: /pause until Friday",
            words=covered(short(said.words, 60), spoilers(said.text)),
        )
        table.uow.reply([unread, "\n", covered(str(why), spoilers(said.text))])
    _pause(table, end)


def page(table: Table, at: Page) -> Card | None:
    """The pages of /settings that pause until a time."""
    if at == ("pause", "typed"):
        question = _("Until when? Such as: Friday 9am, in 10 days")
        return Card([question], on_reply=lambda words: _pause(table, one_moment(table, words)))
    if at != ("pause",):
        return None
    spans = [
        Choice(say_duration(s), f"pause.{s:.0f}", partial(_pause, table, table.uow.now + s), CLOSE)
        for s in (3 * DAY, WEEK, 2 * WEEK)
    ]
    rows = [spans, [opens(_("Other…"), "pause", "typed"), back()]]
    return Card([_("Pause for how long? The game then goes on by itself.")], rows)


def _pause(table: Table, end: float | None) -> None:
    if end is None:
        _set_status(
            table, "paused", _("⏸ The game is paused. Every timer stands still until /resume.")
        )
        return
    when = moment(table, end)
    _set_status(table, "paused", _("⏸ The game is paused until {when}, or /resume.", when=when))
    table.timers.set("resume", 0, end)


def resume(table: Table, said: Said | None = None) -> None:
    if table.game.status == "playing":
        raise Refusal(_("The game isn't paused. /status shows whose move it is."))
    _set_status(
        table, "playing", _("▶️ The game goes on. Every timer has the time that it had left.")
    )


def time_is_up(table: Table, timer: Timer) -> None:
    if table.game.status == "paused":
        resume(table)


def _set_status(table: Table, status: str, announcement: Text) -> None:
    table.game.status = status
    table.timers.clear("resume", 0)
    table.timers.follow_game()
    table.clocks.moved.update(table.clocks.all)
    table.note_activity()
    table.announce(announcement)
