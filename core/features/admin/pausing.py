"""/pause and /resume."""

from core.engine.events import Said
from core.engine.table import Table
from core.i18n import _
from core.refusal import Refusal
from core.text import short
from core.typed import covered, spoilers


def pause(table: Table, said: Said) -> None:
    """It pauses whatever follows the command, as a GM who sends it wants the timers stopped."""
    if table.game.status == "paused":
        raise Refusal(_("The game is paused already. /resume starts it again."))
    _set_status(table, "paused", _("⏸ The game is paused. Every timer stands still until /resume."))
    if said.words:
        table.uow.reply(
            _(
                "I haven't used “{words}”. A pause has no end time: "
                "send /resume when play goes on.",
                words=covered(short(said.words, 60), spoilers(said.text)),
            )
        )


def resume(table: Table, said: Said) -> None:
    if table.game.status == "playing":
        raise Refusal(_("The game isn't paused. /status shows whose move it is."))
    _set_status(
        table, "playing", _("▶️ The game goes on. Every timer has the time that it had left.")
    )


def _set_status(table: Table, status: str, announcement: str) -> None:
    table.game.status = status
    table.timers.follow_game()
    table.clocks.moved.update(table.clocks.all)
    table.note_activity()
    table.announce(announcement)
