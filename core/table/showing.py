"""A page as people see it: its prompt's own card, with whom it waits on, in leaves that fit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.cards import MAIN, Card, Choice, Page, grid, opens
from core.table.prompts import Prompt
from core.table.table import Table
from core.text import Text, joined, mark, plain
from core.timing.moments import say_moment

MOST_ROWS = 12
ROWS_A_LEAF = 9
UNITS_A_LEAF = 3900  # of UTF-16, as Telegram counts text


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
    # A shared card can't turn its leaves for one reader. It is shortened when drawn instead.
    whole = card.on_reply or card.pictured or (prompt.shared and page == MAIN)
    return _leaf(card, [card.lines] if whole else _in_leaves(card.lines), page, leaf)


def _in_leaves(lines: Sequence[Text]) -> list[Sequence[Text]]:
    leaves: list[Sequence[Text]] = []
    first = size = 0
    for index, line in enumerate(lines):
        length = len(plain(line).encode("utf-16-le")) // 2 + 1
        if size and size + length > UNITS_A_LEAF:
            leaves.append(lines[first:index])
            first, size = index, 0
        size += length
    return [*leaves, lines[first:]]


def _leaf(card: Card, texts: list[Sequence[Text]], page: Page, leaf: int) -> Card:
    """A long menu keeps its last row, and turns its other rows and its lines over."""
    rows, last = card.rows[:-1], card.rows[-1:]
    pickers = grid(rows, ROWS_A_LEAF) if len(card.rows) > MOST_ROWS else [rows]
    leaves = max(len(pickers), len(texts))
    if leaves == 1:
        return card
    leaf %= leaves
    rows = [*pickers[leaf % len(pickers)], turning(leaf, leaves, *page, "~"), *last]
    return replace(card, lines=texts[leaf % len(texts)], rows=rows)


def turning(leaf: int, leaves: int, *page: str | int) -> list[Choice]:
    onward = opens(f"More ({leaf + 1}/{leaves}) ›", *page, leaf + 1)
    return [opens("‹", *page, leaf - 1), onward] * (leaves > 1)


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
