"""Deadlines, and the rows of More by which the GM sets one or goes on at once."""

from functools import partial
from typing import Any

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.engine.prompts import SharedPrompt, numbered
from core.engine.table import Table
from core.engine.when import one_moment, say_when
from core.features.waiting import reach, schedule, stalls
from core.features.waiting.nudge_card import Nudge
from core.i18n import _
from core.sheets import GM
from core.store.models import Timer
from core.timing.durations import DAY, HOUR, say_duration


def _players(prompt: SharedPrompt[Any]) -> list[int]:
    return [seat for seat in prompt.awaited() if seat != GM]


def _fair(prompt: SharedPrompt[Any], seats: list[int]) -> float:
    """The earliest deadline that leaves each of them a waking hour."""
    now, people = prompt.uow.now, [p for seat in seats for p in prompt.table.seats.people(seat)]
    return max((reach.chance_ends(person, now) for person in people), default=now + reach.CHANCE)


def set_deadline(prompt: SharedPrompt[Any], at: float) -> Answer:
    table = prompt.table
    fair = max(at, _fair(prompt, _players(prompt)))
    table.timers.set("deadline", prompt.number, fair)
    _changed(prompt)
    when = say_when(table, fair)
    if fair > at:
        return Answer(_("Deadline: {when}, so that everyone has a waking hour.", when=when), CLOSE)
    return Answer(_("Deadline: {when}.", when=when), CLOSE)


def clear_deadline(prompt: SharedPrompt[Any]) -> None:
    prompt.table.timers.clear("deadline", prompt.number)
    _changed(prompt)


def start_round(prompt: SharedPrompt[Any]) -> None:
    """A round has the table's round length as its deadline, if there is one."""
    if length := prompt.table.settings.round_length:
        set_deadline(prompt, prompt.uow.now + length)
    else:
        clear_deadline(prompt)


def _changed(prompt: SharedPrompt[Any]) -> None:
    table = prompt.table
    table.board_stale = True
    for seat, wait in prompt.row.waits.items():
        wait.warned = wait.gm_asked = False
        schedule.plan(prompt, seat, table.timers.due("nudge", prompt.number, seat))


def fall_due(table: Table, timer: Timer) -> None:
    prompt = numbered(table, timer.subject)
    if not isinstance(prompt, SharedPrompt):
        return
    prompt.touch()
    table.board_stale = True
    late = [seat for seat in prompt.row.waits if seat != GM]
    if unwarned := [seat for seat in late if not _was_warned(prompt, seat)]:
        table.timers.set("deadline", prompt.number, _fair(prompt, unwarned))
        for seat in unwarned:
            schedule.plan(prompt, seat)
        return
    for seat in late:
        (stalls.missed if prompt.skips_at_deadline else stalls.overdue)(prompt, seat)


def _was_warned(prompt: SharedPrompt[Any], seat: int) -> bool:
    table = prompt.table
    people = [] if table.seats.away(seat) else table.seats.people(seat)
    nudges = [nudge for person in people for nudge in Nudge.sent_to(table, person)]
    on_its_way = any(each.unsent and prompt.row.id in each.state.about for each in nudges)
    return not people or (prompt.row.waits[seat].warned and not on_its_way)


def gm_rows(prompt: SharedPrompt[Any]) -> Keyboard:
    """For the More menu of any prompt that can wait on players."""
    table, players = prompt.table, _players(prompt)
    if not table.actor.is_gm or not players:
        return []
    choices = []
    for seat in players:
        name = table.seats.name(seat)
        label = _("Play for them") if len(players) == 1 else _("Play for {name}", name=name)
        play = Choice(label, f"play.{seat}", partial(stalls.play_for, [prompt], seat), CLOSE, {GM})
        skip = partial(stalls.skip, [prompt], seat)
        once = Choice(_("Skip {name}", name=name), f"skip.{seat}", skip, who={GM})
        choices += [once] if prompt.skips_at_deadline else [play, once]
    return grid([*choices, opens(_("Deadline…"), "table", "deadline", who={GM})], 2)


def page(prompt: SharedPrompt[Any], path: Page) -> Card | None:
    table, now = prompt.table, prompt.uow.now
    if not _players(prompt):
        return None
    if path == ("table", "when"):
        return Card(
            [_("When is the deadline? Such as: 36h, friday 9pm")],
            who={GM},
            on_reply=lambda words: set_deadline(prompt, one_moment(table, words)),
        )
    spans = [
        Choice(say_duration(span), f"in.{span:.0f}", partial(set_deadline, prompt, now + span))
        for span in (12 * HOUR, DAY, 2 * DAY, 3 * DAY)
    ]
    none = Choice(_("No deadline"), "none", partial(clear_deadline, prompt), CLOSE)
    then = (
        _("At the deadline, the rest are skipped.")
        if prompt.skips_at_deadline
        else _("At the deadline, standing orders play, or I ask you.")
    )
    rows = [*grid(spans, 2), [opens(_("Another time…"), "table", "when"), none]]
    return Card([then], [*rows, [done(_("Cancel"))]], {GM})
