"""Whether a file's rows make a game that could have been played, and is cheap enough to play on."""

from collections import Counter, deque
from collections.abc import Container, Iterable
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from core import languages
from core.effects import Count, Effect, NoteChange, Rate, SetValue, Tick
from core.engine import changes, foes
from core.engine.clocks import MOST_CLOCKS
from core.engine.features import Registry
from core.engine.prompts import MOST_OPEN
from core.engine.traits import group_of
from core.features.archive import format
from core.features.clocks.editor import ENDING_LIMIT
from core.features.safety.lines import MOST_LINES
from core.features.scenes.scenes import KINDS as SCENES
from core.features.seats.board import BOARD
from core.features.seats.seating import LOBBY, MOST_SEATED, MOST_SEATS
from core.features.talk.votes import MOST_OPTIONS, Ballot
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note
from core.store import notebook
from core.systems import CONTENT, COUNTERS, NOTES, SYSTEMS, TRAITS
from core.text import plain
from core.timing.durations import DAY, HOUR, MINUTE

MOST_TIMERS = MOST_OPEN * (MOST_SEATED + 2) + MOST_CLOCKS
RECENT = 200  # rows that a recap or an undo reads at once
ROW_COST = 2048  # what loading a row costs, as bytes of JSON

# What code raises when it is given a state that it never wrote.
NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    Refusal,
    StopIteration,
    TypeError,
    ValueError,
)

_FIXED = {LOBBY: "lobby", BOARD: "board"}


class Wrong(Exception):
    """A fault in one row, as a sentence."""


def require(holds: object, otherwise: str, **values: str | int) -> None:
    if not holds:
        raise Wrong(_(otherwise, **values))


def require_within(field: str, value: float, most: float, least: float = 0) -> None:
    why = N_("The field “{field}” can't be {value}.")
    require(least <= value <= most, why, field=field, value=str(value))


def require_among(field: str, value: object, values: Container[object]) -> None:
    why = N_("The field “{field}” can't be {value}.")
    require(value in values, why, field=field, value=str(value))


def require_few(field: str, count: int, most: int) -> None:
    require(count <= most, N_("There are more than {most:,} in “{field}”."), field=field, most=most)


def require_light(size: int) -> None:
    """The size is that of rows which one move would load together."""
    if size > format.MOST_AT_ONCE:
        most = format.MOST_AT_ONCE // format.MB
        raise Wrong(_("One move would have to read more than {most} MB of this game.", most=most))


def require_modest(value: Any, field: str = "") -> None:
    """Bounds that hold throughout every row. It runs often, so it tests before it calls."""
    kind = type(value)
    if kind is str:
        if len(value) > format.LONGEST_STRING:
            prose = field in ("text", "parts")
            require_few(field, len(value), format.LONGEST_PROSE if prose else format.LONGEST_STRING)
    elif kind is list or kind is dict:
        if len(value) > format.LONGEST_LIST:
            require_few(field, len(value), format.LONGEST_LIST)
        for each in value:
            if type(each) is not str or len(each) > format.LONGEST_STRING:
                require_modest(each, field)
            if kind is dict:
                require_modest(value[each], each)
    elif value and abs(value) > format.LARGEST_NUMBER:
        require_within(field, value, format.LARGEST_NUMBER, -format.LARGEST_NUMBER)


class Checker:
    """Takes a file's rows in order, and raises Wrong at the first fault."""

    def __init__(self, game: format.SavedGame, registry: Registry) -> None:
        self.game = game
        self.registry = registry
        self.seats: dict[int, format.SavedSeat] = {}
        self.clocks: set[int] = set()
        self.numbers: set[int] = set()  # of seats, clocks, notes and foes
        self.counts: Counter[str] = Counter()
        self.profiles: set[int] = set()
        self.fights: set[int] = set()
        self.prompts: set[int] = set()
        self.kinds: dict[int, str] = {}  # of prompts
        self.timers: set[tuple[str, int, int]] = set()
        self.traits = {trait for each in TRAITS.values() for trait in each.by_id}
        self.traits.update(game.settings.traits)
        self.sizes: Counter[int | None] = Counter()  # of each roll's entries; None is the table
        self.recent = deque([0] * RECENT)  # sizes of rows
        self.recent_size = 0

    def check(self, row: format.Saved, size: int) -> None:
        self.recent.append(size)
        self.recent_size += size - self.recent.popleft()
        require_light(self.recent_size)
        match row:
            case format.SavedEntry():
                self._entry(row, size)
            case format.SavedPrompt():
                self._prompt(row)
            case format.SavedTimer():
                self._timer(row)
            case format.SavedClock():
                self._clock(row)
                self._weigh(None, size)
            case format.SavedSeat():
                self._seat(row)
                self._weigh(None, size)
            case format.SavedProfile():
                self._seated([row.seat])
                self._new(row.seat, self.profiles)
            case format.SavedNote():
                self._note(row)
            case format.SavedFoe():
                self._foe(row)
            case format.SavedGame():
                self._game(row)

    def finish(self) -> None:
        self._seated([GM, PARTY, self.game.exporter])
        exporter = self.seats[self.game.exporter]
        require(exporter.number > GM and exporter.gm and not exporter.gone, N_("It has no GM."))
        present = sum(seat.number > GM and not seat.gone for seat in self.seats.values())
        require_few("seats", present, MOST_SEATED)
        self._prompted(_FIXED)
        fought = all(self.kinds.get(fight) in SCENES for fight in self.fights)
        require(fought, N_("A foe's fight is missing."))

    def _count(self, what: str, most: int) -> None:
        self.counts[what] += 1
        require_few(what, self.counts[what], most)

    def _weigh(self, together: int | None, size: int) -> None:
        self.sizes[together] += size + ROW_COST
        require_light(self.sizes[together])

    def _game(self, game: format.SavedGame) -> None:
        settings, why = game.settings, N_("I have no dice system called “{name}”.")
        require(game.system in SYSTEMS, why, name=game.system)
        require_within("pace", settings.pace or MINUTE, format.LAST_MOMENT, MINUTE)
        require_within("round_length", settings.round_length or HOUR, format.LAST_MOMENT, HOUR)
        options = [option for each in CONTENT.values() for option in each.options]
        settings.language = languages.nearest(settings.language)  # this host may lack it
        for option in settings.options:
            require_among("options", option, options)
        require_few("lines", len(settings.lines), MOST_LINES)
        require_few("veils", len(settings.veils), MOST_LINES)
        for trait in (*settings.traits, *settings.dropped):
            require(group_of(trait) in TRAITS, N_("There is no trait “{name}”."), name=trait)
        try:
            ZoneInfo(settings.zone or "UTC")
        except KeyError, ValueError, OSError:
            raise Wrong(_("“{name}” is no time zone.", name=settings.zone)) from None

    def _seat(self, seat: format.SavedSeat) -> None:
        self._new(seat.number, self.numbers)
        self.seats[seat.number], sheet = seat, seat.sheet
        require_few("seats", len(self.seats), MOST_SEATS)
        require(seat.name or seat.gone in ("retired", "removed"), N_("A name is missing."))
        require_few("notes", len(sheet.notes), changes.MOST_NOTES)
        require_few("counters", len(sheet.counters.keys() - COUNTERS.keys()), changes.MOST_COUNTERS)
        for trait, value in sheet.ratings.items():
            self._rating(trait, value)
        for name, count in sheet.counters.items():
            require(name, N_("A name is missing."))
            require_within(name, count, changes.HIGHEST_COUNT)
        for note in sheet.notes:
            _note(note)

    def _clock(self, clock: format.SavedClock) -> None:
        self._new(clock.number, self.numbers)
        self.clocks.add(clock.number)
        require_few("clocks", len(self.clocks), MOST_CLOCKS)
        require_within("filled", clock.filled, clock.size)
        require_few("ending", len(clock.ending), ENDING_LIMIT)
        if schedule := clock.schedule:
            require_within("every", schedule.every, format.LAST_MOMENT, MINUTE)
            require_within("at", schedule.at or 0, DAY / MINUTE - 1)

    def _note(self, note: format.SavedNote) -> None:
        self._new(note.number, self.numbers)
        self._count("notes", notebook.MOST_NOTES)
        self._seated([note.seat, note.quoted or GM])
        require_few("text", len(plain(note.text)), notebook.NOTE_LIMIT)
        for name, value in msgspec.structs.asdict(note.stats).items():
            require_within(name, value, notebook.STAT_LIMIT)

    def _foe(self, foe: format.SavedFoe) -> None:
        self._new(foe.number, self.numbers)
        if not foe.gone:
            self._count("foes", foes.MOST_FOES)
        self.fights.add(foe.fight)
        self._seated(foe.against)
        require_within("filled", foe.filled, foe.size)
        require_among("die", foe.die, (0, *foes.DICE))

    def _prompt(self, prompt: format.SavedPrompt) -> None:
        number, kind = prompt.number, self.registry.prompts.get(prompt.kind)
        self._new(number, self.prompts)
        fits = _FIXED.get(number) == (prompt.kind if prompt.kind in _FIXED.values() else None)
        if kind is None or not kind.lasting or not fits:
            raise Wrong(_("Prompt {number} can't be a “{kind}”.", number=number, kind=prompt.kind))
        self.kinds[number] = prompt.kind
        self._count("prompts", format.MOST_PROMPTS)
        if prompt.kind in SCENES:
            self._count("scenes", format.MOST_SCENES)
        in_scene = not prompt.scene or self.kinds.get(prompt.scene) in SCENES
        require(in_scene, N_("Its scene is missing."))
        self._seated(prompt.waits)
        for wait in prompt.waits.values():
            require_within("since", wait.since, format.LAST_MOMENT)
        state = msgspec.convert(prompt.state, kind.State, str_keys=True)
        if isinstance(state, Ballot):
            require_few("options", len(state.options), MOST_OPTIONS)

    def _timer(self, timer: format.SavedTimer) -> None:
        key = timer.what, timer.subject, timer.seat
        require(key not in self.timers, N_("The same timer comes twice."))
        self.timers.add(key)
        require_few("timers", len(self.timers), MOST_TIMERS)
        self._seated([timer.seat])
        if timer.what == "tick":
            _clocked(timer.subject, timer.subject in self.clocks)
        elif timer.what == "unbench":
            self._seated([timer.subject])
        else:
            self._prompted([timer.subject])

    def _entry(self, entry: format.SavedEntry, size: int) -> None:
        self._seated([entry.seat or GM, *entry.audience, *(luck.seat for luck in entry.luck)])
        self._prompted([entry.prompt or BOARD])
        for luck in entry.luck:
            require_within("chance", round(luck.chance, 6), 1)
        for change in entry.changes:
            self._effect(change.effect)
        if self.kinds[entry.prompt] in ("roll", "speech"):
            self._weigh(entry.prompt, size)

    def _effect(self, effect: Effect) -> None:
        if isinstance(effect, Tick):
            _clocked(effect.clock, 0 < effect.clock <= self.game.numbered)
            return
        self._seated([effect.seat])
        match effect:
            case Count() | SetValue():
                require(effect.name, N_("A name is missing."))
            case Rate():
                self._rating(effect.trait, effect.value)
                self._rating(effect.trait, effect.before)
            case NoteChange():
                _note(effect.note)

    def _new(self, number: int, taken: set[int]) -> None:
        require(number not in taken, N_("Number {number} is used twice."), number=number)
        taken.add(number)
        require_within("number", number, self.game.numbered, PARTY)

    def _seated(self, seats: Iterable[int]) -> None:
        for seat in seats:
            if seat not in self.seats:
                raise Wrong(_("There is no seat {number}.", number=seat))

    def _prompted(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number not in self.kinds:
                raise Wrong(_("There is no prompt {number}.", number=number))

    def _rating(self, trait: str, value: int | None) -> None:
        require(trait in self.traits, N_("There is no trait “{name}”."), name=trait)
        require_among(trait, value, (None, *TRAITS[group_of(trait)].values))


def _clocked(number: int, known: bool) -> None:
    require(known, N_("There is no clock {number}."), number=number)


def _note(note: Note) -> None:
    require(note.kind in NOTES, N_("A sheet holds no “{kind}”."), kind=note.kind)
    require_within("level", note.level, len(NOTES[note.kind].levels))
