"""The story of a game, as the whole group may read it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
lazy from babel.dates import format_date
lazy from jinja2 import Environment, StrictUndefined, Template
lazy from markupsafe import Markup

from core.effects import Rate, SetValue
from core.embedded import Embedded
from core.engine.journal import say_changes
from core.engine.table import Table
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.archive import markup
from core.features.archive.luck import Fortune
from core.features.archive.slices import SLICE, Snapshot, snapshot
from core.features.scenes.scenes import KINDS as SCENES
from core.features.scenes.scenes import SceneState
from core.features.sheets.wording import sheet_lines
from core.i18n import N_, _, language
from core.media import Media
from core.sheets import GM, PARTY, Profile, Sheet
from core.store.models import Entry, PromptRow, Seat
from core.store.notebook import NoteRow
from core.store.profiles import ProfileRow
from core.systems import CONTENT
from core.text import Mark, Text, excerpt, joined, mark, plain
from core.timing.wall import local

_GONE = {"left": N_("left"), "removed": N_("left"), "retired": N_("retired")}
_APPENDICES = {
    "characters": N_("Characters"),
    "person": N_("People"),
    "place": N_("Places"),
    "clue": N_("Clues"),
    "handout": N_("Handouts"),
    "other": N_("Other notes"),
}
BOOKKEEPING = ("table", "skip")  # kinds of entry
VOICES = 6  # colours, which the characters take in turn
_CUT_WORD = re.compile(r"[,;:]? \w+…$")


@dataclass
class Passage:
    """One journal entry, as the templates show it."""

    kind: str
    text: Mark | None
    day: str  # if it is the first of its day
    speaker: str  # none for the GM's narration
    voice: int  # a character's colour; 0 for an NPC
    portrait: Media | None  # at their first words in a scene
    prompt: int
    media: Media | None
    link: str
    undone: bool


class Article(NamedTuple):
    """A character or a note, as the back of the book shows it."""

    title: str
    remark: str
    media: Media | None
    text: Mark | None
    lines: list[Mark]


class Chronicle:
    """What the templates read. Luck is counted as the story is told, so it comes after."""

    def __init__(self, table: Table, held: Snapshot) -> None:
        self.table, self.held, self.game = table, held, table.game
        self.system = _(CONTENT[table.game.system].title)
        self.language = language().locale.replace("_", "-")
        self.today = self._day(table.uow.now)
        self.clocks = [clock for clock in table.clocks.all.values() if not clock.secret]
        self.cast: list[Seat] = []
        self.scenes: dict[int, str] = {}  # titles, by number
        self.speeches: set[int] = set()  # the prompts of what NPCs have said
        self.notes: defaultdict[str, list[NoteRow]] = defaultdict(list)  # the public ones
        self.profiles: defaultdict[int, Profile] = defaultdict(Profile)
        self.cover: Media | None = None
        self.fortunes: defaultdict[int, Fortune] = defaultdict(Fortune)
        self.embedded: list[bytes | Embedded] = []  # what comes next in the file

    def survey(self) -> Iterator[bytes]:
        """Find what the front of the book needs, in short steps."""
        for row in self.held.rows(PromptRow, "number"):
            if row.kind in SCENES and row.number:
                title = msgspec.json.decode(row.state, type=SceneState).name
                self.scenes[row.number] = _CUT_WORD.sub("…", title)
            elif row.kind == "speech" and row.number:
                self.speeches.add(row.number)
            yield b""
        for note in self.held.rows(NoteRow, "number"):
            if not (note.readers or note.removed):
                self.notes[note.kind].append(note)
            yield b""
        for kept in self.held.rows(ProfileRow, "seat"):
            self.profiles[kept.seat] = kept.profile
            yield b""
        spoken = set()
        for entry in self.held.rows(Entry):
            if entry.speaker and entry.prompt not in self.speeches:
                spoken.add(entry.seat)
            elif not self.cover and entry.kind == "scene" and not entry.audience:
                self.cover = entry.media if markup.is_open_picture(entry.media) else None
            yield b""
        self.cast = [
            seat
            for seat in self.table.seats.all.values()
            if seat.number > GM and seat.name
            if seat.playing or seat.number in spoken or seat.sheet != Sheet()
        ]

    def story(self) -> Iterator[Passage | None]:
        """None for what is left out, so that a long run of it is still read in short steps."""
        last_day, pictured, begun = "", set[int](), not self.scenes
        faces = {note.media for note in self.notes["person"]}
        voices = {seat.number: at % VOICES + 1 for at, seat in enumerate(self.cast)}
        for entry in self.held.rows(Entry):
            text = _told(entry)
            told = text.parts or entry.media or entry.kind in ("scene", "round")
            begun = begun or entry.kind == "scene"
            preparing = entry.kind == "change" and not begun  # characters are being made
            if entry.audience or entry.kind in BOOKKEEPING or preparing or not told:
                yield None
                continue
            for luck in () if entry.undone else entry.luck:
                self.fortunes[luck.seat].add(luck)
            day, seat, media, portrait = self._day(entry.at), entry.seat or GM, entry.media, None
            opens = entry.kind == "scene" and entry.prompt in self.scenes
            voice = 0 if entry.prompt in self.speeches else voices.get(seat, 0)
            if opens:
                pictured.clear()
            elif entry.prompt in self.speeches and media in faces:
                media, portrait = None, media
            elif entry.speaker and voice and seat not in pictured:
                pictured.add(seat)
                portrait = self.profiles[seat].portrait
            yield Passage(
                kind="round" if entry.kind == "scene" and not opens else entry.kind,
                text=_prose(text, self.scenes[entry.prompt] if opens else ""),
                day=day if day != last_day or opens else "",
                speaker=entry.speaker,
                voice=voice,
                portrait=portrait if markup.is_open_picture(portrait) else None,
                prompt=entry.prompt,
                media=media,
                link=entry.link,
                undone=entry.undone,
            )
            last_day = day

    def appendices(self) -> dict[str, str]:
        """The cast and the gazetteer: the heading of each part that has anything in it."""
        kinds = (kind for kind in _APPENDICES if kind == "characters" or self.notes[kind])
        return {kind: _(_APPENDICES[kind]) for kind in kinds}

    def articles(self, kind: str) -> Iterator[Article]:
        for note in sorted(self.notes[kind], key=lambda each: each.title.casefold()):
            yield Article(note.title, "", note.media, _prose(note.text, note.title), [])
        for seat in (*self.cast, self.table.seats.all[PARTY]) if kind == "characters" else ():
            lines = [mark("", line) for line in sheet_lines(self.table, seat.number)]
            if seat.number != PARTY or lines:
                name, profile = self.table.seats.name(seat.number), self.profiles[seat.number]
                gone = _(_GONE[seat.gone]) if seat.gone else ""
                yield Article(name, gone, profile.portrait, _prose(profile.description), lines)

    def luck(self) -> list[tuple[str, Fortune]]:
        return [(s.name, self.fortunes[s.number]) for s in self.cast if s.number in self.fortunes]

    def embed(self, media: Media, size: markup.Size, link: str = "") -> str:
        """Put a picture, or the name of other media, at this place in the web page."""
        self.embedded.append(markup.figure(media, size, link))
        return ""

    def _day(self, at: float) -> str:
        return _long_date(local(at, self.game.settings.zone).date(), language().locale)


@lru_cache(1)
def _long_date(day: date, locale: str) -> str:
    return format_date(day, "long", locale)


def _told(entry: Entry) -> Mark:
    """Its words and what it changed, without the filling in of a sheet's numbers."""
    if entry.kind == "change" and plain(entry.text):  # which says it already
        return entry.text
    filling_in = (Rate, SetValue) if entry.kind in ("change", "undo") else ()
    changes = (change for change in entry.changes if not isinstance(change.effect, filling_in))
    return joined("\n", [entry.text if plain(entry.text) else "", *say_changes(changes)])


def _prose(text: Text, heading: str = "") -> Mark | None:
    """Without a first line that only repeats its heading."""
    first, _break, rest = plain(text).partition("\n")
    if (
        heading
        and first.strip() == heading
        and "href" not in markup.html(excerpt(text, 0, len(first)))
    ):
        text = excerpt(text, len(plain(text)) - len(rest.lstrip()))
    return mark("", text) if plain(text).strip() else None


def write(host: Host, game: int, form: str, now: float) -> Iterator[bytes | Embedded]:
    # Loading Jinja and compiling a template would each outlast a slice.
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(_template, form)
        while not wait([loading], SLICE).done:
            yield b""
    with snapshot(game) as held:
        chronicle = Chronicle(UnitOfWork(host, now).table(game), held)
        yield from chronicle.survey()
        for piece in loading.result().generate(chronicle=chronicle):
            yield from chronicle.embedded
            chronicle.embedded.clear()
            yield piece.encode()


@cache
def _template(form: str) -> Template:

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
    # `_` fills {places}, and its result is escaped like any value.
    environment.globals.update(gettext=_, named=markup.named)
    folder = files("slowdice_data") / "chronicle"
    style = Markup((folder / "style.css").read_text("utf-8"))
    return environment.from_string((folder / f"story.{form}").read_text("utf-8"), {"style": style})
