"""/recap: what has happened since someone last acted."""

from msgspec import Struct

from core.cards import Card, Page, done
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
ENTRY_LIMIT = 220  # characters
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
        entries = [
            entry
            for entry in table.journal.latest(LOOK_BACK)
            if entry.at > self.state.at and not entry.undone and plain(readable(entry, hats))
        ]
        scenes = [scene.linked(scene.title()) for scene in open_of(table, Scene)[-3:]]
        owed = owing.debts(table, table.hats)[:5]
        lines: list[Text] = [
            bold(f"{table.game.title}: since you last acted"),
            *scenes,
            "Nothing has happened." if not entries else "",
            "Earlier events are in /export." * (len(entries) > MOST_ENTRIES),
            *(self._line(entry, hats) for entry in reversed(entries[:MOST_ENTRIES])),
            ["\n", bold("Waiting on you") if owed else "Nothing waits on you."],
            *(debt.line() for debt in owed),
        ]
        return Card(lines, [*owing.rows(owed), [done("Close")]])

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
