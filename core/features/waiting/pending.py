"""The moves that wait on a person, as lines and buttons for nudges, /todo and /recap."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.cards import Choice, Keyboard
from core.engine.copies import is_main
from core.engine.pages import deadline_line
from core.engine.prompts import SharedPrompt, open_cards
from core.engine.table import Table
from core.engine.taps import just_opened
from core.features.waiting import schedule
from core.i18n import _
from core.sheets import GM
from core.store.values import Wait
from core.text import Text, joined, short
from core.timing.durations import say_age

HALF_ROW = 17  # characters of a label that starts with two signs


@dataclass
class PendingMove:
    prompt: SharedPrompt[Any]
    seat: int

    @property
    def wait(self) -> Wait:
        return self.prompt.row.waits[self.seat]

    @property
    def deadline(self) -> float | None:
        return schedule.deadline_for(self.prompt, self.seat)

    def line(self) -> Text:
        prompt, wait = self.prompt, self.wait
        age = say_age(prompt.uow.now - wait.since)
        line = _("• {card}: {task} ({age})", card=prompt.headline(), task=wait.what.label, age=age)
        return joined("\n", [line, "" if self.seat == GM else deadline_line(prompt)])

    def shortcuts(self) -> list[Choice]:
        prompt, quick = self.prompt, self.prompt.shortcut(self.seat)
        if not (quick and quick.do):
            return []
        move = f"{prompt.row.key}.{quick.move}"
        return [Choice(quick.label, move, partial(prompt.move, quick.do))]


def pending_moves(table: Table, seats: set[int]) -> list[PendingMove]:
    """Oldest first."""
    found = [
        PendingMove(prompt, seat)
        for prompt in (open_cards(table) if seats else [])
        for seat in sorted(seats & prompt.row.waits.keys())
    ]
    return sorted(found, key=lambda move: move.wait.since)


def of_actor(tables: list[Table]) -> list[PendingMove]:
    found = [move for table in tables for move in pending_moves(table, table.actor.acting_seats)]
    return sorted(found, key=lambda move: move.wait.since)


def rows(moves: list[PendingMove]) -> Keyboard:
    leads = bringing([move.prompt for move in moves])
    found = [[lead, *move.shortcuts()] for lead, move in zip(leads, moves, strict=True)]
    for lead, *beside in found:
        lead.label = short(lead.label, HALF_ROW) if beside else lead.label
    return found


def bringing(prompts: list[SharedPrompt[Any]]) -> list[Choice]:
    """Buttons that put each card at the foot of the chat that they are tapped in."""
    titles = [prompt.title() for prompt in prompts]
    shared = Counter(titles)
    return [
        Choice(
            f"▸ {(shared[title] > 1 and prompt.gist()) or title}",
            f"open.{prompt.row.key}",
            partial(_bring, prompt),
        )
        for prompt, title in zip(prompts, titles, strict=True)
    ]


def _bring(prompt: SharedPrompt[Any]) -> str:
    uow = prompt.uow
    here = (copy for copy in prompt.copies.live if copy.chat == uow.chat and is_main(copy))
    if not any(just_opened(uow, copy) for copy in here):
        prompt.post(uow.chat, delivery_mode="silent")
    return _("The card is at the foot of the chat.")
