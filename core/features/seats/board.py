"""The pinned board, and /status: whose move it is."""

from collections.abc import Sequence
from math import inf
from typing import Any

from core.cards import Card, Choice, Page, done, grid
from core.engine.clocks import say_clock
from core.engine.events import Said
from core.engine.pages import ROWS_A_PAGE, moment, page_buttons
from core.engine.prompts import Blank, Menu, SharedPrompt, open_cards
from core.engine.table import Table
from core.features.waiting import pending
from core.i18n import _
from core.sheets import GM
from core.store.models import Message, PromptRow
from core.tasks import Task
from core.text import Text, bold, short

BOARD = 0  # its number in every game
MOST_LISTED = 12


class Board(SharedPrompt[Blank]):
    kind = "board"
    State = Blank

    def title(self) -> str:
        return "The board"

    def card(self, page: Page) -> Card:
        prompts = open_cards(self.table)
        more = f"…and {len(prompts) - MOST_LISTED} more: /status" * (len(prompts) > MOST_LISTED)
        heading, *lines = overview(self.table, prompts[:MOST_LISTED], more)
        todo = Choice("My to-do list", start="todo")
        return Card([["📌 ", heading], *lines], [[todo] * (self.table.game.status != "ended")])

    def post(self, chat: int = 0, **details: Any) -> Message:
        return super().post(chat, delivery_mode="board", pin=True)


def put_up(table: Table) -> None:
    Board.create(table, Blank()).row.number = BOARD


def copies(table: Table) -> list[Message]:
    rows = table.uow.session
    row = rows.one(PromptRow, game=table.game.id, number=BOARD)
    return rows.find(Message, prompt=row.id, status="live") if row else []


def refresh(table: Table) -> None:
    for copy in copies(table):
        table.uow.mail.redraw(copy)


def overview(table: Table, prompts: list[SharedPrompt[Any]], more: str = "") -> list[Text]:
    game = table.game
    state = {"paused": " · paused", "ended": " · ended"}.get(game.status, "")
    lines: list[Text] = [[bold(game.title), state]]
    for prompt in prompts:
        lines.append(["\n", prompt.headline(), " · paused" * prompt.halted])
        wanted: dict[Task, list[int]] = {}
        for seat, wait in prompt.row.waits.items():
            wanted.setdefault(wait.what, []).append(seat)
        for what, seats in wanted.items():
            since = min(prompt.row.waits[seat].since for seat in seats)
            who = short(table.seats.names(seats), 120)
            lines.append(
                [what.waiting_on(who), " · ", _("since {when}", when=moment(table, since))]
            )
    lines.append(more)
    if not prompts and game.status != "ended":
        lines.append("Nothing is open. The GM sets a scene with /scene.")
    if not table.seats.people(GM) and game.status != "ended":
        lines.append("No GM: a group admin can name one with /gm")
    clocks = [say_clock(clock) for clock in table.clocks.visible]
    extras = [*_few(_absences(table), "away"), *_few(clocks, "clocks: /clocks")]
    return [*lines, ["\n", extras[0]], *extras[1:]] if extras else lines


def _few(lines: Sequence[Text], what: str) -> list[Text]:
    more = len(lines) - MOST_LISTED
    return [*lines[:MOST_LISTED], *[f"…and {more} more {what}"] * (more > 0)]


def _absences(table: Table) -> list[Text]:
    lines: list[Text] = []
    for seat in table.seats.seated:
        for person in table.seats.people(seat.number):
            until = person.away_until
            if until > table.uow.now:
                back = "" if until == inf else [" · back ", moment(table, until)]
                lines.append([f"🌴 {seat.name} is away", back])
    return lines


def status(table: Table, said: Said) -> None:
    Status.offer(table, Blank())


class Status(Menu[Blank]):
    kind = "status"
    State = Blank

    def card(self, page: Page) -> Card:
        table = self.table
        if self.uow.private and not table.actor.seat:
            return Card(["You are no longer in that game."])
        page_count = grid(open_cards(table), ROWS_A_PAGE) or [[]]
        page_index = page[0] % len(page_count) if page and isinstance(page[0], int) else 0
        rows = [
            *grid(pending.bringing(page_count[page_index]), 1),
            page_buttons(page_index, len(page_count)),
        ]
        return Card(overview(table, page_count[page_index]), [*rows, [done("Close")]])
