"""Whose sheets a command names, and who may change them."""

from core.engine.addressing import addressed
from core.engine.table import Table
from core.i18n import _
from core.keywords import spelt
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.systems import CONTENT
from core.text import Mark, plain
from core.typed import leading, tidy


def named_sheets(table: Table, text: Mark) -> tuple[list[int], str]:
    """The seats that a text starts with, and the rest of its words."""
    whose = addressed(table, text)
    parties = [
        word for each in CONTENT.values() if each.party for word in (each.party, _(each.party))
    ]
    shared = dict.fromkeys([*parties, *spelt("sheet", "party"), table.seats.name(PARTY)], PARTY)
    shared |= dict.fromkeys([*spelt("sheet", "gm"), _("The GM")], GM)
    typed = tidy(plain(text)).removeprefix("@")
    name, words = leading(typed, shared)
    # A character's whole name wins, but not a first word or a person's name that is the same.
    if name and not any(leading(typed, [table.seats.name(s)])[0] for s in whose.seats):
        return [shared[name]], words.strip()
    whose.require_known()
    return whose.seats, whose.words


def editors(table: Table, seat: int) -> set[int]:
    if table.game.status == "ended":
        return set()
    return table.seats.everyone if seat == PARTY else {GM, seat}


def may_edit(table: Table, seat: int) -> bool:
    return bool(table.actor.acting_seats & editors(table, seat))


def require_editor(table: Table, seat: int) -> None:
    if table.game.status == "ended":
        raise Refusal(_("This game has ended, so its sheets are only to read. Send /sheet."))
    if not may_edit(table, seat):
        raise Refusal(_("Only its player and the GM edit that sheet. Send /sheet for your own."))
