"""Rewriting stored JSON, for migrations and for game files that were saved before them.

A migration may define a function for each section of a game file: `game`, `seats`, `clocks`,
`prompts`, `timers` or `journal`. It changes one row, given as plain JSON, in place.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import msgspec

from core.store import migrations

type Json = dict[str, Any]
type Upgrade = Callable[[Json], None]


def rewrite_prompts(db: Any, upgrade: Upgrade) -> None:
    """Upgrade every prompt in a database. Each is given with its `kind`, `state` and `waits`."""
    for id, kind, *stored in db.execute_sql('SELECT "id", "kind", "state", "waits" FROM "prompt"'):
        state, waits = map(msgspec.json.decode, stored)
        row = {"kind": kind, "state": state, "waits": waits}
        upgrade(row)
        written = [msgspec.json.encode(row[name]).decode() for name in ("state", "waits")]
        if written != stored:
            db.execute_sql(
                'UPDATE "prompt" SET "state" = ?, "waits" = ? WHERE "id" = ?', (*written, id)
            )


@cache
def upgrades(section: str, after: int) -> list[Upgrade]:
    """Those of the migrations numbered above `after`, in order."""
    names = sorted(each.name for each in iter_modules(migrations.__path__))
    later = (import_module(f"{migrations.__name__}.{n}") for n in names if int(n[:4]) > after)
    return [getattr(module, section) for module in later if hasattr(module, section)]
