"""Plain names for columns, ids in place of English for waits, and media besides photos."""

from typing import Any

from core.store.upgrading import Json, rewrite_prompts

SCHEMA = """
ALTER TABLE "game" RENAME COLUMN "house" TO "settings";
ALTER TABLE "message" RENAME COLUMN "manner" TO "delivery_mode";
ALTER TABLE "message" RENAME COLUMN "fate" TO "status";
ALTER TABLE "person" ADD COLUMN "away_from" REAL NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "held_since" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "barred" TEXT NOT NULL DEFAULT '';
ALTER TABLE "seat" ADD COLUMN "benched_until" REAL NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "reported_at" REAL NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "unreachable" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "invited" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "seat" ADD COLUMN "read_to" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "entry" RENAME COLUMN "photo" TO "media";
ALTER TABLE "entry" ADD COLUMN "speaker" TEXT NOT NULL DEFAULT '';
UPDATE "entry" SET "media" =
    CASE "media" WHEN '' THEN 'null' ELSE json_object('kind', 'photo', 'file', "media") END;
UPDATE "timer" SET "what" = 'timeout' WHERE "what" = 'lapse';
UPDATE "timer" SET "due" = "left" + strftime('%s'), "left" = NULL
    WHERE "what" = 'back' AND "due" IS NULL;
UPDATE "prompt" SET "state" = json_set("state", '$.about', json((
        SELECT json_group_array("about"."id") FROM json_each("prompt"."state", '$.about')
        JOIN "prompt" AS "about" ON "about"."game" = "prompt"."game" AND "about"."number" = "value"
    ))) WHERE "kind" = 'nudge';
UPDATE "prompt" SET "source" = -1, "chat" = coalesce(
        (SELECT max("owner") FROM "message" WHERE "message"."prompt" = "prompt"."id"), 0
    ) WHERE "kind" IN ('nudge', 'stalled', 'idle');
UPDATE "message" SET "due" = 1, "drawn" = ''
    WHERE "due" IS NULL AND "sent_id" IS NOT NULL AND "status" = 'live' AND "prompt" IN (
        SELECT "id" FROM "prompt" WHERE "open" OR "kind" IN ('lobby', 'board', 'away')
    )
"""
TASKS = {
    "go on": "go_on",
    "settle the tie": "settle_tie",
    "check in": "check_in",
    "set the stakes": "set_stakes",
    "assign the dice": "assign",
    "set up the check": "set_up_check",
    "pick a die": "pick_die",
    "pick the opponent's die": "pick_opponent_die",
    "set the difficulty": "set_difficulty",
    "accept, or get help": "accept_or_get_help",
    "weigh the backing": "weigh_backing",
    "name the consequence": "name_consequence",
    "name the trouble": "name_trouble",
    "accept the result": "accept_result",
}


def up(migrator: Any, db: Any) -> None:
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)
    rewrite_prompts(db, prompts)


def game(row: Json) -> None:
    row["settings"] = row.pop("house")


def prompts(row: Json) -> None:
    for wait in row.get("waits", {}).values():
        wait["what"] = TASKS.get(wait["what"], wait["what"])
        if wait.get("nudges"):
            wait["reminded"] = True
    if row["kind"] == "away":
        row["state"] = {"absences": [[0, until] for until in row["state"].get("moments", [])]}
    _media(row["state"])


def timers(row: Json) -> None:
    if row["what"] == "timeout":
        row["what"] = "timeout"


def journal(row: Json) -> None:
    _media(row)


def _media(value: object) -> None:
    if isinstance(value, dict):
        for inner in value.values():
            _media(inner)
        if photo := value.pop("photo", ""):
            value["media"] = {"kind": "photo", "file": photo}
