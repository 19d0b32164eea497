"""/recap: what has happened since someone last acted."""

from msgspec import Struct

from core.cards import Card, Choice, Page, back, done, opens
from core.engine.events import Said
from core.engine.journal import readable
from core.engine.prompts import Menu, numbered, open_of
from core.engine.table import Table
from core.features.scenes.scenes import Scene
from core.features.waiting import pending
from core.store.models import Entry
from core.text import Mark, Text, bold, excerpt, mark, plain

MOST_ENTRIES = 12
ENTRY_LIMIT = 200  # characters
LOOK_BACK = 200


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
        acting_seats = table.actor.acting_seats if self.uow.private else set()
        told = [
            entry
            for entry in table.journal.latest(LOOK_BACK)
            if not entry.undone and plain(readable(entry, acting_seats))
        ]
        if len(page) == 2 and isinstance(page[1], int):
            return self._earlier([entry for entry in told if entry.id < page[1]], acting_seats)
        news = [entry for entry in told if entry.at > self.state.at]
        entries = news[:MOST_ENTRIES]
        scenes = [scene.copies.linked(scene.title()) for scene in open_of(table, Scene)[-3:]]
        owed = pending.pending_moves(table, table.actor.acting_seats)[:5]
        lines: list[Text] = [
            bold(f"{table.game.title}: since you last acted"),
            *scenes,
            "Nothing has happened." if not entries else "",
            "There is more under Earlier." * (len(news) > MOST_ENTRIES),
            *(self._line(entry, acting_seats) for entry in reversed(entries)),
            ["\n", bold("Waiting on you") if owed else "Nothing waits on you."],
            *(owed_move.line() for owed_move in owed),
        ]
        return Card(lines, [*pending.rows(owed), _last_row(told[len(entries) :])])

    def _earlier(self, entries: list[Entry], acting_seats: set[int]) -> Card:
        shown, rest = entries[:MOST_ENTRIES], entries[MOST_ENTRIES:]
        lines = [self._line(entry, acting_seats) for entry in reversed(shown)]
        heading = bold("Earlier" if rest else "Earlier. The whole story is in /export.")
        return Card([heading, *lines], [[back(), *_last_row(rest)]])

    def _line(self, entry: Entry, acting_seats: set[int]) -> Text:
        table, text = self.table, readable(entry, acting_seats)
        cut = "…" * (len(plain(text)) > ENTRY_LIMIT)
        prompt = numbered(table, entry.prompt) if entry.prompt else None
        arrow = (
            mark("message", "↗", entry.link)
            if entry.link
            else prompt.copies.linked("↗")
            if prompt
            else ""
        )
        link: Text = [" ", arrow] if isinstance(arrow, Mark) else ""
        who: Text = (
            [bold(table.seats.name(entry.seat)), ": "]
            if entry.kind == "post" and entry.seat
            else ""
        )
        return ["\n", who, excerpt(text, 0, ENTRY_LIMIT), cut, link]


def _last_row(rest: list[Entry]) -> list[Choice]:
    return [*(opens("Earlier", "before", entry.id + 1) for entry in rest[:1]), done("Close")]
