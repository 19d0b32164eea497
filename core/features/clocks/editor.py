"""The GM's menu for one clock."""

from collections.abc import Callable
from functools import partial

from core.cards import CLOSE, Card, Choice, Page, Reaction, back, done, grid, opens, ticked
from core.engine.clocks import LARGEST, SMALLEST, count, say_clock, shown
from core.engine.table import Table
from core.engine.when import say_when
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock
from core.text import italic
from core.timing.durations import DAY, HOUR, WEEK
from core.timing.schedules import Schedule, read_schedule
from core.typed import limited, named

ENDING_LIMIT = 800  # characters, so that it fits under the picture


def show_count(table: Table, clock: Clock, value: int) -> str:
    """Move it by hand to the count that it should show."""
    by = value - shown(clock)
    table.clocks.tick(clock.number, -by if clock.down else by)
    return f"{clock.name}: {count(clock)}"


def steps(table: Table, clock: Clock) -> list[Choice]:
    return [
        Choice(label, f"at.{clock.laps}.{value}", partial(show_count, table, clock, value))
        for label, value in (("−1", shown(clock) - 1), ("+1", shown(clock) + 1))
        if 0 <= value <= clock.size
    ]


def set_schedule(table: Table, clock: Clock, schedule: Schedule | None) -> str:
    table.timers.clear("tick", clock.number)
    edit(table, clock, "schedule", schedule)
    due = table.timers.due("tick", clock.number)
    if schedule is None or due is None:
        return "It ticks only by hand and by rolls." if schedule is None else "It is full for now."
    return f"It ticks {schedule.say()}, next on {say_when(table, due)}."


def edit(table: Table, clock: Clock, field: str, value: object) -> None:
    setattr(clock, field, value)
    clock.filled = min(clock.filled, clock.size)
    if clock.repeats:
        clock.filled %= clock.size
    table.clocks.wind(clock)
    table.clocks.moved.add(clock.number)
    table.cards_stale = True


def page(table: Table, path: Page, top: bool = False) -> Card | None:
    """Pages that start with ("clock", number). `top` means that no list is above them."""
    clock = next(
        (each for each in table.clocks.visible if ("clock", each.number) == path[:2]), None
    )
    if clock is None:
        return None
    here = path[:2]

    def menu(*rows: list[Choice], hint: str = "") -> Card:
        up = [] if top and path == here else [back(*here if path != here else ())]
        return Card([say_clock(clock), hint], [*rows, [*up, done()]], {GM})

    def ask(question: str, take: Callable[[str], Reaction]) -> Card:
        return Card([question], who={GM}, on_reply=take)

    def flag(label: str, field: str) -> Choice:
        on = getattr(clock, field)
        return Choice(
            ticked(label, on), f"{field}.{not on}", partial(edit, table, clock, field, not on)
        )

    def rename(words: str) -> None:
        if table.clocks.find(named(words)) not in (None, clock.number):
            raise Refusal("That name can't be used. Choose another.")
        edit(table, clock, "name", named(words))

    match path[2:]:
        case ():
            card = menu(
                [*steps(table, clock), opens("Set…", *here, "set"), opens("Size…", *here, "size")],
                [
                    opens("Timing…", *here, "every"),
                    flag("Paused", "paused"),
                    flag("Secret", "secret"),
                ],
                [flag("Counts down", "down"), flag("Repeats", "repeats")],
                [
                    opens(ticked("Ending…", bool(clock.ending)), *here, "ending"),
                    opens("Rename…", *here, "name"),
                    opens("Remove…", *here, "remove"),
                ],
            )
            ending = (
                italic(clock.ending)
                if clock.ending and table.uow.private and table.actor.is_gm
                else ""
            )
            card.lines = [*card.lines, ending]
            return card
        case ("set",):
            counts = (
                Choice(str(n), f"at.{n}", partial(show_count, table, clock, n), here)
                for n in range(clock.size + 1)
            )
            return menu(*grid(counts, 6))
        case ("size",):
            sizes = (
                Choice(str(n), f"size.{n}", partial(edit, table, clock, "size", n), here)
                for n in range(SMALLEST, LARGEST + 1)
            )
            return menu(*grid(sizes, 6), hint="How many segments?")
        case ("every",):
            usual = {each.say(): each for each in map(Schedule, (6 * HOUR, 12 * HOUR, DAY, WEEK))}
            choices = [
                Choice(label.capitalize(), label, partial(set_schedule, table, clock, each), here)
                for label, each in (usual | {"not by time": None}).items()
            ]
            return menu(*grid([*choices, opens("Other…", *here, "typed")], 2))
        case ("typed",):
            question = "How often? Such as: every 36h, or daily at 9am"
            return ask(question, lambda words: set_schedule(table, clock, read_schedule(words)))
        case ("ending",):
            question = "What shall I post when it fills? Send - for nothing."
            question += (
                "" if table.uow.private else " To keep it a surprise, use /clock in private."
            )
            return ask(question, lambda words: edit(table, clock, "ending", read_ending(words)))
        case ("name",):
            return ask("What should it be called?", rename)
        case ("remove",):
            remove = partial(table.clocks.remove, clock)
            sure = Choice("Remove it", "remove", remove, CLOSE, style="danger")
            return menu([sure], hint="Remove this clock? That can't be undone.")
    return None


def read_ending(words: str) -> str:
    if words in ("", "-"):
        return ""
    limited(words.replace("\n", "¶"), "ending", ENDING_LIMIT)  # its paragraphs are kept
    return words
