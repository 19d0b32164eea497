"""/undo: the GM takes back a move, after seeing what will change."""

import re
from functools import partial

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Blank, Menu, numbered
from core.engine.table import Table
from core.features.rolls.prompt import RollPrompt
from core.features.rolls.retaking import reopen, since_result, take_back
from core.features.rolls.reversal import reverse
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Entry
from core.text import Text, bold, plain, short

SHORT_LIST = 8
LOOK_BACK = 300


def undo(table: Table, said: Said) -> None:
    """A roll's number, which its own Undo button gives, picks that roll."""
    roll = numbered(table, int(said.words)) if re.fullmatch("[0-9]{1,9}", said.words) else None
    if said.words and not (isinstance(roll, RollPrompt) and table.actor.is_gm):
        raise Refusal(
            _("Send /undo with nothing after it. The GM then picks the move from a list.")
        )
    if not table.actor.is_gm:
        _take_back_own(table)
        return
    moves = since_result(roll) if isinstance(roll, RollPrompt) else _moves(table)
    if not moves:
        raise Refusal(
            _("No recent move changed a sheet or a clock. More, on a card, can cancel it.")
        )
    Undo.offer(table, Blank(), ("move", moves[0].id))


def _take_back_own(table: Table) -> None:
    own = [e for e in table.journal.recent(1, kinds=["result"]) if e.seat == table.actor.number]
    roll = numbered(table, own[0].prompt) if own else None
    if not (isinstance(roll, RollPrompt) and roll.roll.assigns):
        raise Refusal(_("You can take back only your own latest assignment. Ask the GM to /undo."))
    roll.move(partial(take_back, roll))


def _moves(table: Table) -> list[Entry]:
    """Newest first. One that changed only secrets is listed only in private."""
    return list(filter(_undoable, table.journal.recent(SHORT_LIST, kinds=["result", "change"])))


def _undoable(entry: Entry) -> bool:
    return not entry.undone and (
        entry.kind == "result" or (entry.kind == "change" and bool(entry.changes))
    )


class Undo(Menu[Blank]):
    kind = "undo"
    State = Blank

    def _label(self, entry: Entry) -> str:
        return plain(self.table.journal.read(entry)).partition("\n")[0].removeprefix("→ ")

    def card(self, page: Page) -> Card:
        table = self.table
        match page:
            case ("move", int(id)) if id < 2**63:
                entry = self.uow.session.one(Entry, id=id, game=table.game.id)
                if entry and _undoable(entry):
                    return self._preview(entry)
        moves = [opens(self._label(entry), "move", entry.id) for entry in _moves(table)]
        return Card(
            [_("Undo which move? Newest first.")], [*grid(moves, 1), [done(_("Cancel"))]], {GM}
        )

    def _preview(self, entry: Entry) -> Card:
        table = self.table
        roll = numbered(table, entry.prompt) if entry.kind == "result" else None
        if isinstance(roll, RollPrompt):
            entries, act = since_result(roll), partial(roll.move, partial(reopen, roll))
            after = _("The card opens again, and any dice stay.")
        else:
            public = any(not change.secret for change in entry.changes)
            announcement = _("↩️ The GM took back a change.") * public
            entries, act, after = [entry], partial(reverse, table, [entry], announcement), ""
        secrets = table.journal.shows_secrets
        changes = [c.said for each in entries for c in each.changes if secrets or not c.secret]
        lines: list[Text] = [
            bold(
                _("Undo: {move}", move=short(self._label(entry), 80))
                if entry.text.parts
                else _("Undo this?")
            ),
            *(_("Reverses: {change}", change=said) for said in changes),
            after,
        ]
        yes = Choice(_("Undo it"), "undo", act, CLOSE, style="danger")
        return Card(lines, [[yes], [opens(_("Another move…"), "list"), done(_("Cancel"))]], {GM})
