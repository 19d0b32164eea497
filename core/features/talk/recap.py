"""/recap: what has happened since someone last acted."""

from msgspec import Struct

from core.cards import Card, Choice, Page, back, done, opens
from core.engine.events import Said
from core.engine.prompts import Menu, numbered, open_of
from core.engine.table import Table
from core.features.scenes.scenes import Scene
from core.features.waiting import pending
from core.i18n import _
from core.store.models import Entry
from core.text import Mark, Text, bold, excerpt, mark, plain

MOST_ENTRIES = 12
ENTRY_LIMIT = 200  # characters


class Since(Struct):
    at: float


def recap(table: Table, said: Said) -> None:
    Recap.offer(table, Since(table.actor.require_seat().acted_at))


class Recap(Menu[Since]):
    kind = "recap"
    State = Since

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.actor.seat is None:
            return None
        if len(page) == 2 and isinstance(page[1], int):
            return self._earlier(table.journal.recent(MOST_ENTRIES + 1, before=page[1]))
        latest = table.journal.recent(MOST_ENTRIES + 1)
        news = [entry for entry in latest if entry.at > self.state.at]
        shown = news[:MOST_ENTRIES]
        moves = pending.pending_moves(table, table.actor.acting_seats)[:5]
        lines: list[Text] = [
            bold(_("{game}: since you last acted", game=table.game.title)),
            *(scene.copies.linked(scene.title()) for scene in open_of(table, Scene)[-3:]),
            "" if shown else _("Nothing has happened."),
            _("There is more under Earlier.") if len(news) > MOST_ENTRIES else "",
            *map(self._line, reversed(shown)),
            ["\n", bold(_("Waiting on you")) if moves else _("Nothing waits on you.")],
            *(move.line() for move in moves),
        ]
        return Card(lines, [*pending.rows(moves), _last_row(latest[len(shown) :])])

    def _earlier(self, entries: list[Entry]) -> Card:
        shown, rest = entries[:MOST_ENTRIES], entries[MOST_ENTRIES:]
        heading = bold(_("Earlier") if rest else _("Earlier. The whole story is in /export."))
        return Card([heading, *map(self._line, reversed(shown))], [[back(), *_last_row(rest)]])

    def _line(self, entry: Entry) -> Text:
        table, text = self.table, self.table.journal.read(entry)
        line: list[Text] = [excerpt(text, 0, ENTRY_LIMIT)]
        if len(plain(text)) > ENTRY_LIMIT:  # an attachment is named even so
            line += ["…", f"\n{entry.media.label}" if entry.media else ""]
        if entry.kind == "post" and entry.seat:
            line = [bold(table.seats.name(entry.seat)), ": ", line]
        if entry.link:
            line += [" ", mark("message", "↗", entry.link)]
        elif entry.prompt and (prompt := numbered(table, entry.prompt)):
            arrow = prompt.copies.linked("↗")
            line += [" ", arrow] if isinstance(arrow, Mark) else []
        return ["\n", line]


def _last_row(rest: list[Entry]) -> list[Choice]:
    return [*(opens(_("Earlier"), "before", entry.id + 1) for entry in rest[:1]), done(_("Close"))]
