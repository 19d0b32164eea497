"""/recap: what waits on someone, what happened to them, and the story that they haven't read."""

from collections import defaultdict
from collections.abc import Container

from msgspec import Struct

from core.cards import Card, Choice, Page, back, done, opens
from core.effects import Change, Tick
from core.engine.events import Said
from core.engine.prompts import Menu, numbered, open_of
from core.engine.table import Table
from core.features.scenes.prose import pieces
from core.features.scenes.queries import Query
from core.features.scenes.scenes import PROSE, Scene, mark_read
from core.features.waiting import pending
from core.i18n import _, ngettext
from core.store.models import Entry
from core.text import Mark, Text, bold, excerpt, mark, plain

MOST_ENTRIES = 12  # on a page, besides timed ticks
LOOK_BACK = 150  # entries on a page, with them
MOST_LISTED = 5  # of a person's own moves, and of what happened to them
BRIEF, POST_LIMIT, ENTRY_LIMIT = 80, 200, 1500  # characters


class RecapState(Struct):
    read_to: int = 0  # the id of the last entry that they had read when they asked


def recap(table: Table, said: Said) -> None:
    seat = table.actor.require_seat()
    Recap.offer(table, RecapState(seat.read_to))
    mark_read(table)


class Recap(Menu[RecapState]):
    kind = "recap"
    State = RecapState

    def card(self, page: Page) -> Card | None:
        table, read_to = self.table, self.state.read_to
        if table.actor.seat is None:
            return None
        if len(page) == 2 and isinstance(page[1], int):
            story, rest = self._story(table.journal.recent(LOOK_BACK + 1, before=page[1]))
            heading = _("Earlier") if rest else _("Earlier. The whole story is in /export.")
            return Card([bold(heading), *story], [[back(), *_last_row(rest)]])
        moves, mine = pending.of_actor([table])[:MOST_LISTED], self._about_me()
        scenes = [move.prompt for move in moves if isinstance(move.prompt, Scene)]
        asked = scenes[-1].latest_prose() if scenes and not table.actor.is_gm else []
        latest = table.journal.recent(LOOK_BACK + 1)
        story, rest = self._story(latest, read_to, {entry.id for entry in (*mine, *asked)})
        lines: list[Text] = [
            bold(_("{game}: what you missed", game=table.game.title)),
            *(s.copies.linked(s.title()) for s in open_of(table, Scene)[-3:] if s not in scenes),
            ["\n", bold(_("What happened to you"))] if mine else "",
            *map(self._line, reversed(mine)),
            ["\n", bold(_("Waiting on you")) if moves else _("Nothing waits on you.")],
            *(move.line() for move in moves),
            *(piece for entry in asked for piece in pieces(self._line(entry, whole=True))),
            ["\n", bold(_("The story since you last read"))] if story else "",
            "" if latest and latest[0].id > read_to else _("Nothing has happened."),
            _("There is more under Earlier.") if rest and rest.id > read_to else "",
            *story,
        ]
        return Card(lines, [*pending.rows(moves), _last_row(rest)], shareable=True)

    def _about_me(self) -> list[Entry]:
        """The skips, and the results and changes that weren't the reader's own doing."""
        me = self.table.actor.number

        def is_mine(entry: Entry) -> bool:
            if entry.kind == "skip":
                return entry.seat == me
            effects = (each.effect for each in entry.changes if not each.secret)
            seats = {each.seat for each in effects if not isinstance(each, Tick)}
            return entry.seat != me and me in seats | {luck.seat for luck in entry.luck}

        found = self.table.journal.recent(50, kinds=("skip", "result", "change", "cost"))
        return [e for e in found if e.id > self.state.read_to and is_mine(e)][:MOST_LISTED]

    def _story(
        self, entries: list[Entry], after: int = 0, shown: Container[int] = ()
    ) -> tuple[list[Text], Entry | None]:
        """A page of lines, with each clock's ticks as one, and the newest entry that is left."""
        lines: list[Text] = []
        ticks: dict[int, list[Change]] = defaultdict(list)
        rest, secrets = None, self.table.journal.shows_secrets
        for count, entry in enumerate(entries, 1):
            if len(lines) == MOST_ENTRIES or count > LOOK_BACK or entry.id <= after:
                rest = entry
                break
            if entry.kind == "tick":
                for change in entry.changes:
                    if isinstance(change.effect, Tick) and (secrets or not change.secret):
                        ticks[change.effect.clock].append(change)
            elif entry.id not in shown:
                lines.insert(0, self._line(entry))
        for at in range(1, len(lines)):  # an empty line sets off any entry that is long
            if any(len(plain(line).strip()) > BRIEF for line in lines[at - 1 : at + 1]):
                lines[at] = ["\n", lines[at]]
        return [*lines, *map(_merged, ticks.values())], rest

    def _line(self, entry: Entry, whole: bool = False) -> Text:
        table, text = self.table, self.table.journal.read(entry)
        prompt = numbered(table, entry.prompt) if entry.prompt else None
        size, limit = (
            len(plain(text)),
            POST_LIMIT if entry.kind in ("post", *PROSE) else ENTRY_LIMIT,
        )
        if size > limit and not whole:  # its end has its question, and names its attachment
            text = [excerpt(text, 0, limit // 2), " … ", excerpt(text, size - limit // 2)]
        if entry.kind == "post" and entry.seat:
            text = [bold(table.seats.name(entry.seat)), ": ", text]
        if isinstance(prompt, Query):
            text = [prompt.asks(), "\n", text]
        if entry.link:
            return [text, " ", mark("message", "↗", entry.link)]
        arrow = prompt.copies.linked("↗") if prompt else ""
        return [text, " ", arrow] if isinstance(arrow, Mark) else text


def _merged(ticks: list[Change]) -> Text:
    """One clock's ticks, newest first."""
    return ngettext("⏱ {tick}", "⏱ {count} ticks, the last: {tick}", len(ticks), tick=ticks[0].said)


def _last_row(rest: Entry | None) -> list[Choice]:
    return [*([opens(_("Earlier"), "before", rest.id + 1)] if rest else []), done(_("Close"))]
