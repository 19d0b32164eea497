"""Moments as one person types and reads them."""

from core.engine.table import Table
from core.i18n import _, listing
from core.refusal import Refusal
from core.timing.moments import read_moment, say_moment


def _zone(table: Table) -> str:
    person = table.uow.person
    return (person and person.zone) or table.settings.zone


def say_when(table: Table, at: float) -> str:
    return say_moment(at, _zone(table))


def one_moment(table: Table, words: str) -> float:
    moments = read_moment(words, table.uow.now, _zone(table))
    if len(moments) > 1:
        meanings = listing((say_when(table, at) for at in moments), either=True)
        raise Refusal(
            _("That could be {meanings}. Which? Write it like: 4 March 9pm", meanings=meanings)
        )
    return moments[0]
