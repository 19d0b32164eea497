"""Keeping a prompt's record of whom it waits on in step with its state."""

from typing import Any

from msgspec.structs import replace

from core.engine.prompts import SharedPrompt
from core.features.waiting import reminders, schedule
from core.sheets import GM
from core.store.values import Wait


def update(prompt: SharedPrompt[Any]) -> list[int]:
    """Returns the seats, other than the actor's, that the prompt has just passed to."""
    table, before = prompt.table, prompt.row.waits
    awaited = {} if prompt.halted else prompt.awaited()
    acting = table.actor.acting_seats
    restarted = before.keys() if prompt.news else acting if prompt.moved else set()
    kept = (before.keys() & awaited.keys()) - restarted
    waits = prompt.row.waits = {
        seat: replace(before[seat], what=task) if seat in kept else Wait(table.uow.now, task)
        for seat, task in awaited.items()
    }
    if before and not prompt.row.open:
        table.timers.clear("deadline", prompt.number)
    for seat in before.keys() - kept:
        table.timers.clear("nudge", prompt.number, seat)
        if before[seat].reminded:
            reminders.redraw(table, seat)
        if before[seat].gm_asked:
            reminders.redraw(table, GM)
    for seat in waits.keys() - kept:
        schedule.plan(prompt, seat)
    if prompt.moved:
        table.note_activity()
    table.board_stale |= waits != before
    return [seat for seat in waits if (prompt.news or seat not in before) and seat not in acting]
