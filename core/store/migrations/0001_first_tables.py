"""The first tables."""

from typing import Any

SCHEMA = """
CREATE TABLE "clock" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "filled" INTEGER NOT NULL,
    "laps" INTEGER NOT NULL,
    "down" INTEGER NOT NULL,
    "repeats" INTEGER NOT NULL,
    "secret" INTEGER NOT NULL,
    "paused" INTEGER NOT NULL,
    "schedule" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "topic" INTEGER NOT NULL
);
CREATE UNIQUE INDEX "clock_game_number" ON "clock" ("game", "number");

CREATE TABLE "entry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "at" REAL NOT NULL,
    "seat" INTEGER,
    "kind" TEXT NOT NULL,
    "prompt" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "photo" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "luck" TEXT NOT NULL,
    "audience" TEXT NOT NULL,
    "undone" INTEGER NOT NULL
);
CREATE INDEX "entry_game" ON "entry" ("game");
CREATE INDEX "entry_game_prompt" ON "entry" ("game", "prompt");

CREATE TABLE "fact" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL
);
CREATE UNIQUE INDEX "fact_name" ON "fact" ("name");

CREATE TABLE "game" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "cut_off" INTEGER NOT NULL,
    "house" TEXT NOT NULL,
    "halts" TEXT NOT NULL,
    "numbered" INTEGER NOT NULL,
    "active_at" REAL NOT NULL
);
CREATE INDEX "game_chat" ON "game" ("chat");

CREATE TABLE "job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "chat" INTEGER NOT NULL,
    "detail" TEXT NOT NULL
);
CREATE INDEX "job_prompt" ON "job" ("prompt");

CREATE TABLE "message" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "sent_id" INTEGER,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "page" TEXT NOT NULL,
    "owner" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "reply_to" INTEGER NOT NULL,
    "manner" TEXT NOT NULL,
    "fate" TEXT NOT NULL,
    "pin" INTEGER NOT NULL,
    "bare" INTEGER NOT NULL,
    "due" REAL,
    "version" INTEGER NOT NULL,
    "drawn" TEXT NOT NULL,
    "drawn_at" REAL NOT NULL,
    "cause" INTEGER NOT NULL,
    "tries" INTEGER NOT NULL
);
CREATE INDEX "message_game" ON "message" ("game");
CREATE INDEX "message_prompt" ON "message" ("prompt");
CREATE INDEX "message_chat_sent_id" ON "message" ("chat", "sent_id");
CREATE INDEX "message_due" ON "message" ("due") WHERE ("due" IS NOT NULL);
CREATE INDEX "message_chat_due" ON "message" ("chat", "due") WHERE ("due" IS NOT NULL);

CREATE TABLE "person" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "reachable" INTEGER NOT NULL,
    "zone" TEXT NOT NULL,
    "quiet_from" INTEGER NOT NULL,
    "quiet_to" INTEGER NOT NULL,
    "away_until" REAL NOT NULL,
    "orders" TEXT NOT NULL
);
CREATE INDEX "person_username" ON "person" ("username");

CREATE TABLE "place" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL
);
CREATE INDEX "place_game" ON "place" ("game");
CREATE UNIQUE INDEX "place_chat_topic" ON "place" ("chat", "topic");

CREATE TABLE "prompt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "stakes" TEXT NOT NULL,
    "waits" TEXT NOT NULL,
    "open" INTEGER NOT NULL,
    "scene" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "chat" INTEGER NOT NULL,
    "source" INTEGER NOT NULL,
    "typed" TEXT NOT NULL,
    "expires" REAL
);
CREATE UNIQUE INDEX "promptrow_key" ON "prompt" ("key");
CREATE UNIQUE INDEX "promptrow_game_number" ON "prompt" ("game", "number");
CREATE INDEX "promptrow_game_open" ON "prompt" ("game", "open");
CREATE INDEX "promptrow_chat_source" ON "prompt" ("chat", "source");
CREATE INDEX "promptrow_expires" ON "prompt" ("expires") WHERE ("expires" IS NOT NULL);

CREATE TABLE "seat" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "user" INTEGER,
    "name" TEXT NOT NULL,
    "gm" INTEGER NOT NULL,
    "playing" INTEGER NOT NULL,
    "gone" TEXT NOT NULL,
    "sheet" TEXT NOT NULL,
    "acted_at" REAL NOT NULL
);
CREATE INDEX "seat_user" ON "seat" ("user");
CREATE UNIQUE INDEX "seat_game_number" ON "seat" ("game", "number");

CREATE TABLE "seen" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);
CREATE INDEX "seen_at" ON "seen" ("at");

CREATE TABLE "timer" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "subject" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "due" REAL,
    "left" REAL,
    "tries" INTEGER NOT NULL
);
CREATE INDEX "timer_due" ON "timer" ("due");
CREATE UNIQUE INDEX "timer_game_what_subject_seat" ON "timer" ("game", "what", "subject",
    "seat");
"""


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
