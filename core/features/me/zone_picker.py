"""Choosing a time zone, for a person or a table."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from msgspec import Struct

from core.cards import MAIN, Answer, Card, Choice, Page, back, grid, opens
from core.refusal import Refusal
from core.timing.zones import alike_zones, find_zones, local_times, say_zone


class Zoning(Struct):
    zones: list[str] = []  # that a typed place may mean


def typed_zone(state: Zoning, choose: Callable[[str], str], words: str) -> Answer:
    try:
        state.zones = find_zones(words)
    except Refusal:
        state.zones = alike_zones(words)
        if not state.zones:
            raise
    else:
        if len(state.zones) == 1:
            choose(state.zones[0])
            return Answer(to=MAIN)
    return Answer(to=("zone", "which"))


def page(state: Zoning, choose: Callable[[str], str], now: float, path: Page) -> Card:
    times = local_times(now)
    match path:
        case ("zone", "typed"):
            return Card(["Which city or zone?"], on_reply=partial(typed_zone, state, choose))
        case ("zone", "which"):
            zones = state.zones
        case ("zone", int(index)) if 0 <= index < len(times):
            zones = list(times.values())[index]
        case _:
            choices = [opens(label, "zone", index) for index, label in enumerate(times)]
            # Those at either end name their day, and need wider buttons.
            rows = [
                row
                for wide, run in groupby(choices, lambda choice: " " in choice.label)
                for row in grid(run, 3 if wide else 4)
            ]
            last = [opens("Type a city…", "zone", "typed"), back()]
            return Card(["What time is it there now?"], [*rows, last])
    choices = [Choice(say_zone(zone), zone, partial(choose, zone), MAIN) for zone in zones]
    last = [opens("Type a city…", "zone", "typed"), back("zone")]
    return Card(["Which keeps the same time all year?"], [*grid(choices, 2), last])
