"""A message can be for one member of a group, and Telegram is asked where we are an admin."""

from typing import Any

STATEMENTS = """
ALTER TABLE "message" ADD COLUMN "only_for" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "message" ADD COLUMN "ephemeral_id" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "message" ADD COLUMN "opening" TEXT NOT NULL DEFAULT 'null';
INSERT INTO "job" ("what", "chat", "detail")
    SELECT DISTINCT 'rights', "chat", '' FROM "game"
    WHERE "chat" < 0 AND "status" IN ('playing', 'paused')
"""


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS.split(";"):
        db.execute_sql(statement)
