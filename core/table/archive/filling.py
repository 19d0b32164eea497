"""Filling a hidden game from a file."""

import secrets
from typing import Any

import msgspec
from msgspec.structs import asdict

from core.cards import MAIN
from core.refusal import Refusal
from core.store.models import Clock, Entry, Game, PromptRow, Seat, Timer
from core.store.rows import Rows
from core.table.archive import format
from core.table.archive.checking import Wrong, require
from core.table.buttons import digest
from core.table.prompts import load
from core.table.showing import show
from core.table.turn import Turn
from core.text import Mark

_NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    Refusal,
    StopIteration,
    TypeError,
    ValueError,
)


def hide(turn: Turn, saved: format.SavedGame) -> int:
    values = asdict(saved) | {"status": "hidden"}
    del values["exporter"]
    return turn.rows.add(Game, **values, chat=0, active_at=turn.now).id


def fill(turn: Turn, game: int, saved: format.Saved) -> bool:
    """Nobody holds its seats, and its timers stand still. True for a prompt that is open."""
    values: dict[str, Any] = asdict(saved) | {"game": game}
    match saved:
        case format.SavedEntry():
            Rows().add(Entry, **values | {"text": Mark("", saved.text)})
        case format.SavedPrompt():
            values["state"] = msgspec.json.encode(saved.state).decode()
            row = turn.rows.add(PromptRow, **values, key=secrets.token_urlsafe(6), chat=0)
            _try_out(turn, row)
            return row.open
        case format.SavedTimer():
            Rows().add(Timer, **values)
        case format.SavedClock():
            Rows().add(Clock, **values)
        case format.SavedSeat():
            Rows().add(Seat, **values)
    return False


def _try_out(turn: Turn, row: PromptRow) -> None:
    """Only a prompt's own kind knows whether its state makes sense."""
    try:
        prompt = load(turn, row)
        row.open, row.stakes = prompt.is_open(), digest(prompt.stakes())
        prompt.title()
        show(prompt, MAIN)
        awaited = prompt.awaited()
    except _NONSENSE:
        raise Wrong(f"this {row.kind} can't be played as it stands") from None
    require(awaited.keys() <= prompt.table.seats.keys(), "it waits on a seat that isn't there")
