"""What a person owes, as lines and buttons, for nudges, /todo and /recap."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.cards import Choice, Keyboard
from core.engine.copies import is_main
from core.engine.prompts import SharedPrompt, open_cards
from core.engine.table import Table
from core.engine.taps import just_opened
from core.store.values import Wait
from core.text import Text
from core.timing.durations import say_age


@dataclass
class PendingMove:
    prompt: SharedPrompt[Any]
    seat: int
    wait: Wait

    def line(self) -> Text:
        prompt = self.prompt
        age = say_age(prompt.uow.now - self.wait.since)
        return ["• ", prompt.headline(), f": {self.wait.what.label} ({age})"]

    def shortcuts(self) -> list[Choice]:
        prompt, quick = self.prompt, self.prompt.shortcut(self.seat)
        if not (quick and quick.do):
            return []
        move = f"{prompt.row.key}.{quick.move}"
        return [Choice(quick.label, move, partial(prompt.move, quick.do))]


def pending_moves(table: Table, seats: set[int]) -> list[PendingMove]:
    found = [
        PendingMove(prompt, seat, wait)
        for prompt in open_cards(table)
        for seat, wait in prompt.row.waits.items()
        if seat in seats
    ]
    return sorted(found, key=lambda owed_move: owed_move.wait.since)


def rows(owed: list[PendingMove]) -> Keyboard:
    leads = bringing([owed_move.prompt for owed_move in owed])
    return [[lead, *owed_move.shortcuts()] for lead, owed_move in zip(leads, owed, strict=True)]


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
    return "The card is at the foot of the chat."
