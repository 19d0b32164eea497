"""Going on without someone who hasn't moved."""

from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Page, grid
from core.refusal import Refusal
from core.sheets import GM
from core.table import owing
from core.table.owing import Debt
from core.table.prompts import Prompt
from core.table.reminders import Reminder

MOST_LISTED = 5
WAITING = "I won't ask again. /status lists it, and More on its card has the same choices."


def overdue(prompt: Prompt[Any], seat: int) -> None:
    """Follow their standing orders, and ask the GM if that doesn't clear it."""
    table = prompt.table
    if prompt.move(partial(prompt.play_for, seat, asked=False)) and seat not in prompt.awaited():
        return
    table.timers.clear("nudge", prompt.number, seat)
    for person in table.people(GM):
        card = Stalled.queued(table, person) or Stalled.just_sent(table, person)
        card = card or Stalled.send(table, person, Absences({}, 0), prompt.row.topic)
        card.state.about.setdefault(seat, []).append(prompt.number)
        card.state.at = prompt.turn.now
        card.touch()


def play_for(prompts: list[Prompt[Any]], seat: int) -> str:
    played = [prompt.move(partial(prompt.play_for, seat, asked=True)) for prompt in prompts]
    if not any(played):
        raise Refusal("Its card asks something first, such as a rating. Answer that, or Skip.")
    return "Played for them."


def skip(prompts: list[Prompt[Any]], seat: int) -> str:
    for prompt in prompts:
        prompt.move(partial(prompt.skip, seat))
    return "Skipped. A roll that was theirs alone, and not yet rolled, is cancelled."


class Absences(Struct):
    about: dict[int, list[int]]  # prompts, by seat
    at: float


class Stalled(Reminder[Absences]):
    kind = "stalled"
    State = Absences

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        stalls: dict[int, list[Debt]] = {}
        for debt in owing.debts(table, set(state.about)):
            if debt.prompt.number in state.about[debt.seat] and debt.wait.since <= state.at:
                stalls.setdefault(debt.seat, []).append(debt)
        if not stalls:
            return None
        debts = {debt.prompt.number: debt for owed in stalls.values() for debt in owed}
        listed = list(debts.values())[:MOST_LISTED]
        verb = "hasn't" if len(stalls) == 1 else "haven't"
        heading = ["⏳ ", self.greeting(), f": {table.names(stalls)} {verb} moved."]
        rows = [self._ways(seat, owed, len(stalls) == 1) for seat, owed in stalls.items()]
        cards = grid(owing.bringing([debt.prompt for debt in listed]), 1)
        wait = Choice("Wait", "wait", lambda: Answer(WAITING, alert=True), CLOSE)
        return Card([heading, *(debt.line() for debt in listed)], [*rows, *cards, [wait]], {GM})

    def _ways(self, seat: int, owed: list[Debt], alone: bool) -> list[Choice]:
        prompts, name = [debt.prompt for debt in owed], self.table.name(seat)
        play = partial(play_for, prompts, seat)
        playable = any(not prompt.skips_at_deadline for prompt in prompts)
        return [
            *[Choice(f"Play for {'them' if alone else name}", f"play.{seat}", play)] * playable,
            Choice(
                "Skip" if alone else f"Skip {name}", f"skip.{seat}", partial(skip, prompts, seat)
            ),
        ]
