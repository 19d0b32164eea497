"""When someone doesn't move: deadlines, and the GM's ways to go on without them."""

from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Page, Rows, done, grid, opens
from core.refusal import Refusal
from core.sheets import GM
from core.table import owing, quiet
from core.table.prompts import Prompt
from core.table.reminders import Reminder
from core.table.when import one_moment, say_when
from core.timing.durations import DAY, HOUR, say_duration

WAKING_CHANCE = HOUR


def _players(prompt: Prompt[Any]) -> list[int]:
    return [seat for seat in prompt.awaited() if seat != GM]


def set_deadline(prompt: Prompt[Any], at: float) -> Answer:
    table, now = prompt.table, prompt.turn.now
    chances = (quiet.after_waking(table, seat, now, WAKING_CHANCE) for seat in _players(prompt))
    fair = max(at, now + WAKING_CHANCE, *chances)
    table.timers.set("deadline", prompt.number, fair)
    why = ", so that everyone has a waking hour" * (fair > at)
    return Answer(f"Deadline: {say_when(table, fair)}{why}.", CLOSE)


def expire(prompt: Prompt[Any]) -> None:
    table = prompt.table
    waits = {seat: wait for seat, wait in prompt.row.waits.items() if seat != GM}
    chances = (quiet.after_waking(table, s, wait.since, WAKING_CHANCE) for s, wait in waits.items())
    fair = max(chances, default=0)
    prompt.touch()
    if fair > prompt.turn.now:
        table.timers.set("deadline", prompt.number, fair)
        return
    for seat in waits:
        if prompt.skips_at_deadline:
            prompt.move(partial(prompt.skip, seat))
        else:
            overdue(prompt, seat)


def overdue(prompt: Prompt[Any], seat: int) -> None:
    """Follow their standing orders, and ask the GM if that doesn't clear it."""
    table = prompt.table
    if prompt.move(partial(prompt.play_for, seat, asked=False)) and seat not in prompt.awaited():
        return
    table.timers.clear("nudge", prompt.number, seat)
    for person in table.people(GM):
        queued = Stalled.queued(table, person)
        if not queued or queued.state.seat != seat:
            queued = Stalled.send(table, person, Absence(seat, [], 0), prompt.row.topic)
        queued.state.about.append(prompt.number)
        queued.state.at = prompt.turn.now
        queued.touch()


def play_for(prompts: list[Prompt[Any]], seat: int) -> str:
    played = [prompt.move(partial(prompt.play_for, seat, asked=True)) for prompt in prompts]
    if not any(played):
        raise Refusal("There is no move that I can make. Set what the card asks for, or Skip.")
    return "Played for them."


def skip(prompts: list[Prompt[Any]], seat: int) -> str:
    for prompt in prompts:
        prompt.move(partial(prompt.skip, seat))
    return "Skipped."


class Absence(Struct):
    seat: int
    about: list[int]
    at: float


class Stalled(Reminder[Absence]):
    kind = "stalled"
    State = Absence

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        owed = owing.debts(table, {state.seat})
        owed = [d for d in owed if d.prompt.number in state.about and d.wait.since <= state.at]
        if not owed:
            return None
        prompts = [debt.prompt for debt in owed]
        play = Choice("Play for them", "play", partial(play_for, prompts, state.seat))
        playable = any(not prompt.skips_at_deadline for prompt in prompts)
        ways = [Choice("Skip", "skip", partial(skip, prompts, state.seat), CLOSE), done("Wait")]
        heading = ["⏳ ", self.greeting(), f": {table.name(state.seat)} hasn't moved."]
        return Card([heading, *(debt.line() for debt in owed)], [[play] * playable, ways], {GM})


def gm_rows(prompt: Prompt[Any]) -> Rows:
    """For the More menu of any prompt that can wait on players."""
    table, players = prompt.table, _players(prompt)
    if not table.is_gm or not players:
        return []
    rows = []
    for seat in players:
        whom = "them" if len(players) == 1 else table.name(seat)
        play = Choice(
            f"Play for {whom}", f"play.{seat}", partial(play_for, [prompt], seat), CLOSE, {GM}
        )
        drop = Choice(
            f"Skip {table.name(seat)}", f"skip.{seat}", partial(skip, [prompt], seat), who={GM}
        )
        rows += [drop] if prompt.skips_at_deadline else [play, drop]
    return grid([*rows, opens("Deadline…", "table", "deadline", who={GM})], 2)


def page(prompt: Prompt[Any], path: Page) -> Card | None:
    table, now = prompt.table, prompt.turn.now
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
