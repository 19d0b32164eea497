"""A forgotten seat has no name, and what was left of it in its game is erased."""

from typing import Any

from core.store.upgrading import Json

STATEMENTS = """
UPDATE "seat" SET "name" = ''
    WHERE "name" = 'A former player' AND "user" IS NULL AND "gone" = 'retired';
DELETE FROM "job" WHERE "what" = 'erase';
INSERT INTO "job" ("what", "chat", "detail")
    SELECT 'erase', 0, json_object('game', "game", 'seats', json_group_array("number"))
    FROM "seat" WHERE "name" = '' GROUP BY "game";
UPDATE "message" SET "due" = "drawn_at", "drawn" = ''
    WHERE "due" IS NULL AND "sent_id" IS NOT NULL AND "status" = 'live' AND "page" != ''
    AND "prompt" IN (SELECT "id" FROM "prompt" WHERE "kind" IN ('people', 'settings'))
"""


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS.split(";"):
        db.execute_sql(statement)


def seats(row: Json) -> None:
    if row["name"] == "A former player" and row.get("gone") == "retired":
        row["name"] = ""
