"""Notes, and the full-text index with the triggers that queue its work."""

from typing import Any

SCHEMA = """
CREATE TABLE "note" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "media" TEXT NOT NULL,
    "stats" TEXT NOT NULL,
    "seat" INTEGER NOT NULL,
    "quoted" INTEGER,
    "link" TEXT NOT NULL,
    "readers" TEXT NOT NULL,
    "removed" INTEGER NOT NULL,
    "before" TEXT NOT NULL
);
CREATE UNIQUE INDEX "noterow_game_number" ON "note" ("game", "number");
CREATE INDEX "note_private" ON "note" ("readers", "game") WHERE readers != '[]';

CREATE TABLE "unindexed" ("id" INTEGER NOT NULL PRIMARY KEY);
CREATE TABLE "indexed" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "salts" TEXT NOT NULL,
    "words" TEXT NOT NULL
);
CREATE TABLE "searchkey" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "key" TEXT NOT NULL
);
CREATE UNIQUE INDEX "searchkey_game" ON "searchkey" ("game");
CREATE VIRTUAL TABLE "search" USING fts5 (
    "terms", content='', columnsize=0, detail=none, tokenize=ascii
)
"""
SEARCHED = "('post', 'scene', 'round', 'prose', 'result', 'vote', 'whisper')"


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
    for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
        queue = f'INSERT OR IGNORE INTO "unindexed" VALUES (({row}."game" << 40) + {row}."id"'
        db.execute_sql(
            f'CREATE TRIGGER "entry_{event.lower()}" AFTER {event} ON "entry" '
            f'WHEN {row}."kind" IN {SEARCHED} BEGIN {queue}); END'
        )
        db.execute_sql(
            f'CREATE TRIGGER "note_{event.lower()}" AFTER {event} ON "note" '
            f"BEGIN {queue} + (1 << 39)); END"
        )
    db.execute_sql(
        'INSERT INTO "unindexed" SELECT ("game" << 40) + "id" FROM "entry" '
        f'WHERE "kind" IN {SEARCHED}'
    )
