"""The end of every turn: who is now awaited, which cards are owed, and saving it all."""

from typing import Any

import msgspec

from core.store.values import Wait
from core.table import board, clocks, nudges
from core.table.buttons import digest
from core.table.prompts import Prompt, open_prompts
from core.table.table import Table
from core.table.turn import Turn


def finish(turn: Turn) -> None:
    while True:
        while turn.touched:
            prompt = turn.touched.pop(next(iter(turn.touched)))
            if not prompt.erased:
                _settle(prompt)
        for table in list(turn.tables.values()):
            _settle_table(table)
        if not turn.touched:
            break
    for table in turn.tables.values():
        if table.board_stale:
            board.refresh(table)
    turn.rows.save()


def _settle_table(table: Table) -> None:
    if table.journal.changes:
        table.journal.record("change")
        table.note_activity()
    clocks.settle(table)
    if table.cards_stale:
        table.cards_stale = False
        for prompt in open_prompts(table):
            prompt.touch()


def _settle(prompt: Prompt[Any]) -> None:
    turn, row = prompt.turn, prompt.row
    prompt.settle()
    if prompt.erased:
        return
    row.state = msgspec.json.encode(prompt.state).decode()
    stakes = digest(prompt.stakes())
    row.revision += stakes != row.stakes
    row.stakes, row.open = stakes, prompt.is_open()
    handed = _update_waits(prompt) if row.game and prompt.lasting else []
    if prompt.shared and (prompt.news or handed):
        prompt.post()
        nudges.ring(prompt, handed)
    for copy in prompt.live:
        turn.mail.redraw(copy)
    if not prompt.lasting and not prompt.live:
        prompt.erase()
    prompt.news = prompt.moved = False


def _update_waits(prompt: Prompt[Any]) -> list[int]:
    """Returns the seats, other than the actor's, that the prompt has just passed to."""
    table, before = prompt.table, prompt.row.waits
    awaited = {} if prompt.halted else prompt.awaited()
    hats = table.hats
    waits = {}
    for seat, what in awaited.items():
        if seat in before and not prompt.news and not (prompt.moved and seat in hats):
            waits[seat] = Wait(before[seat].since, what, before[seat].nudges)
        else:
            waits[seat] = Wait(table.turn.now, what)
            nudges.expect(table, prompt.number, seat)
    for seat in before.keys() - waits.keys():
        table.timers.clear("nudge", prompt.number, seat)
    if before and not prompt.row.open:
        table.timers.clear("deadline", prompt.number)
    if prompt.moved:
        table.note_activity()
    table.board_stale |= waits != before
    prompt.row.waits = waits
    return [seat for seat in waits if (prompt.news or seat not in before) and seat not in hats]
