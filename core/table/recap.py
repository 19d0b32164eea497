"""/recap: what has happened since someone last acted."""

from msgspec import Struct

from core.cards import Card, Choice, Page, back, done, opens
from core.store.models import Entry
from core.table import owing
from core.table.commands import command
from core.table.events import Said
from core.table.journal import readable
from core.table.prompts import Menu, numbered, open_of
from core.table.scenes import Scene
from core.table.table import Table
from core.text import Mark, Text, bold, excerpt, mark, plain

MOST_ENTRIES = 12
ENTRY_LIMIT = 200  # characters
LOOK_BACK = 200


class Since(Struct):
    at: float


@command("recap", "What has happened since you last acted", "seat")
def recap(table: Table, said: Said) -> None:
    Recap.offer(table, Since(table.require_seat().acted_at))


class Recap(Menu[Since]):
    kind = "recap"
    State = Since

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.me is None:
            return None
        hats = table.hats if self.turn.private else set()
        told = [
            entry
            for entry in table.journal.latest(LOOK_BACK)
            if not entry.undone and plain(readable(entry, hats))
        ]
        if len(page) == 2 and isinstance(page[1], int):
            return self._earlier([entry for entry in told if entry.id < page[1]], hats)
        news = [entry for entry in told if entry.at > self.state.at]
        entries = news[:MOST_ENTRIES]
        scenes = [scene.linked(scene.title()) for scene in open_of(table, Scene)[-3:]]
        owed = owing.debts(table, table.hats)[:5]
        lines: list[Text] = [
            bold(f"{table.game.title}: since you last acted"),
            *scenes,
            "Nothing has happened." if not entries else "",
            "There is more under Earlier." * (len(news) > MOST_ENTRIES),
            *(self._line(entry, hats) for entry in reversed(entries)),
            ["\n", bold("Waiting on you") if owed else "Nothing waits on you."],
            *(debt.line() for debt in owed),
        ]
        return Card(lines, [*owing.rows(owed), _last_row(told[len(entries) :])])

    def _earlier(self, entries: list[Entry], hats: set[int]) -> Card:
        shown, rest = entries[:MOST_ENTRIES], entries[MOST_ENTRIES:]
        lines = [self._line(entry, hats) for entry in reversed(shown)]
        heading = bold("Earlier" if rest else "Earlier. The whole story is in /export.")
        return Card([heading, *lines], [[back(), *_last_row(rest)]])

    def _line(self, entry: Entry, hats: set[int]) -> Text:
        table, text = self.table, readable(entry, hats)
        cut = "…" * (len(plain(text)) > ENTRY_LIMIT)
        prompt = numbered(table, entry.prompt) if entry.prompt else None
        arrow = (
            mark("message", "↗", entry.link) if entry.link else prompt.linked("↗") if prompt else ""
        )
        link: Text = [" ", arrow] if isinstance(arrow, Mark) else ""
        who: Text = (
            [bold(table.name(entry.seat)), ": "] if entry.kind == "post" and entry.seat else ""
        )
        return ["\n", who, excerpt(text, 0, ENTRY_LIMIT), cut, link]


def _last_row(rest: list[Entry]) -> list[Choice]:
    return [*(opens("Earlier", "before", entry.id + 1) for entry in rest[:1]), done("Close")]
