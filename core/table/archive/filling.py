"""Filling a hidden game from a file, and sweeping away those that nobody wants."""

import secrets
from typing import Any

import msgspec
from msgspec.structs import asdict
from peewee import SQL, fn

from core.cards import MAIN
from core.refusal import Refusal
from core.store.models import Clock, Entry, Game, PromptRow, Seat, Timer
from core.store.rows import Rows, prepared
from core.table.archive import format
from core.table.archive.checking import Wrong, require
from core.table.buttons import digest
from core.table.prompts import load
from core.table.showing import show
from core.table.turn import Turn
from core.text import Mark

SWEPT_AT_ONCE = 200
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

# A hidden game is in no chat, and is wanted for as long as its import's card lasts.
_wanted = PromptRow.select(SQL("1")).where(
    PromptRow.game == Game.id, PromptRow.number.is_null(), PromptRow.kind == SQL("'import'")
)
_unwanted = prepared(
    Game.select(Game.id)
    .where(Game.chat == SQL("0"), Game.status == SQL("'hidden'"), ~fn.EXISTS(_wanted))
    .limit(SQL("1"))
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


def sweep() -> bool:
    """Delete a little of one hidden game that is no longer wanted. False once there is none."""
    for (game,) in _unwanted():
        for model in (Entry, PromptRow):
            some = model.select(model.id).where(model.game == game).limit(SWEPT_AT_ONCE)
            if model.delete().where(model.id.in_(some)).execute():
                return True
        Game.delete().where(Game.id == game).execute()
        return True
    return False
