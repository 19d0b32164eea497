"""A step taken on every open prompt of a game, in slices, so that no other table waits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.engine.prompts import Prompt, open_prompts
from core.engine.table import Table
from core.engine.timers import BulkStep
from core.store.models import Timer

SLICE = 160  # in waits. A prompt may wait on every player, and itself costs about five


@dataclass(frozen=True)
class Bulk:
    """The first slice is done at once. A timer, whose subject is a prompt's id, does the rest."""

    name: BulkStep
    step: Callable[[Prompt[Any], int], None]  # given a seat too

    def start(self, table: Table, seat: int = 0, first: int = 0) -> None:
        cost, each_costs = 0, 5 + len(table.seats.players)
        for prompt in (each for each in open_prompts(table) if each.row.id >= first):
            if cost >= SLICE:
                table.timers.set(self.name, prompt.row.id, table.uow.now, seat)
                return
            cost += each_costs
            self.step(prompt, seat)

    def resume(self, table: Table, timer: Timer) -> None:
        self.start(table, timer.seat, timer.subject)


REFRESH = Bulk("refresh", lambda prompt, seat: prompt.touch())
CLOSE_ALL = Bulk("close", lambda prompt, seat: prompt.move(prompt.cancel))
