"""Nudging whoever the table waits on: twice, then the GM is asked, then silence."""

from typing import Any

from core.engine import quiet
from core.engine.prompts import SharedPrompt, numbered
from core.engine.table import Table
from core.features.waiting import nudge_card, pending, reach, schedule, stalls
from core.features.waiting.pending import PendingMove
from core.features.waiting.schedule import NUDGES
from core.sheets import GM
from core.store.models import Person, Timer
from core.timing.durations import MINUTE

MENTIONS_THAT_RING = 5
LATENESS = 5 * MINUTE  # of a warning, within which its deadline stays as it is


def fall_due(table: Table, timer: Timer) -> None:
    prompt, seat = numbered(table, timer.subject), timer.seat
    if not isinstance(prompt, SharedPrompt) or seat not in prompt.row.waits:
        return
    move, now = PendingMove(prompt, seat), table.uow.now
    if move.wait.nudges >= NUDGES and not move.deadline:
        if (wakes := quiet.after_waking(table, seat, now, 0)) > now:
            schedule.plan(prompt, seat, wakes)
        elif seat != GM:
            stalls.overdue(prompt, seat)
    elif table.seats.away(seat):
        # A roll waits for its player, and the GM is asked about it as usual.
        if seat != GM:
            _count(move)
    else:
        _remind(move)


def _remind(move: PendingMove) -> None:
    table, now = move.prompt.table, move.prompt.uow.now
    people = [person for person in table.seats.people(move.seat) if not person.is_away(now)]
    rings = {person: at for person in people if (at := _ring_time(move, person))}
    if rings and min(rings.values()) > now:
        table.timers.set("nudge", move.prompt.number, min(rings.values()), move.seat)
        return
    snoozing = table.timers.due("snooze", 0, move.seat) and not _is_warning(move)
    moves = {person: [move, *_nearly_due(move, person)] for person in rings if not snoozing}
    for person in people:
        if person in moves:
            nudge_card.send(person, moves[person])
        elif person not in rings:
            stalls.report_unreachable(table, person, move.prompt.row.topic)
    counted = {(m.prompt, m.seat): m for each in ([move], *moves.values()) for m in each}
    for each in counted.values():
        _count(each)


def _ring_time(move: PendingMove, person: Person) -> float | None:
    """A deadline waits for someone who is asleep, but not for everyone else to wake."""
    at = reach.next_ring(move.prompt.table, person, move.prompt.uow.now)
    late = at and move.deadline and reach.chance_ends(person, at) > move.deadline + LATENESS
    return None if late and not person.reachable and at != move.prompt.uow.now else at


def _nearly_due(move: PendingMove, person: Person) -> list[PendingMove]:
    """What they would soon be nudged for too, in any game if the nudge is private."""
    uow, found = move.prompt.uow, []
    for table in uow.tables_of(person.id) if person.reachable else [move.prompt.table]:
        seats = table.seats.acting_for(person.id) if not table.timers.frozen else set()
        for other in pending.pending_moves(table, seats):
            due = table.timers.due("nudge", other.prompt.number, other.seat)
            soon = due and due <= uow.now + schedule.notice(table) / 2
            if soon and (other.wait.nudges < NUDGES or _is_warning(other)):
                found.append(other)
    return found


def _is_warning(move: PendingMove) -> bool:
    table, deadline = move.prompt.table, move.deadline
    if not deadline:
        return False
    return move.wait.nudges >= NUDGES or deadline - table.uow.now <= schedule.notice(table) + 1


def _count(move: PendingMove) -> None:
    """After a warning, there is a waking hour before the deadline."""
    prompt, table, deadline = move.prompt, move.prompt.table, move.deadline
    if deadline and _is_warning(move):
        move.wait.warned = True
        for person in [] if table.seats.away(move.seat) else table.seats.people(move.seat):
            if (fair := reach.chance_ends(person, table.uow.now)) > deadline + LATENESS:
                table.timers.set("deadline", prompt.number, fair)
                table.board_stale = True
                prompt.touch()
    move.wait.nudges += 1
    schedule.plan(prompt, move.seat)


def snooze_ends(table: Table, timer: Timer) -> None:
    moves = pending.pending_moves(table, {timer.seat})
    for person in table.seats.people(timer.seat) if moves else []:
        nudge_card.send(person, moves)


def ring(prompt: SharedPrompt[Any], seats: list[int]) -> None:
    """A hand-over that the group's message won't ring for is rung privately."""
    table = prompt.table
    if not table.timers.frozen:
        silent = quiet.is_quiet(prompt.uow, prompt.copies.home)
        for seat in seats if silent else seats[MENTIONS_THAT_RING:]:
            for person in table.seats.people(seat):
                if person.reachable and not table.seats.away(seat):
                    nudge_card.send(person, [PendingMove(prompt, seat)], fresh=True)
