"""The end of a unit of work: who is now awaited, which cards to redraw, and saving it all."""

from typing import Any

import msgspec

from core.engine.bulk import REFRESH
from core.engine.buttons import digest
from core.engine.prompts import Prompt, SharedPrompt
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.clocks import cards as clocks
from core.features.seats import board
from core.features.waiting import nudges
from core.store.values import Wait


def finish(uow: UnitOfWork) -> None:
    while True:
        while uow.touched:
            prompt = uow.touched.pop(next(iter(uow.touched)))
            if not prompt.erased:
                _settle(prompt)
        for table in list(uow.tables.values()):
            _settle_table(table)
        if not uow.touched:
            break
    for table in uow.tables.values():
        if table.board_stale:
            board.refresh(table)
    uow.session.save()


def _settle_table(table: Table) -> None:
    if table.journal.changes:
        table.journal.record("change")
        table.note_activity()
    clocks.settle(table)
    if table.cards_stale:
        table.cards_stale = False
        REFRESH.start(table)


def _settle(prompt: Prompt[Any]) -> None:
    uow, row = prompt.uow, prompt.row
    prompt.settle()
    if prompt.erased:
        return
    row.state = msgspec.json.encode(prompt.state).decode()
    stakes = digest(prompt.stakes())
    row.revision += stakes != row.stakes
    row.stakes, row.open = stakes, prompt.is_open()
    if isinstance(prompt, SharedPrompt):
        handed = _update_waits(prompt) if row.game and prompt.lasting else []
        if prompt.news or handed:
            prompt.post()
            nudges.ring(prompt, handed)
    elif prompt.moved and prompt.lasting:
        prompt.table.note_activity()
    for copy in prompt.copies.live:
        uow.mail.redraw(copy)
    if not prompt.lasting and not prompt.copies.live:
        prompt.erase()
    prompt.news = prompt.moved = False


def _update_waits(prompt: SharedPrompt[Any]) -> list[int]:
    """Returns the seats, other than the actor's, that the prompt has just passed to."""
    table, before = prompt.table, prompt.row.waits
    awaited = {} if prompt.halted else prompt.awaited()
    acting_seats = table.actor.acting_seats
    waits = {}
    for seat, what in awaited.items():
        if seat in before and not prompt.news and not (prompt.moved and seat in acting_seats):
            waits[seat] = Wait(before[seat].since, what, before[seat].nudges)
        else:
            waits[seat] = Wait(table.uow.now, what)
            nudges.expect(table, prompt.number, seat)
    for seat in before.keys() - waits.keys():
        table.timers.clear("nudge", prompt.number, seat)
    if before and not prompt.row.open:
        table.timers.clear("deadline", prompt.number)
    if prompt.moved:
        table.note_activity()
    table.board_stale |= waits != before
    prompt.row.waits = waits
    return [
        seat for seat in waits if (prompt.news or seat not in before) and seat not in acting_seats
    ]
