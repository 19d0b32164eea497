"""Changing a table's time zone."""

from core.engine.table import Table
from core.timing.durations import HOUR
from core.timing.wall import next_showing

EARLY = 4 * HOUR  # how much sooner than it was due a running clock may tick


def set_table_zone(table: Table, zone: str) -> None:
    """Clocks that tick at a time of day move with it, and none ticks again too soon."""
    table.settings.zone, table.board_stale = zone, True
    now = table.uow.now
    for clock in table.clocks.all.values():
        due = table.timers.due("tick", clock.number)
        if due and clock.schedule and clock.schedule.at is not None:
            begun = clock.filled or clock.laps
            if begun and not clock.schedule.keeps_to_wall:
                continue  # its time of day was only for the first tick
            due = next_showing(clock.schedule.at, max(now, due - EARLY) if begun else now, zone)
            table.timers.set("tick", clock.number, due, held=clock.paused)
            table.clocks.moved.add(clock.number)
