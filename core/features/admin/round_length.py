"""Choosing how long a round lasts, from the lobby or from /settings."""

from functools import partial

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens, ticked
from core.engine.table import Table
from core.features.seats import seating
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.timing.durations import DAY, HOUR, WEEK, read_duration, say_duration

SHORTEST = 2 * HOUR


def button() -> Choice:
    return opens(_("Round length"), "rounds", who={GM})


def line(table: Table) -> str:
    length = table.settings.round_length
    return _("A round lasts {duration}.", duration=say_duration(length)) if length else ""


def page(table: Table, at: Page) -> Card | None:
    if at == ("rounds", "typed"):
        question = _("How long does a round last? Such as: 36h")
        return Card([question], who={GM}, on_reply=lambda words: _set(table, read_duration(words)))
    if at != ("rounds",):
        return None
    lengths = [
        Choice(
            ticked(
                say_duration(span) if span else _("No limit"), span == table.settings.round_length
            ),
            f"rounds.{span:.0f}",
            partial(_set, table, span),
            CLOSE,
        )
        for span in (DAY, 2 * DAY, 3 * DAY, WEEK, 0)
    ]
    rows = [*grid([*lengths, opens(_("Other…"), "rounds", "typed")], 3), [done(_("Cancel"))]]
    return Card([_("How long does a round last? Each new round gets that deadline.")], rows, {GM})


def _set(table: Table, length: float) -> str:
    if 0 < length < SHORTEST:
        least = say_duration(SHORTEST)
        raise Refusal(_("A round lasts at least {duration}. Give a longer time.", duration=least))
    table.settings.round_length = length
    seating.seats_changed(table)
    return line(table) or _("New rounds have no deadline.")
