"""What a person owes, as lines and buttons, for nudges, /todo and /recap."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.cards import Choice, Rows
from core.store.values import Wait
from core.table.prompts import Prompt, is_main, open_prompts
from core.table.table import Table
from core.table.taps import just_opened
from core.text import Text
from core.timing.durations import say_age


@dataclass
class Debt:
    prompt: Prompt[Any]
    seat: int
    wait: Wait

    def line(self) -> Text:
        prompt = self.prompt
        age = say_age(prompt.turn.now - self.wait.since)
        return ["• ", prompt.headline(), f": {self.wait.what} ({age})"]

    def shortcuts(self) -> list[Choice]:
        prompt, quick = self.prompt, self.prompt.shortcut(self.seat)
        if not (quick and quick.do):
            return []
        move = f"{prompt.row.key}.{quick.move}"
        return [Choice(quick.label, move, partial(prompt.move, quick.do))]


def debts(table: Table, seats: set[int]) -> list[Debt]:
    found = [
        Debt(prompt, seat, wait)
        for prompt in open_prompts(table)
        for seat, wait in prompt.row.waits.items()
        if seat in seats
    ]
    return sorted(found, key=lambda debt: debt.wait.since)


def rows(owed: list[Debt]) -> Rows:
    leads = bringing([debt.prompt for debt in owed])
    return [[lead, *debt.shortcuts()] for lead, debt in zip(leads, owed, strict=True)]


def bringing(prompts: list[Prompt[Any]]) -> list[Choice]:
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


def _bring(prompt: Prompt[Any]) -> str:
    turn = prompt.turn
    here = (copy for copy in prompt.live if copy.chat == turn.chat and is_main(copy))
    if not any(just_opened(turn, copy) for copy in here):
        prompt.post(turn.chat, manner="silent")
    return "The card is at the foot of the chat."
