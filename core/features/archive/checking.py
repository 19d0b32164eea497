"""Whether a file's rows make a game that could have been played."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

import msgspec

from core.effects import Count, Effect, NoteChange, Rate, Tick
from core.engine import changes
from core.engine.clocks import MOST_CLOCKS
from core.engine.features import Registry
from core.engine.traits import group_of
from core.features.archive import format
from core.features.clocks.editor import ENDING_LIMIT
from core.features.rolls.prompt import Called
from core.features.safety.lines import MOST_LINES
from core.features.seats.board import BOARD
from core.features.seats.seating import LOBBY, MOST_SEATED, MOST_SEATS
from core.sheets import GM, PARTY, Note
from core.systems import COUNTERS, NOTES, ROLLS, SYSTEMS, TRAITS
from core.systems.checks.check import MOST_BONUSES, STATS, Check
from core.timing.durations import DAY, MINUTE

_FIXED = {LOBBY: "lobby", BOARD: "board"}


class Wrong(Exception):
    """Its words finish a sentence that says where."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Wrong(otherwise)


class Checker:
    def __init__(self, game: format.SavedGame, registry: Registry) -> None:
        self.game = game
        self.registry = registry
        self.seats: dict[int, format.SavedSeat] = {}
        self.clocks: set[int] = set()
        self.kinds: dict[int, str] = {}  # of prompts
        self.timers: set[tuple[str, int, int]] = set()
        self.traits = {f"{g}.{name.lower()}" for g, each in TRAITS.items() for name in each.names}
        self.traits.update(game.settings.traits)

    def check(self, row: format.Saved) -> None:
        match row:
            case format.SavedEntry():
                self._entry(row)
            case format.SavedPrompt():
                self._prompt(row)
            case format.SavedTimer():
                self._timer(row)
            case format.SavedClock():
                self._clock(row)
            case format.SavedSeat():
                self._seat(row)
            case format.SavedGame():
                self._game(row)

    def finish(self) -> None:
        self._seated([GM, PARTY, self.game.exporter])
        exporter = self.seats[self.game.exporter]
        require(exporter.number > GM and exporter.gm and not exporter.gone, "it has no GM")
        present = sum(seat.number > GM and not seat.gone for seat in self.seats.values())
        require(present <= MOST_SEATED, f"more than {MOST_SEATED} people are seated")
        for number, kind in _FIXED.items():
            require(number in self.kinds, f"the {kind} is missing")

    def _game(self, game: format.SavedGame) -> None:
        settings = game.settings
        require(game.system in SYSTEMS, f"I have no dice system called “{game.system}”")
        require(not settings.pace or MINUTE <= settings.pace <= format.LAST_MOMENT, "no such pace")
        require(
            max(len(settings.lines), len(settings.veils)) <= MOST_LINES, "too many lines or veils"
        )
        for trait in (*settings.traits, *settings.dropped):
            require(group_of(trait) in TRAITS, f"“{trait}” belongs to no list of traits")
        try:
            ZoneInfo(settings.zone or "UTC")
        except (KeyError, ValueError, OSError):
            raise Wrong(f"“{settings.zone}” is no time zone") from None

    def _seat(self, seat: format.SavedSeat) -> None:
        self._new(seat.number, seat.number in self.seats)
        require(len(self.seats) < MOST_SEATS, f"a game holds {MOST_SEATS} seats")
        self.seats[seat.number] = seat
        sheet = seat.sheet
        require(len(sheet.notes) <= changes.MOST_NOTES, "the sheet has too many notes")
        own = sheet.counters.keys() - COUNTERS.keys()
        require(len(own) <= changes.MOST_COUNTERS, "the sheet has too many counters")
        for trait, value in sheet.ratings.items():
            self._rating(trait, value)
        for name, count in sheet.counters.items():
            require(name and 0 <= count <= changes.HIGHEST_COUNT, f"“{name}” can't be {count}")
        for note in sheet.notes:
            _note(note)

    def _clock(self, clock: format.SavedClock) -> None:
        self._new(clock.number, clock.number in self.clocks or clock.number in self.seats)
        require(len(self.clocks) < MOST_CLOCKS, f"a game holds {MOST_CLOCKS} clocks")
        self.clocks.add(clock.number)
        require(clock.filled <= clock.size, f"a clock of {clock.size} can't be at {clock.filled}")
        require(len(clock.ending) <= ENDING_LIMIT, f"an ending has up to {ENDING_LIMIT} characters")
        if schedule := clock.schedule:
            in_the_day = 0 <= (schedule.at or 0) < DAY / MINUTE
            require(
                MINUTE <= schedule.every <= format.LAST_MOMENT and in_the_day, "no such schedule"
            )

    def _prompt(self, prompt: format.SavedPrompt) -> None:
        number, kind = prompt.number, self.registry.prompts.get(prompt.kind)
        self._new(number, number in self.kinds)
        if kind is None or not kind.lasting:
            raise Wrong(f"“{prompt.kind}” is no kind of prompt")
        fits = _FIXED.get(number) == (prompt.kind if prompt.kind in _FIXED.values() else None)
        require(fits, f"number {number} can't be a {prompt.kind}")
        self.kinds[number] = prompt.kind
        require(not prompt.scene or self.kinds.get(prompt.scene) == "scene", "its scene is missing")
        self._seated(prompt.waits)
        for wait in prompt.waits.values():
            require(0 <= wait.since <= format.LAST_MOMENT, "it has waited since no possible time")
        state = msgspec.convert(prompt.state, kind.State, str_keys=True)
        if isinstance(state, Called):
            require(state.command in ROLLS, f"I have no roll called “{state.command}”")
            roll = msgspec.convert(state.roll, ROLLS[state.command].State, str_keys=True)
            if isinstance(roll, Check):
                _dice(roll)

    def _timer(self, timer: format.SavedTimer) -> None:
        key = timer.what, timer.subject, timer.seat
        require(key not in self.timers, "the same timer comes twice")
        self.timers.add(key)
        self._seated([timer.seat])
        what, known = ("clock", self.clocks) if timer.what == "tick" else ("prompt", self.kinds)
        require(timer.subject in known, f"there is no {what} {timer.subject}")

    def _entry(self, entry: format.SavedEntry) -> None:
        self._seated([entry.seat or GM, *entry.audience, *(luck.seat for luck in entry.luck)])
        require(
            not entry.prompt or entry.prompt in self.kinds, f"there is no prompt {entry.prompt}"
        )
        require(all(0 <= round(luck.chance, 6) <= 1 for luck in entry.luck), "no such odds")
        for change in entry.changes:
            self._effect(change.effect)

    def _effect(self, effect: Effect) -> None:
        if isinstance(effect, Tick):
            require(0 < effect.clock <= self.game.numbered, f"there was no clock {effect.clock}")
            return
        self._seated([effect.seat])
        match effect:
            case Count():
                require(effect.name, "a counter has no name")
            case Rate():
                self._rating(effect.trait, effect.value)
                self._rating(effect.trait, effect.before)
            case NoteChange():
                _note(effect.note)

    def _new(self, number: int, taken: bool) -> None:
        require(not taken, f"number {number} is used twice")
        require(number <= self.game.numbered, f"number {number} hasn't been given out yet")

    def _seated(self, seats: Iterable[int]) -> None:
        for seat in seats:
            require(seat in self.seats, f"there is no seat {seat}")

    def _rating(self, trait: str, value: int | None) -> None:
        require(trait in self.traits, f"there is no trait “{trait}”")
        require(value in (None, *TRAITS[group_of(trait)].values), f"“{trait}” can't be {value}")


def _note(note: Note) -> None:
    require(note.kind in NOTES, f"a sheet holds no “{note.kind}”")
    require(0 <= note.level <= len(NOTES[note.kind].levels), f"there is no level {note.level}")


def _dice(check: Check) -> None:
    """Drawing a check works out its odds, which for impossible dice would take all day."""
    require(len(check.parts) <= MOST_SEATED, "too many take part")
    for part in check.parts:
        require(len(part.bonuses) <= MOST_BONUSES, "it has too many bonuses")
        require(len(part.helpers) <= MOST_SEATED, "it has too many helpers")
        for sides in (part.sides, part.cast_sides, *(die.amount for die in part.having("die"))):
            require(sides in (0, *STATS.values), f"a check has no d{sides}")
