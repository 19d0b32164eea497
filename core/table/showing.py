"""A page as people see it: its prompt's own card, with whom it waits on, in leaves that fit."""

from dataclasses import replace
from typing import Any

from core.cards import MAIN, Card, Page, opens
from core.table.prompts import Prompt
from core.table.table import Table
from core.text import Text, joined, mark
from core.timing.moments import say_moment

MOST_ROWS = 12
ROWS_A_LEAF = 9


def show(prompt: Prompt[Any], page: Page) -> Card | None:
    leaf = 0
    if len(page) >= 2 and page[-2] == "~" and isinstance(page[-1], int):
        leaf, page = page[-1], page[:-2]
    card = prompt.card(page)
    if card is None:
        return None
    card.rows = [row for row in card.rows if row]
    if page == MAIN and prompt.shared and prompt.row.game:
        card.lines = [*card.lines, *_waiting(prompt)]
        if prompt.halted:
            card.rows = []
    return _leaf(card, page, leaf) if len(card.rows) > MOST_ROWS else card


def _leaf(card: Card, page: Page, leaf: int) -> Card:
    """A long picker keeps its last row, and turns the others over."""
    *rows, last = card.rows
    leaves = -(-len(rows) // ROWS_A_LEAF)
    leaf %= leaves
    turning = [
        opens("‹", *page, "~", leaf - 1),
        opens(f"More ({leaf + 1}/{leaves}) ›", *page, "~", leaf + 1),
    ]
    return replace(card, rows=[*rows[leaf * ROWS_A_LEAF :][:ROWS_A_LEAF], turning, last])


def _waiting(prompt: Prompt[Any]) -> list[Text]:
    table = prompt.table
    if prompt.halted:
        return ["⏸ Paused by an X"]
    wanted: dict[str, list[Text]] = {}
    for seat, wait in prompt.row.waits.items():
        away = table.away(seat)
        wanted.setdefault(wait.what, []).append(
            f"{table.name(seat)} (away)" if away else table.mention(seat)
        )
    lines: list[Text] = [
        ["Waiting on ", joined(", ", names), f" to {what}"] for what, names in wanted.items()
    ]
    if wanted and not table.timers.frozen and (due := table.timers.due("deadline", prompt.number)):
        lines.append(["⏳ Deadline: ", moment(table, due)])
    return lines


def moment(table: Table, at: float, before: str = "") -> Text:
    """A time that each reader's phone shows in its own way."""
    return mark("time", before + say_moment(at, table.house.zone), str(int(at)))
