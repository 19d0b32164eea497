"""A prompt's page as people see it: with whom it waits on, and paginated if it is long."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.cards import MAIN, Card, Choice, Page, grid, opens
from core.engine.prompts import Prompt, SharedPrompt
from core.engine.table import Table
from core.i18n import _
from core.sheets import GM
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
    # A shared card can't be paginated for one reader. It is shortened when sent instead.
    whole = card.on_reply or card.pictured or (isinstance(prompt, SharedPrompt) and page == MAIN)
    return _paginated(card, [card.lines] if whole else _split_lines(card.lines), page, page_index)


def _split_lines(lines: Sequence[Text]) -> list[Sequence[Text]]:
    pages: list[Sequence[Text]] = []
    first = size = 0
    for index, line in enumerate(lines):
        length = len(plain(line).encode("utf-16-le")) // 2 + 1
        if size and size + length > UNITS_A_PAGE:
            pages.append(lines[first:index])
            first, size = index, 0
        size += length
    return [*pages, lines[first:]]


def _paginated(card: Card, texts: list[Sequence[Text]], page: Page, page_index: int) -> Card:
    """A long menu keeps its last row, and spreads its other rows and its lines over pages."""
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
    onward = opens(
        _("More ({page}/{pages}) ›", page=page_index + 1, pages=page_count), *page, page_index + 1
    )
    return [opens("‹", *page, page_index - 1), onward] * (page_count > 1)


def _waiting(prompt: Prompt[Any]) -> list[Text]:
    table = prompt.table
    if prompt.halted:
        return [_("⏸ Paused by an X")]
    wanted: dict[Task, list[Text]] = {}
    for seat, wait in prompt.row.waits.items():
        away = table.seats.away(seat)
        wanted.setdefault(wait.what, []).append(
            _("{name} (away)", name=table.seats.name(seat)) if away else table.seats.mention(seat)
        )
    lines: list[Text] = [what.waiting_on(joined(", ", names)) for what, names in wanted.items()]
    return [*lines, deadline_line(prompt)]


def deadline_line(prompt: Prompt[Any]) -> Text:
    """Empty unless a deadline is running, and a player is awaited."""
    table = prompt.table
    running = prompt.row.waits.keys() - {GM} and not table.timers.stands_still("deadline")
    due = table.timers.due("deadline", prompt.number) if running else None
    return _("⏳ Deadline: {when}", when=moment(table, due)) if due else ""


def moment(table: Table, at: float) -> Text:
    """A time that each reader's phone shows in its own way."""
    return mark("time", say_moment(at, table.settings.zone), str(int(at)))
