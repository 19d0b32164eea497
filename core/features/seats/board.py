"""The pinned board, and /status: whose move it is."""

from math import inf
from typing import Any

from core.cards import Card, Choice, Page, done, grid
from core.engine.clocks import say_clock
from core.engine.events import Said
from core.engine.pages import ROWS_A_PAGE, deadline_line, moment, page_buttons
from core.engine.prompts import Blank, Menu, SharedPrompt, open_cards
from core.engine.table import Table
from core.features.waiting import pending, reach
from core.i18n import _, ngettext
from core.sheets import GM
from core.store.models import Message, PromptRow
from core.tasks import Task
from core.text import Text, bold, joined, short

BOARD = 0  # its number in every game
BOARD_LINES = 16  # about, so that it fits a phone's screen. A card takes three
MOST_CARDS = 4
MOST_LISTED = 12  # absences, and clocks


class Board(SharedPrompt[Blank]):
    kind = "board"
    State = Blank

    def title(self) -> str:
        return _("The board")

    def card(self, page: Page) -> Card:
        """Each change to it costs the group a call, so it leaves the detail to /status."""
        prompts = [prompt for prompt in open_cards(self.table) if not _is_finished(prompt)]
        hidden = len(prompts) - MOST_CARDS
        more = _("…and {count} more: /status", count=hidden) if hidden > 0 else ""
        heading, *lines = overview(self.table, prompts[:MOST_CARDS], more, brief=True)
        todo = Choice(_("My to-do list"), start="todo")
        return Card([["📌 ", heading], *lines], [[todo] * (self.table.game.status != "ended")])

    def post(self, chat: int = 0, **details: Any) -> Message:
        return super().post(chat, delivery_mode="board", pin=True)


def _is_finished(prompt: SharedPrompt[Any]) -> bool:
    return [wait.what for wait in prompt.row.waits.values()] == [Task.NARRATE]


def put_up(table: Table) -> None:
    Board.create(table, Blank()).row.number = BOARD


def copies(table: Table) -> list[Message]:
    rows = table.uow.session
    row = rows.one(PromptRow, game=table.game.id, number=BOARD)
    return rows.find(Message, prompt=row.id, status="live") if row else []


def refresh(table: Table) -> None:
    for copy in copies(table):
        table.uow.mail.redraw(copy)


def overview(
    table: Table, prompts: list[SharedPrompt[Any]], more: str = "", brief: bool = False
) -> list[Text]:
    game = table.game
    status = {"paused": _("paused"), "ended": _("ended")}.get(game.status, "")
    lines: list[Text] = [joined(" · ", [bold(game.title), status])]
    lines += [line for prompt in prompts for line in _open_card(prompt, brief)]
    lines.append(more)
    if game.status != "ended":
        lines.append("" if prompts else _("Nothing is open. The GM sets a scene with /scene."))
        lines.append(
            "" if table.seats.people(GM) else _("No GM: a group admin can name one with /gm")
        )
    absences, clocks = _absences(table), [say_clock(clock) for clock in table.clocks.visible]
    most = min(MOST_LISTED, BOARD_LINES - 3 * len(prompts) * brief)
    extras: list[Text] = [*absences[:most]]
    if len(absences) > most:
        extras.append(_("…and {count} more away", count=len(absences) - most))
    extras += [unreachable_line(table), *clocks[:most]]
    if (hidden := len(clocks) - most) > 0:
        extras.append(
            ngettext(
                "…and {count} more clock: /clocks", "…and {count} more clocks: /clocks", hidden
            )
        )
    extras = [line for line in extras if line]
    return [*lines, ["\n", extras[0]], *extras[1:]] if extras else lines


def _open_card(prompt: SharedPrompt[Any], brief: bool) -> list[Text]:
    table, waits = prompt.table, prompt.row.waits
    lines: list[Text] = [["\n", joined(" · ", [prompt.headline(), _("paused") * prompt.halted])]]
    wanted: dict[Task, list[int]] = {}
    for seat, wait in waits.items():
        wanted.setdefault(wait.what, []).append(seat)
    for what, seats in wanted.items():
        since = moment(table, min(waits[seat].since for seat in seats))
        who = short(table.seats.names(seats), 120)
        if brief and GM not in seats:
            lines.append(_("Waiting on {names}", names=who))
        else:
            lines.append([what.waiting_on(who), " · ", _("since {when}", when=since)])
    return [*lines, deadline_line(prompt)]


def unreachable_line(table: Table) -> str:
    """For the board and the lobby."""
    seats = reach.unreachable(table) if table.game.status != "ended" else []
    names = short(table.seats.names(seats), 120)
    return _("🔕 Can't be rung until they open my private chat: {names}", names=names) * bool(seats)


def _absences(table: Table) -> list[Text]:
    lines: list[Text] = []
    for seat in table.seats.seated:
        if (until := table.seats.away_until(seat.number)) == inf:
            lines.append(_("🌴 {name} is away", name=seat.name))
        elif until:
            lines.append(
                _("🌴 {name} is away · back {when}", name=seat.name, when=moment(table, until))
            )
        elif starts := [
            each.away_from
            for each in table.seats.people(seat.number)
            if each.away_from > table.uow.now
        ]:
            when = moment(table, min(starts))
            lines.append(_("🌴 {name} will be away from {when}", name=seat.name, when=when))
    return lines


def status(table: Table, said: Said) -> None:
    Status.offer(table, Blank())


class Status(Menu[Blank]):
    kind = "status"
    State = Blank

    def card(self, page: Page) -> Card:
        table = self.table
        if self.uow.private and not table.actor.seat:
            return Card([_("You are no longer in that game.")])
        pages = grid(open_cards(table), ROWS_A_PAGE) or [[]]
        page_index = page[0] % len(pages) if page and isinstance(page[0], int) else 0
        rows = [
            *grid(pending.bringing(pages[page_index]), 1),
            page_buttons(page_index, len(pages)),
        ]
        lines = overview(table, pages[page_index])
        return Card(lines, [*rows, [done(_("Close"))]], shareable=True)
