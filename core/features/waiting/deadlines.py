"""Deadlines, and the rows of More by which the GM sets one or goes on at once."""

from functools import partial
from typing import Any

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.engine import quiet
from core.engine.prompts import SharedPrompt, numbered
from core.engine.table import Table
from core.engine.when import one_moment, say_when
from core.features.waiting.stalls import overdue, play_for, skip
from core.sheets import GM
from core.store.models import Timer
from core.timing.durations import DAY, HOUR, say_duration

WAKING_CHANCE = HOUR
LAST_CALL = HOUR / 4  # before a deadline, within which a nudge is no use


def _players(prompt: SharedPrompt[Any]) -> list[int]:
    return [seat for seat in prompt.awaited() if seat != GM]


def set_deadline(prompt: SharedPrompt[Any], at: float) -> Answer:
    table, now = prompt.table, prompt.uow.now
    chances = (quiet.after_waking(table, seat, now, WAKING_CHANCE) for seat in _players(prompt))
    fair = max(at, now + WAKING_CHANCE, *chances)
    table.timers.set("deadline", prompt.number, fair)
    for seat in _players(prompt) if table.settings.pace else []:
        due = table.timers.due("nudge", prompt.number, seat) or now + table.settings.pace
        if due > fair - LAST_CALL:
            table.timers.set("nudge", prompt.number, (now + fair) / 2, seat)
    why = ", so that everyone has a waking hour" * (fair > at)
    return Answer(f"Deadline: {say_when(table, fair)}{why}.", CLOSE)


def fall_due(table: Table, timer: Timer) -> None:
    if isinstance(prompt := numbered(table, timer.subject), SharedPrompt):
        expire(prompt)


def expire(prompt: SharedPrompt[Any]) -> None:
    table = prompt.table
    waits = {seat: wait for seat, wait in prompt.row.waits.items() if seat != GM}
    chances = (quiet.after_waking(table, s, wait.since, WAKING_CHANCE) for s, wait in waits.items())
    fair = max(chances, default=0)
    prompt.touch()
    if fair > prompt.uow.now:
        table.timers.set("deadline", prompt.number, fair)
        return
    for seat in waits:
        if prompt.skips_at_deadline:
            prompt.move(partial(prompt.skip, seat))
        else:
            overdue(prompt, seat)


def gm_rows(prompt: SharedPrompt[Any]) -> Keyboard:
    """For the More menu of any prompt that can wait on players."""
    table, players = prompt.table, _players(prompt)
    if not table.actor.is_gm or not players:
        return []
    rows = []
    for seat in players:
        whom = "them" if len(players) == 1 else table.seats.name(seat)
        play = Choice(
            f"Play for {whom}", f"play.{seat}", partial(play_for, [prompt], seat), CLOSE, {GM}
        )
        drop = Choice(
            f"Skip {table.seats.name(seat)}",
            f"skip.{seat}",
            partial(skip, [prompt], seat),
            who={GM},
        )
        rows += [drop] if prompt.skips_at_deadline else [play, drop]
    return grid([*rows, opens("Deadline…", "table", "deadline", who={GM})], 2)


def page(prompt: SharedPrompt[Any], path: Page) -> Card | None:
    table, now = prompt.table, prompt.uow.now
    if not _players(prompt):
        return None
    if path == ("table", "when"):
        return Card(
            ["When is the deadline? Such as: 36h, friday 9pm"],
            who={GM},
            on_reply=lambda words: set_deadline(prompt, one_moment(table, words)),
        )
    spans = [
        Choice(say_duration(span), f"in.{span:.0f}", partial(set_deadline, prompt, now + span))
        for span in (12 * HOUR, DAY, 2 * DAY, 3 * DAY)
    ]
    none = Choice("None", "none", partial(table.timers.clear, "deadline", prompt.number), CLOSE)
    then = (
        "the rest are skipped" if prompt.skips_at_deadline else "standing orders play, or I ask you"
    )
    rows = [*grid(spans, 2), [opens("Another time…", "table", "when"), none], [done("Cancel")]]
    return Card([f"At the deadline, {then}."], rows, {GM})
