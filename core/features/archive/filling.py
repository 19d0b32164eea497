"""Filling a hidden game from a file."""

import secrets
from typing import Any

import msgspec
from msgspec.structs import asdict

from core.cards import MAIN
from core.engine.buttons import digest
from core.engine.pages import show
from core.engine.prompts import SharedPrompt, load
from core.engine.unit_of_work import UnitOfWork
from core.features.archive import format
from core.features.archive.checking import Wrong, require
from core.refusal import Refusal
from core.store.models import Clock, Entry, Game, PromptRow, Seat, Timer
from core.store.session import Session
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


def hide(uow: UnitOfWork, saved: format.SavedGame) -> int:
    values = asdict(saved) | {"status": "hidden"}
    del values["exporter"]
    return uow.session.add(Game, **values, chat=0, active_at=uow.now).id


def fill(uow: UnitOfWork, game: int, saved: format.Saved) -> bool:
    """Nobody holds its seats, and its timers stand still. True for a prompt that is open."""
    values: dict[str, Any] = asdict(saved) | {"game": game}
    match saved:
        case format.SavedEntry():
            Session().add(Entry, **values | {"text": Mark("", saved.text)})
        case format.SavedPrompt():
            values["state"] = msgspec.json.encode(saved.state).decode()
            row = uow.session.add(PromptRow, **values, key=secrets.token_urlsafe(6), chat=0)
            _try_out(uow, row)
            return row.open
        case format.SavedTimer():
            Session().add(Timer, **values)
        case format.SavedClock():
            Session().add(Clock, **values)
        case format.SavedSeat():
            Session().add(Seat, **values)
    return False


def _try_out(uow: UnitOfWork, row: PromptRow) -> None:
    """Only a prompt's own kind knows whether its state makes sense."""
    try:
        prompt = load(uow, row)
        row.open, row.stakes = prompt.is_open(), digest(prompt.stakes())
        prompt.title()
        show(prompt, MAIN)
        awaited = prompt.awaited() if isinstance(prompt, SharedPrompt) else {}
    except _NONSENSE:
        raise Wrong(f"this {row.kind} can't be played as it stands") from None
    require(awaited.keys() <= prompt.table.seats.all.keys(), "it waits on a seat that isn't there")
