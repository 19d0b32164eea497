"""An index of people's own messages, so that /forgetme needn't read every game's."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql('CREATE INDEX "message_owner" ON "message" ("owner") WHERE owner != 0')
