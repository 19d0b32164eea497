"""Filling a hidden game from a file."""

import secrets
from math import inf
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple, replace

from core.cards import MAIN, grid
from core.engine.buttons import digest
from core.engine.pages import show
from core.engine.prompts import SharedPrompt, load
from core.engine.unit_of_work import UnitOfWork
from core.features.archive import format
from core.features.archive.checking import NONSENSE, Wrong, require
from core.features.rolls.prompt import RollPrompt
from core.i18n import N_, _
from core.store.models import Entry, Game, PromptRow, db
from core.store.session import Session
from core.text import Mark

ROWS_A_STATEMENT = 64


def hide(uow: UnitOfWork, saved: format.SavedGame) -> int:
    values = asdict(saved) | {"status": "hidden"}
    del values["exporter"]
    return uow.session.add(Game, **values, chat=0, active_at=uow.now).id


def fill(uow: UnitOfWork, game: int, importer: int, saved: format.Saved) -> bool:
    """Nobody holds its seats, and its timers stand still. True for a prompt that is open."""
    values: dict[str, Any] = asdict(saved) | {"game": game}
    match saved:
        case format.SavedPrompt():
            values["state"] = msgspec.json.encode(saved.state).decode()
            row = uow.session.add(PromptRow, **values, key=secrets.token_urlsafe(6), chat=0)
            _draw_once(uow, row)
            return row.open
        case format.SavedNote():
            values["text"] = Mark("", saved.text)
            values["readers"] = [importer] * values.pop("private")
        case format.SavedSeat():
            values["benched_until"] = inf if values.pop("benched") else 0
    Session().add(format.MODELS[type(saved)], **values)
    return False


def fill_journal(game: int, entries: list[format.SavedEntry]) -> None:
    """Many rows to a statement, since SQLite copies every page that each statement touches."""
    names = format.SavedEntry.__struct_fields__
    adapters = [getattr(Entry, name).db_value for name in names]
    row = f"({game}, ''{', ?' * len(names)})"
    for some in grid(entries, ROWS_A_STATEMENT):
        values = []
        for entry in some:
            stored = astuple(replace(entry, text=Mark("", entry.text)))
            values += [adapt(value) for adapt, value in zip(adapters, stored, strict=True)]
        rows = ", ".join([row] * len(some))
        db.execute_sql(f"INSERT INTO entry (game, link, {', '.join(names)}) VALUES {rows}", values)


def _draw_once(uow: UnitOfWork, row: PromptRow) -> None:
    """Only a prompt's own kind knows whether its state makes sense."""
    try:
        prompt = load(uow, row)
        if isinstance(prompt, RollPrompt):
            prompt.roll.validate()
        elif validate := getattr(prompt, "validate", None):
            validate()
        row.open, row.stakes = prompt.is_open(), digest(prompt.stakes())
        prompt.title()
        show(prompt, MAIN)
        awaited = prompt.awaited() if isinstance(prompt, SharedPrompt) else {}
    except NONSENSE:
        raise Wrong(_("That prompt can't be played as it stands.")) from None
    seated = awaited.keys() <= prompt.table.seats.all.keys()
    require(seated, N_("It waits on a seat that isn't there."))
