"""A page as people see it: its prompt's own card, with whom it waits on, in leaves that fit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.cards import MAIN, Card, Choice, Page, grid, opens
from core.engine.prompts import Prompt, SharedPrompt
from core.engine.table import Table
from core.tasks import Task
from core.text import Text, joined, mark, plain
from core.timing.moments import say_moment

MOST_ROWS = 12
ROWS_A_PAGE = 9
UNITS_A_PAGE = 3900  # of UTF-16, as Telegram counts text


def show(prompt: Prompt[Any], page: Page) -> Card | None:
    page_index = 0
    if len(page) >= 2 and page[-2] == "~" and isinstance(page[-1], int):
        page_index, page = page[-1], page[:-2]
    card = prompt.card(page)
    if card is None:
        return None
    card.rows = [row for row in card.rows if row]
    if page == MAIN and isinstance(prompt, SharedPrompt) and prompt.row.game:
        card.lines = [*card.lines, *_waiting(prompt)]
        if prompt.halted:
            card.rows = []
    # A shared card can't turn its leaves for one reader. It is shortened when drawn instead.
    whole = card.on_reply or card.pictured or (isinstance(prompt, SharedPrompt) and page == MAIN)
    return _paginated(card, [card.lines] if whole else _split_lines(card.lines), page, page_index)


def _split_lines(lines: Sequence[Text]) -> list[Sequence[Text]]:
    page_count: list[Sequence[Text]] = []
    first = size = 0
    for index, line in enumerate(lines):
        length = len(plain(line).encode("utf-16-le")) // 2 + 1
        if size and size + length > UNITS_A_PAGE:
            page_count.append(lines[first:index])
            first, size = index, 0
        size += length
    return [*page_count, lines[first:]]


def _paginated(card: Card, texts: list[Sequence[Text]], page: Page, page_index: int) -> Card:
    """A long menu keeps its last row, and turns its other rows and its lines over."""
    rows, last = card.rows[:-1], card.rows[-1:]
    pickers = grid(rows, ROWS_A_PAGE) if len(card.rows) > MOST_ROWS else [rows]
    page_count = max(len(pickers), len(texts))
    if page_count == 1:
        return card
    page_index %= page_count
    rows = [
        *pickers[page_index % len(pickers)],
        page_buttons(page_index, page_count, *page, "~"),
        *last,
    ]
    return replace(card, lines=texts[page_index % len(texts)], rows=rows)


def page_buttons(page_index: int, page_count: int, *page: str | int) -> list[Choice]:
    onward = opens(f"More ({page_index + 1}/{page_count}) ›", *page, page_index + 1)
    return [opens("‹", *page, page_index - 1), onward] * (page_count > 1)


def _waiting(prompt: Prompt[Any]) -> list[Text]:
    table = prompt.table
    if prompt.halted:
        return ["⏸ Paused by an X"]
    wanted: dict[Task, list[Text]] = {}
    for seat, wait in prompt.row.waits.items():
        away = table.seats.away(seat)
        wanted.setdefault(wait.what, []).append(
            f"{table.seats.name(seat)} (away)" if away else table.seats.mention(seat)
        )
    lines: list[Text] = [what.waiting_on(joined(", ", names)) for what, names in wanted.items()]
    if wanted and not table.timers.frozen and (due := table.timers.due("deadline", prompt.number)):
        lines.append(["⏳ Deadline: ", moment(table, due)])
    return lines


def moment(table: Table, at: float, before: str = "") -> Text:
    """A time that each reader's phone shows in its own way."""
    return mark("time", before + say_moment(at, table.settings.zone), str(int(at)))
