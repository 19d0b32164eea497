"""/pause and /resume."""

from core.engine.events import Said
from core.engine.table import Table
from core.refusal import Refusal


def pause(table: Table, said: Said) -> None:
    if table.game.status == "paused":
        raise Refusal("The game is paused already. /resume starts it again.")
    _set_status(table, "paused", "⏸ The game is paused. Every timer stands still until /resume.")
    if said.words:
        table.uow.reply("A pause has no end time: send /resume when play goes on.")


def resume(table: Table, said: Said) -> None:
    if table.game.status == "playing":
        raise Refusal("The game isn't paused. /status shows whose move it is.")
    _set_status(table, "playing", "▶️ The game goes on. Every timer has the time that it had left.")


def _set_status(table: Table, status: str, announcement: str) -> None:
    table.game.status = status
    table.timers.follow_game()
    table.clocks.moved.update(table.clocks.all)
    table.note_activity()
    table.announce(announcement)
