"""When each wait is next looked at: two nudges at the table's pace, and one before a deadline."""

from math import inf
from typing import Any

from core.engine.bulk import Bulk
from core.engine.prompts import Prompt
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.features.waiting import reach
from core.sheets import GM
from core.timing.durations import DAY
from core.timing.hours import after_weekdays

NUDGES = 2


def after_pace(table: Table, since: float) -> float:
    settings = table.settings
    if not settings.pace:
        return inf
    if settings.weekends:
        return since + settings.pace
    return after_weekdays(since, settings.pace, settings.zone)


def deadline_for(prompt: Prompt[Any], seat: int) -> float | None:
    """The GM has none."""
    return None if seat == GM else prompt.table.timers.due("deadline", prompt.number)


def notice(table: Table) -> float:
    """A nudge that comes this near to a deadline is its warning."""
    return table.settings.pace or DAY


def plan(prompt: Prompt[Any], seat: int, due: float | None = None) -> None:
    """Set a wait's timer. `due` is its next nudge, if that isn't a whole pace from now."""
    table, now, wait = prompt.table, prompt.uow.now, prompt.row.waits[seat]
    due = inf if wait.gm_asked else due or after_pace(table, now)
    if deadline := deadline_for(prompt, seat):
        # From here it is the deadline, not the pace, that decides when to go on without them.
        due = inf if wait.nudges >= NUDGES or wait.warned else due
        wanted = deadline - min((deadline - now) / 2, notice(table))
        for person in [] if wait.warned else table.seats.people(seat):
            due = min(due, reach.warning_time(table, person, wanted, deadline))
    if due == inf:
        table.timers.clear("nudge", prompt.number, seat)
    else:
        table.timers.set("nudge", prompt.number, due, seat)


def _start_over(prompt: Prompt[Any], seat: int) -> None:
    for waited_on, wait in prompt.row.waits.items():
        if seat in (waited_on, NOBODY):
            wait.nudges, wait.warned, wait.gm_asked = 0, False, False
            plan(prompt, waited_on)


START_OVER = Bulk("renudge", _start_over)


def start_over(table: Table, seats: set[int]) -> None:
    """Count their waits from now."""
    for seat in [NOBODY] if seats >= table.seats.everyone else seats:
        START_OVER.start(table, seat)
