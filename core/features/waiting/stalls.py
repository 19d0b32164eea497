"""Going on without someone who hasn't moved."""

from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Page, grid
from core.engine.prompts import SharedPrompt
from core.features.waiting import pending
from core.features.waiting.pending import PendingMove
from core.features.waiting.reminders import Reminder
from core.refusal import Refusal
from core.sheets import GM

MOST_LISTED = 5
WAITING = "I won't ask again. /status lists it, and More on its card has the same choices."


def overdue(prompt: SharedPrompt[Any], seat: int) -> None:
    """Follow their standing orders, and ask the GM if that doesn't clear it."""
    table = prompt.table
    if prompt.move(partial(prompt.play_for, seat, asked=False)) and seat not in prompt.awaited():
        return
    table.timers.clear("nudge", prompt.number, seat)
    for person in table.seats.people(GM):
        card = Stalled.queued(table, person) or Stalled.just_sent(table, person)
        card = card or Stalled.send(table, person, Absences({}, 0), prompt.row.topic)
        card.state.about.setdefault(seat, []).append(prompt.number)
        card.state.at = prompt.uow.now
        card.touch()


def play_for(prompts: list[SharedPrompt[Any]], seat: int) -> str:
    played = [prompt.move(partial(prompt.play_for, seat, asked=True)) for prompt in prompts]
    if not any(played):
        raise Refusal("Its card asks something first, such as a rating. Answer that, or Skip.")
    return "Played for them."


def skip(prompts: list[SharedPrompt[Any]], seat: int) -> str:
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
        stalls: dict[int, list[PendingMove]] = {}
        for owed_move in pending.pending_moves(table, set(state.about)):
            if (
                owed_move.prompt.number in state.about[owed_move.seat]
                and owed_move.wait.since <= state.at
            ):
                stalls.setdefault(owed_move.seat, []).append(owed_move)
        if not stalls:
            return None
        pending_moves = {
            owed_move.prompt.number: owed_move for owed in stalls.values() for owed_move in owed
        }
        listed = list(pending_moves.values())[:MOST_LISTED]
        verb = "hasn't" if len(stalls) == 1 else "haven't"
        heading = ["⏳ ", self.greeting(), f": {table.seats.names(stalls)} {verb} moved."]
        rows = [self._ways(seat, owed, len(stalls) == 1) for seat, owed in stalls.items()]
        cards = grid(pending.bringing([owed_move.prompt for owed_move in listed]), 1)
        wait = Choice("Wait", "wait", lambda: Answer(WAITING, alert=True), CLOSE)
        return Card(
            [heading, *(owed_move.line() for owed_move in listed)], [*rows, *cards, [wait]], {GM}
        )

    def _ways(self, seat: int, owed: list[PendingMove], alone: bool) -> list[Choice]:
        prompts, name = [owed_move.prompt for owed_move in owed], self.table.seats.name(seat)
        play = partial(play_for, prompts, seat)
        playable = any(not prompt.skips_at_deadline for prompt in prompts)
        return [
            *[Choice(f"Play for {'them' if alone else name}", f"play.{seat}", play)] * playable,
            Choice(
                "Skip" if alone else f"Skip {name}", f"skip.{seat}", partial(skip, prompts, seat)
            ),
        ]
