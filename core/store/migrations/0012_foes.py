"""Fights have foes."""

from typing import Any

SCHEMA = """
CREATE TABLE "foe" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "fight" INTEGER NOT NULL,
    "against" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "filled" INTEGER NOT NULL,
    "die" INTEGER NOT NULL,
    "armour" INTEGER NOT NULL,
    "hidden" INTEGER NOT NULL,
    "gone" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "foe_game_number" ON "foe" ("game", "number");
CREATE INDEX "foe_game_gone" ON "foe" ("game", "gone")
"""


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
