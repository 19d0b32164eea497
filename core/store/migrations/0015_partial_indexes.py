"""Indexes that leave out the rows which nobody looks up by them, and so cost a roll nothing.

That of owners is new, so that /forgetme needn't read every game's messages.
"""

from typing import Any

SCHEMA = """
DROP INDEX "entry_game_prompt";
DROP INDEX "message_game";
DROP INDEX "message_prompt";
CREATE INDEX "entry_game_prompt" ON "entry" ("game", "prompt") WHERE prompt != 0;
CREATE INDEX "message_game" ON "message" ("game") WHERE ("game" IS NOT NULL);
CREATE INDEX "message_prompt" ON "message" ("prompt") WHERE ("prompt" IS NOT NULL);
CREATE INDEX "message_owner" ON "message" ("owner") WHERE owner != 0
"""


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
