"""Choosing a time zone, for a person or a table."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from msgspec import Struct

from core.cards import MAIN, Answer, Card, Choice, Page, back, grid, opens
from core.i18n import _
from core.refusal import Refusal
from core.timing.zones import alike_zones, find_zones, local_times, say_zone


class Zoning(Struct):
    """The zones that a typed place may mean, while the person is asked which."""

    zones: list[str] = []


def typed_zone(state: Zoning, choose: Callable[[str], str], words: str) -> Answer:
    """Choose the zone if the words are sure, and otherwise go to the page that asks."""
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
            return Card([_("Which city or zone?")], on_reply=partial(typed_zone, state, choose))
        case ("zone", "which"):
            zones = state.zones
        case ("zone", int(index)) if 0 <= index < len(times):
            zones = list(times.values())[index]
        case _:
            choices = [opens(label, "zone", index) for index, label in enumerate(times)]
            # Those at either end name their day, and need wider buttons.
            rows = [
                row
                for wide, run in groupby(choices, lambda choice: len(choice.label) > len("00:00"))
                for row in grid(run, 3 if wide else 4)
            ]
            last = [opens(_("Type a city…"), "zone", "typed"), back()]
            return Card([_("What time is it there now?")], [*rows, last])
    choices = [Choice(say_zone(zone), zone, partial(choose, zone), MAIN) for zone in zones]
    last = [opens(_("Type a city…"), "zone", "typed"), back("zone")]
    return Card([_("Which keeps the same time all year?")], [*grid(choices, 2), last])
