"""Ids in place of English in scenes, votes and help pages, and where each seat has read to."""

from typing import Any

from core.store.upgrading import Json, rewrite_prompts

NOBODY = -2
STATEMENTS = """
UPDATE "seat" SET "read_to" = coalesce((
    SELECT max("id") FROM "entry" WHERE "game" = "seat"."game" AND "at" <= "seat"."acted_at"
), 0);
UPDATE "message" SET "page" = 'guide/player', "due" = coalesce("due", "drawn_at")
    WHERE "page" = 'guide/Playing';
UPDATE "message" SET "page" = 'guide/gm', "due" = coalesce("due", "drawn_at")
    WHERE "page" = 'guide/Running a game';
UPDATE "message" SET "page" = 'media'
    WHERE "page" = 'photo' AND "prompt" IN (SELECT "id" FROM "prompt" WHERE "kind" = 'whisper');
UPDATE "message" SET "page" = 'media/' || coalesce((
    SELECT max("entry"."id") FROM "entry" JOIN "prompt"
        ON "entry"."game" = "prompt"."game" AND "entry"."prompt" = "prompt"."number"
    WHERE "prompt"."id" = "message"."prompt" AND "entry"."media" != 'null'
), 0)
    WHERE "page" = 'photo' AND "prompt" IN (SELECT "id" FROM "prompt" WHERE "kind" = 'scene');
UPDATE "message" SET "due" = coalesce("due", "drawn_at")
    WHERE "status" = 'live' AND "page" = ''
    AND "prompt" IN (SELECT "id" FROM "prompt" WHERE "kind" = 'help')
"""


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS.split(";"):
        db.execute_sql(statement)
    rewrite_prompts(db, prompts)


def prompts(row: Json) -> None:
    state = row["state"]
    match row["kind"]:
        case "scene":
            state.pop("media", None)
            state["moves"] = {seat: move.lower() for seat, move in state.get("moves", {}).items()}
            state["closed"] = bool(state["moves"]) and list(row.get("waits", {})) == ["0"]
            if state["title"] == "A new scene":
                state["title"] = ""
        case "vote" if state["options"] == ["Yes", "No"]:
            state["options"] = []
        case "whispering":
            state["to"] = [] if state["to"] == NOBODY else [state["to"]]
