"""A table for sheets' portraits, descriptions, rule texts and saved rolls."""

from typing import Any

SCHEMA = """
CREATE TABLE "profile" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "seat" INTEGER NOT NULL,
    "profile" TEXT NOT NULL
);
CREATE UNIQUE INDEX "profilerow_game_seat" ON "profile" ("game", "seat")
"""


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
