"""A whole game as gzipped JSON, a row to a line."""

import zlib
from collections.abc import Iterator
from typing import Any, TypeVar, get_args

import msgspec

from core.features.archive import format
from core.features.archive.format import Checksum, Saved, impersonal, impersonal_text, read_row
from core.features.archive.slices import Snapshot, snapshot
from core.store.models import Clock, Entry, Game, PromptRow, Row, Seat, Timer

S = TypeVar("S", bound=Saved)


def write(game: int, exporter: int, now: float) -> Iterator[bytes]:
    stream = zlib.compressobj(wbits=format.GZIP_BITS)
    yield from map(stream.compress, _json(game, exporter, now))
    yield stream.flush()


def _json(game: int, exporter: int, now: float) -> Iterator[bytes]:
    checksum = Checksum()

    def line(saved: Saved) -> bytes:
        row = read_row(msgspec.json.encode(saved))
        checksum.add(row)
        return msgspec.json.encode(row)

    with snapshot(game) as held:
        yield f'{{"format":"{format.FORMAT}","version":{format.VERSION},\n"game":'.encode()
        yield from (line(_saved(format.SavedGame, g, exporter=exporter)) for g in held.rows(Game))
        for name, rows in _sections(held, now).items():
            yield f',\n"{name}":['.encode()
            for place, saved in enumerate(rows):
                yield (b",\n" if place else b"\n") + line(saved)
            yield b"\n]"
        yield f',\n"checksum":"{checksum}"}}\n'.encode()


def _sections(held: Snapshot, now: float) -> dict[str, Iterator[Saved]]:
    return {
        "seats": (
            _saved(format.SavedSeat, s, benched=s.benched_until > now)
            for s in held.rows(Seat, "number")
        ),
        "clocks": (_saved(format.SavedClock, clock) for clock in held.rows(Clock, "number")),
        "prompts": (_prompt(r) for r in held.rows(PromptRow, "number") if r.number is not None),
        "timers": (
            _timer(t, now) for t in held.rows(Timer) if t.what in get_args(format.GameTimer)
        ),
        "journal": map(_entry, held.rows(Entry)),
    }


def _saved(shape: type[S], row: Row, **given: Any) -> S:
    names = shape.__struct_fields__
    return shape(**{name: given[name] if name in given else getattr(row, name) for name in names})


def _prompt(row: PromptRow) -> Saved:
    state = impersonal({"kind": row.kind, "state": read_row(row.state)})["state"]
    return _saved(format.SavedPrompt, row, state=state)


def _timer(timer: Timer, now: float) -> Saved:
    left = (timer.left or 0) if timer.due is None else timer.due - now
    return _saved(format.SavedTimer, timer, left=max(round(left), 0))


def _entry(entry: Entry) -> Saved:
    text = impersonal_text([msgspec.to_builtins(entry.text)])
    return _saved(format.SavedEntry, entry, at=int(entry.at), text=text)
