"""A whole game as gzipped JSON, a row to a line."""

import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, get_args

import msgspec

from core.features.archive import format
from core.features.archive.format import (
    Checksum,
    Saved,
    impersonal,
    impersonal_text,
    read_row,
)
from core.features.archive.slices import Snapshot, snapshot
from core.features.scenes.scenes import KINDS as SCENES
from core.store.models import Clock, Entry, Foe, Game, PromptRow, Row, Seat, Timer
from core.store.notebook import NoteRow
from core.store.profiles import ProfileRow
from core.text import Mark


class Writer:
    """Writes one game for one of its GMs, and measures it as it goes."""

    def __init__(self, game: int, exporter: int, now: float) -> None:
        self.game, self.exporter, self.now = game, exporter, now
        self.counts: Counter[str] = Counter()  # of each section's rows
        self.packed = self.unpacked = self.scenes = 0

    @property
    def too_large(self) -> bool:
        """For /import, once it is written."""
        return (
            self.packed > format.MOST_DOWNLOADED
            or self.unpacked > format.MOST_UNPACKED
            or self.counts.total() > format.MOST_ROWS
            or self.counts["prompts"] > format.MOST_PROMPTS
            or self.scenes > format.MOST_SCENES
        )

    def write(self) -> Iterator[bytes]:
        stream = zlib.compressobj(wbits=format.GZIP_BITS)
        for piece in chain(self._json(), [b""]):
            packed = stream.compress(piece) if piece else stream.flush()
            self.packed, self.unpacked = self.packed + len(packed), self.unpacked + len(piece)
            yield packed

    def _json(self) -> Iterator[bytes]:
        checksum = Checksum()

        def line(saved: Saved) -> bytes:
            row = read_row(msgspec.json.encode(saved))
            checksum.add(row)
            return msgspec.json.encode(row)

        with snapshot(self.game) as held:
            yield f'{{"format":"{format.FORMAT}","version":{format.VERSION},\n"game":'.encode()
            for game in held.rows(Game):
                yield line(_saved(format.SavedGame, game, exporter=self.exporter))
            for name, rows in _sections(held, self.exporter, self.now).items():
                yield f',\n"{name}":['.encode()
                for saved in rows:
                    yield (b",\n" if self.counts[name] else b"\n") + line(saved)
                    self.counts[name] += 1
                    self.scenes += isinstance(saved, format.SavedPrompt) and saved.kind in SCENES
                yield b"\n]"
            yield f',\n"checksum":"{checksum}"}}\n'.encode()


def _sections(held: Snapshot, exporter: int, now: float) -> dict[str, Iterator[Saved]]:
    reader = next(seat.user for seat in held.rows(Seat, "number") if seat.number == exporter)
    return {
        "seats": (
            _saved(format.SavedSeat, s, benched=s.benched_until > now)
            for s in held.rows(Seat, "number")
        ),
        "profiles": (_saved(format.SavedProfile, row) for row in held.rows(ProfileRow, "seat")),
        "clocks": (_saved(format.SavedClock, clock) for clock in held.rows(Clock, "number")),
        "notes": (
            _saved(format.SavedNote, note, text=_text(note.text), private=bool(note.readers))
            for note in held.rows(NoteRow, "number")
            if note.is_for(reader or 0) and not note.removed
        ),
        "foes": (_saved(format.SavedFoe, foe) for foe in held.rows(Foe, "number")),
        "prompts": (_prompt(r) for r in held.rows(PromptRow, "number") if r.number is not None),
        "timers": (
            _timer(t, now) for t in held.rows(Timer) if t.what in get_args(format.GameTimer)
        ),
        "journal": map(_entry, held.rows(Entry)),
    }


def _saved[S: Saved](shape: type[S], row: Row, **given: Any) -> S:
    names = shape.__struct_fields__
    return shape(**{name: given[name] if name in given else getattr(row, name) for name in names})


def _prompt(row: PromptRow) -> Saved:
    state = impersonal({"kind": row.kind, "state": read_row(row.state)})["state"]
    return _saved(format.SavedPrompt, row, state=state)


def _timer(timer: Timer, now: float) -> Saved:
    left = (timer.left or 0) if timer.due is None else timer.due - now
    return _saved(format.SavedTimer, timer, left=max(round(left), 0))


def _entry(entry: Entry) -> Saved:
    return _saved(format.SavedEntry, entry, at=int(entry.at), text=_text(entry.text))


def _text(text: Mark) -> list[Any]:
    return impersonal_text([msgspec.to_builtins(text)])
