"""The story of a game, as the whole group may read it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf, sqrt
from typing import TYPE_CHECKING

import msgspec

from core.effects import Luck
from core.engine.journal import say_changes
from core.engine.table import Table
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.archive import markup
from core.features.archive.slices import SLICE, Snapshot, snapshot
from core.features.scenes.scenes import Scene, SceneState
from core.features.sheets.wording import sheet_lines
from core.i18n import N_, _, language
from core.sheets import GM, PARTY
from core.store.models import Entry, PromptRow
from core.systems import CONTENT
from core.text import Mark, Text, excerpt, joined, mark, plain
from core.timing.wall import local

if TYPE_CHECKING:
    from jinja2 import Template

_VERDICTS = (
    (2, N_("blessed")),
    (1, N_("lucky")),
    (-1, N_("as the odds said")),
    (-2, N_("unlucky")),
    (-inf, N_("cursed")),
)
_GONE = {"left": N_("left"), "removed": N_("left"), "retired": N_("retired")}
_CUT_WORD = re.compile(r"[,;:]? \w+…$")


@dataclass
class Fortune:
    """One player's rolls against their odds."""

    rolls: int = 0
    won: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, luck: Luck) -> None:
        self.rolls += 1
        self.won += luck.won
        self.expected += luck.chance
        self.variance += luck.chance * (1 - luck.chance)

    @property
    def verdict(self) -> str:
        """By standard deviations from what was to be expected."""
        ahead = (self.won - self.expected) / sqrt(self.variance) if self.variance > 0 else 0
        return _(next(word for least, word in _VERDICTS if ahead >= least))


@dataclass
class Passage:
    """One journal entry, as the templates show it."""

    kind: str
    text: Mark | None
    day: str  # if it is the first of its day
    who: str
    seat: int
    prompt: int
    media: Mark | None
    undone: bool


class Chronicle:
    """What the templates read. Luck is counted as the story is told, so it comes after."""

    def __init__(self, table: Table, held: Snapshot) -> None:
        self.table, self.held, self.game = table, held, table.game
        self.system = _(CONTENT[table.game.system].title)
        self.language = language().locale.replace("_", "-")
        self.today = self._day(table.uow.now)
        self.cast = [seat for seat in table.seats.all.values() if seat.playing and seat.name]
        self.clocks = [clock for clock in table.clocks.all.values() if not clock.secret]
        self.scenes: dict[int, str] = {}  # titles, by number
        self.fortunes: defaultdict[int, Fortune] = defaultdict(Fortune)

    def find_scenes(self) -> Iterator[bytes]:
        for row in self.held.rows(PromptRow, "number"):
            if row.kind == Scene.kind and row.number:
                title = msgspec.json.decode(row.state, type=SceneState).name
                self.scenes[row.number] = _CUT_WORD.sub("…", title)
            yield b""

    def story(self) -> Iterator[Passage]:
        last_day = ""
        for entry in self.held.rows(Entry):
            text = joined(
                "\n", [entry.text if plain(entry.text) else "", *say_changes(entry.changes)]
            )
            told = text.parts or entry.media or entry.kind in ("scene", "round")
            if entry.audience or entry.kind == "skip" or not told:
                continue
            for luck in () if entry.undone else entry.luck:
                self.fortunes[luck.seat].add(luck)
            day, seat = self._day(entry.at), self.table.seats.all.get(entry.seat or GM)
            opens = entry.kind == "scene" and entry.prompt in self.scenes
            yield Passage(
                kind="round" if entry.kind == "scene" and not opens else entry.kind,
                text=_prose(text, self.scenes[entry.prompt] if opens else ""),
                day=day if day != last_day or opens else "",
                who=self.table.seats.name(seat.number) if seat and seat.playing else _("GM"),
                seat=self.cast.index(seat) + 1 if seat in self.cast else 0,
                prompt=entry.prompt,
                media=_media(entry),
                undone=entry.undone,
            )
            last_day = day

    def sheets(self) -> Iterator[tuple[str, str, list[Mark]]]:
        for seat in (*self.cast, self.table.seats.all[PARTY]):
            lines = [mark("", line) for line in sheet_lines(self.table, seat.number)]
            if seat.playing or lines:
                gone = _(_GONE[seat.gone]) if seat.gone else ""
                yield self.table.seats.name(seat.number), gone, lines

    def luck(self) -> list[tuple[str, Fortune]]:
        return [(s.name, self.fortunes[s.number]) for s in self.cast if s.number in self.fortunes]

    def _day(self, at: float) -> str:
        from babel.dates import format_date  # its locale data would slow every start

        return format_date(local(at, self.game.settings.zone), "long", language().locale)


def _media(entry: Entry) -> Mark | None:
    """Its name, as a link to the message. A spoiler's file name would give it away."""
    if entry.media is None:
        return None
    label = mark("message", entry.media.label, entry.link)
    return mark("spoiler", label) if entry.media.spoiler else label


def _prose(text: Text, heading: str) -> Mark | None:
    """Without a first line that only repeats its heading."""
    first, _, rest = plain(text).partition("\n")
    if (
        heading
        and first.strip() == heading
        and "href" not in markup.html(excerpt(text, 0, len(first)))
    ):
        text = excerpt(text, len(plain(text)) - len(rest.lstrip()))
    return mark("", text) if plain(text).strip() else None


def write(host: Host, game: int, form: str, now: float) -> Iterator[bytes]:
    # Loading Jinja and compiling a template would each outlast a slice.
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(_template, form)
        while not wait([loading], SLICE).done:
            yield b""
    with snapshot(game) as held:
        chronicle = Chronicle(UnitOfWork(host, now).table(game), held)
        yield from chronicle.find_scenes()
        for piece in loading.result().generate(chronicle=chronicle):
            yield piece.encode()


@cache
def _template(form: str) -> Template:
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup

    def as_html(value: object) -> object:
        return Markup(markup.html(value)) if isinstance(value, Mark) else value

    def as_markdown(value: object) -> object:
        return markup.markdown(value) if isinstance(value, str | Mark) else value

    environment = Environment(
        autoescape=form == "html",
        finalize=as_html if form == "html" else as_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.globals.update(
        gettext=_
    )  # fills {places}, and its result is escaped like any value
    folder = files("slowdice_data") / "chronicle"
    style = Markup((folder / "style.css").read_text("utf-8"))
    return environment.from_string((folder / f"story.{form}").read_text("utf-8"), {"style": style})
