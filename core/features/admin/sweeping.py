"""Sweeping away hidden games, a little at a time: those deleted, and imports that nobody wants."""

from peewee import SQL, fn

from core.features.search import index
from core.store.models import Entry, Game, PromptRow
from core.store.notebook import NoteRow
from core.store.session import prepared

SWEPT_AT_ONCE = 200

# A hidden game is in no chat, and is wanted only for as long as an import's card lasts.
_wanted = PromptRow.select(SQL("1")).where(
    PromptRow.game == Game.id, PromptRow.number.is_null(), PromptRow.kind == SQL("'import'")
)
_unwanted = prepared(
    Game.select(Game.id)
    .where(Game.chat == SQL("0"), Game.status == SQL("'hidden'"), ~fn.EXISTS(_wanted))
    .limit(SQL("1"))
)


def sweep() -> bool:
    """Delete a little of one hidden game that is no longer wanted. False once there is none."""
    for (game,) in _unwanted():
        for model in (Entry, NoteRow, PromptRow):
            some = model.select(model.id).where(model.game == game).limit(SWEPT_AT_ONCE)
            if model.delete().where(model.id.in_(some)).execute():
                return True
        if not index.catch_up(game):
            Game.delete().where(Game.id == game).execute()
        return True
    return False
