"""What a person owes, as lines and buttons, for nudges, /todo and /recap."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from core.cards import Choice, Rows
from core.store.values import Wait
from core.table.prompts import Prompt, is_main, open_prompts
from core.table.table import Table
from core.table.taps import just_opened
from core.text import Text, short
from core.timing.durations import say_age


@dataclass
class Debt:
    prompt: Prompt[Any]
    seat: int
    wait: Wait

    def line(self) -> Text:
        prompt = self.prompt
        age = say_age(prompt.turn.now - self.wait.since)
        return ["• ", prompt.linked(short(prompt.title(), 60)), f": {self.wait.what} ({age})"]

    def row(self) -> list[Choice]:
        prompt = self.prompt
        row = [bring(prompt)]
        if (quick := prompt.shortcut(self.seat)) and quick.do:
            move = f"{prompt.row.key}.{quick.move}"
            row.append(Choice(quick.label, move, partial(prompt.move, quick.do)))
        return row


def debts(table: Table, seats: set[int]) -> list[Debt]:
    found = [
        Debt(prompt, seat, wait)
        for prompt in open_prompts(table)
        for seat, wait in prompt.row.waits.items()
        if seat in seats
    ]
    return sorted(found, key=lambda debt: debt.wait.since)


def rows(owed: list[Debt]) -> Rows:
    return [debt.row() for debt in owed]


def bring(prompt: Prompt[Any]) -> Choice:
    """A button that puts a card at the foot of the chat that it is tapped in."""

    def post() -> str:
        turn = prompt.turn
        here = (copy for copy in prompt.live if copy.chat == turn.chat and is_main(copy))
        if not any(just_opened(turn, copy) for copy in here):
            prompt.post(turn.chat, manner="silent")
        return "The card is at the foot of the chat."

    return Choice(f"▸ {prompt.title()}", f"open.{prompt.row.key}", post)
