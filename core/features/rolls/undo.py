"""/undo: the GM takes back a move, after seeing what will change."""

import re
from functools import partial

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.journal import readable
from core.engine.prompts import Blank, Menu, numbered
from core.engine.table import Table
from core.features.rolls.prompt import RollPrompt
from core.features.rolls.retaking import reopen, since_result, take_back
from core.features.rolls.reversal import reverse
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Entry
from core.text import Text, bold, plain, short

SHORT_LIST = 8
LOOK_BACK = 300


def undo(table: Table, said: Said) -> None:
    """A roll's number, which its own Undo button gives, picks that roll."""
    if not table.actor.is_gm:
        results = (entry for entry in _moves(table) if entry.kind == "result")
        latest = next(results, None)
        roll = (
            numbered(table, latest.prompt) if latest and latest.seat == table.actor.number else None
        )
        if not (isinstance(roll, RollPrompt) and roll.roll.assigns):
            raise Refusal("You can take back only your own latest assignment. Ask the GM to /undo.")
        roll.move(partial(take_back, roll))
        return
    roll = numbered(table, int(said.words)) if re.fullmatch("[0-9]{1,9}", said.words) else None
    moves = since_result(roll) if isinstance(roll, RollPrompt) else _moves(table)
    if not moves:
        raise Refusal("No recent move changed a sheet or a clock. More, on a card, can cancel it.")
    Undo.offer(table, Blank(), ("move", moves[0].id))


def _moves(table: Table) -> list[Entry]:
    """Newest first. One that changed only secrets is listed only in private."""
    acting_seats = table.actor.acting_seats if table.uow.private else set()
    return [
        entry
        for entry in table.journal.latest(LOOK_BACK)
        if _undoable(entry) and plain(readable(entry, acting_seats))
    ][:SHORT_LIST]


def _undoable(entry: Entry) -> bool:
    return not entry.undone and (
        entry.kind == "result" or (entry.kind == "change" and bool(entry.changes))
    )


class Undo(Menu[Blank]):
    kind = "undo"
    State = Blank

    def _label(self, entry: Entry) -> str:
        acting_seats = self.table.actor.acting_seats if self.uow.private else set()
        return plain(readable(entry, acting_seats)).partition("\n")[0].removeprefix("→ ")

    def card(self, page: Page) -> Card:
        table = self.table
        match page:
            case ("move", int(id)) if id < 2**63:
                entry = self.uow.session.one(Entry, id=id, game=table.game.id)
                if entry and _undoable(entry):
                    return self._preview(entry)
        moves = [opens(self._label(entry), "move", entry.id) for entry in _moves(table)]
        return Card(["Undo which move? Newest first."], [*grid(moves, 1), [done("Cancel")]], {GM})

    def _preview(self, entry: Entry) -> Card:
        table = self.table
        roll = numbered(table, entry.prompt) if entry.kind == "result" else None
        if isinstance(roll, RollPrompt):
            entries, act = since_result(roll), partial(roll.move, partial(reopen, roll))
            after = "The card opens again, and any dice stay."
        else:
            public = any(not change.secret for change in entry.changes)
            announcement = "↩️ The GM took back a change." * public
            entries, act, after = [entry], partial(reverse, table, [entry], announcement), ""
        secrets = self.uow.private and table.actor.is_gm
        changes = [c.said for each in entries for c in each.changes if secrets or not c.secret]
        lines: list[Text] = [
            bold(f"Undo: {short(self._label(entry), 80)}" if entry.text.parts else "Undo this?"),
            *(f"Reverses: {said}" for said in changes),
            after,
        ]
        yes = Choice("Undo it", "undo", act, CLOSE, style="danger")
        return Card(lines, [[yes], [opens("Another move…", "list"), done("Cancel")]], {GM})
