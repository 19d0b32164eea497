"""The GM's menu for one clock."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from core.cards import CLOSE, Card, Choice, Page, Reaction, back, done, grid, opens, ticked
from core.engine.clocks import LARGEST, SMALLEST, count, say_clock, shown
from core.engine.table import Table
from core.engine.when import say_when
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock
from core.text import Mark, Text, italic, mark, parts, plain
from core.timing.durations import DAY, HOUR, WEEK
from core.timing.schedules import Schedule, read_schedule
from core.typed import covered, limited, named, spoilers

type Field = Literal["name", "size", "schedule", "paused", "secret", "down", "repeats"]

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
        return _("It is full for now.") if schedule else _("It ticks only by hand and by rolls.")
    return _("Timing: {timing}, next on {when}.", timing=schedule.say(), when=say_when(table, due))


def edit(table: Table, clock: Clock, field: Field, value: Any) -> None:
    revealed = field == "secret" and clock.secret and not value
    if field == "size":
        table.clocks.resize(clock, value)
    setattr(clock, field, value)
    if revealed:
        table.announce([_("The GM reveals a clock."), "\n", say_clock(clock)], "clock")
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

    def flag(label: str, field: Field) -> Choice:
        on = getattr(clock, field)
        return Choice(
            ticked(label, on), f"{field}.{not on}", partial(edit, table, clock, field, not on)
        )

    def rename(words: str) -> None:
        refuse_covered(words, reply_text(table, words))
        if table.clocks.find(named(words)) not in (None, clock.number):
            raise Refusal(_("That name can't be used. Choose another."))
        edit(table, clock, "name", named(words))

    def set_ending(words: str) -> None:
        clock.ending, clock.spoilers = read_ending(words), spoilers(reply_text(table, words))

    match path[2:]:
        case ():
            card = menu(
                [
                    *steps(table, clock),
                    opens(_("Set…"), *here, "set"),
                    opens(_("Size…"), *here, "size"),
                ],
                [
                    opens(_("Timing…"), *here, "every"),
                    flag(_("Paused"), "paused"),
                    flag(_("Secret"), "secret"),
                ],
                [flag(_("Counts down"), "down"), flag(_("Repeats"), "repeats")],
                [
                    opens(ticked(_("Ending…"), bool(clock.ending)), *here, "ending"),
                    opens(_("Rename…"), *here, "name"),
                    opens(_("Remove…"), *here, "remove"),
                ],
            )
            if clock.ending and table.journal.shows_secrets:
                card.lines = [*card.lines, italic(say_ending(clock))]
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
            return menu(*grid(sizes, 6), hint=_("How many segments?"))
        case ("every",):
            usual = {
                _("Every 6 hours"): Schedule(6 * HOUR),
                _("Every 12 hours"): Schedule(12 * HOUR),
                _("Daily"): Schedule(DAY),
                _("Weekly"): Schedule(WEEK),
                _("Not by time"): None,
            }
            choices = [
                Choice(label, f"every.{n}", partial(set_schedule, table, clock, each), here)
                for n, (label, each) in enumerate(usual.items())
            ]
            return menu(*grid([*choices, opens(_("Other…"), *here, "typed")], 2))
        case ("typed",):
            question = _("How often? Such as: every 36h, or daily at 9am")
            return ask(question, lambda words: set_schedule(table, clock, read_schedule(words)))
        case ("ending",):
            question = _("What shall I post when it fills? Send - for nothing.")
            hint = _("To keep it a surprise, use /clock in private.")
            return ask(question if table.uow.private else f"{question} {hint}", set_ending)
        case ("name",):
            return ask(_("What should it be called?"), rename)
        case ("remove",):
            remove = partial(table.clocks.remove, clock)
            sure = Choice(_("Remove it"), "remove", remove, CLOSE, style="danger")
            return menu([sure], hint=_("Remove this clock? That can't be undone."))
    return None


def reply_text(table: Table, words: str) -> Mark:
    """An answer, with its formatting."""
    return table.uow.said.text if table.uow.said else mark("", words)


def refuse_covered(name: str, typed: Mark) -> None:
    if covered(name, spoilers(typed)) != name:
        raise Refusal(
            _(
                "A clock's name goes on buttons and pictures, which can't cover a spoiler. "
                "Send it without one, or start a secret clock in private."
            )
        )


def read_ending(words: str, what: str = "") -> str:
    if words in ("", "-"):
        return ""
    limited(words.replace("\n", "¶"), what or _("Ending"), ENDING_LIMIT)  # its paragraphs are kept
    return words


def covered_lines(words: str, hidden: list[str]) -> Mark:
    """`covered` works on one line, so the breaks are taken out and then put back."""
    gaps = iter(re.findall(r"\s+", words))

    def restored(piece: str | Mark) -> str | Mark:
        text = re.sub(" ", lambda _space: next(gaps), plain(piece))
        return mark("spoiler", text) if isinstance(piece, Mark) else text

    return mark("", [restored(piece) for piece in parts(covered(" ".join(words.split()), hidden))])


def say_ending(clock: Clock) -> Text:
    return clock.ending and covered_lines(clock.ending, clock.spoilers)
