"""The story of a game, as the whole group may read it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import TYPE_CHECKING

import msgspec

from core.effects import Luck
from core.engine.journal import readable
from core.engine.table import Table
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.archive import markup
from core.features.archive.slices import SLICE, Still, still
from core.features.scenes.scenes import Scene, Staging
from core.features.sheets.wording import sheet_lines
from core.sheets import GM, PARTY
from core.store.models import Entry, PromptRow
from core.systems import CONTENT
from core.text import Mark, Text, excerpt, mark, plain
from core.timing.wall import local

if TYPE_CHECKING:
    from jinja2 import Template

_VERDICTS = ((2, "blessed"), (1, "lucky"), (-1, "as the odds said"), (-2, "unlucky"))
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
        return next((word for least, word in _VERDICTS if ahead >= least), "cursed")


@dataclass
class Passage:
    kind: str
    text: Mark | None
    day: str  # if it is the first of its day
    who: str
    seat: int
    prompt: int
    pictured: bool
    undone: bool


class Chronicle:
    """What the templates read. Luck is counted as the story is told, so it comes after."""

    def __init__(self, table: Table, held: Still) -> None:
        self.table, self.held, self.game = table, held, table.game
        self.system = CONTENT[table.game.system].title
        self.today = self._day(table.uow.now)
        self.cast = [seat for seat in table.seats.all.values() if seat.playing]
        self.clocks = [clock for clock in table.clocks.all.values() if not clock.secret]
        self.scenes: dict[int, str] = {}  # titles, by number
        self.fortunes: defaultdict[int, Fortune] = defaultdict(Fortune)

    def find_scenes(self) -> Iterator[bytes]:
        for row in self.held.rows(PromptRow, "number"):
            if row.kind == Scene.kind and row.number:
                title = msgspec.json.decode(row.state, type=Staging).title
                self.scenes[row.number] = _CUT_WORD.sub("…", title)
            yield b""

    def story(self) -> Iterator[Passage]:
        last_day = ""
        for entry in self.held.rows(Entry):
            text = readable(entry)
            if entry.audience or not (text or entry.media or entry.kind in ("scene", "round")):
                continue
            for luck in () if entry.undone else entry.luck:
                self.fortunes[luck.seat].add(luck)
            day, seat = self._day(entry.at), self.table.seats.all.get(entry.seat or GM)
            opens = entry.kind == "scene" and entry.prompt in self.scenes
            who = seat.name if seat and seat.playing else "GM"
            yield Passage(
                kind="round" if entry.kind == "scene" and not opens else entry.kind,
                text=_prose(text, self.scenes[entry.prompt] if opens else ""),
                day=day if day != last_day or opens else "",
                who="" if plain(text).startswith("GM: ") and who == "GM" else who,
                seat=self.cast.index(seat) + 1 if seat and seat.playing else 0,
                prompt=entry.prompt,
                pictured=bool(entry.media),
                undone=entry.undone,
            )
            last_day = day

    def sheets(self) -> Iterator[tuple[str, str, list[Mark]]]:
        for seat in (*self.cast, self.table.seats.all[PARTY]):
            lines = [mark("", line) for line in sheet_lines(self.table, seat.number)]
            if seat.playing or lines:
                gone = "left" if seat.gone == "removed" else seat.gone
                yield self.table.seats.name(seat.number), gone, lines

    def luck(self) -> list[tuple[str, Fortune]]:
        return [(s.name, self.fortunes[s.number]) for s in self.cast if s.number in self.fortunes]

    def _day(self, at: float) -> str:
        day = local(at, self.game.settings.zone)
        return f"{day.day} {day:%B %Y}"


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
    with still(game) as held:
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
    )
    folder = files("slowdice_data") / "chronicle"
    style = Markup((folder / "style.css").read_text("utf-8"))
    return environment.from_string((folder / f"story.{form}").read_text("utf-8"), {"style": style})
