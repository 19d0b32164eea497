"""A message can be for one member of a group.

Telegram is asked where we are an admin, and told which commands each group is to hide.
"""

from typing import Any

STATEMENTS = """
ALTER TABLE "message" ADD COLUMN "only_for" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "message" ADD COLUMN "ephemeral_id" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "message" ADD COLUMN "opening" TEXT NOT NULL DEFAULT 'null';
INSERT INTO "job" ("what", "chat", "detail")
    SELECT DISTINCT 'rights', "chat", '' FROM "game"
    WHERE "chat" < 0 AND "status" IN ('playing', 'paused');
INSERT INTO "job" ("what", "chat", "detail")
    SELECT 'menu', "chat", "system" FROM "game" WHERE "id" IN (
        SELECT MAX("id") FROM "game"
        WHERE "chat" < 0 AND "status" IN ('playing', 'paused') GROUP BY "chat"
    )
"""


def up(migrator: Any, db: Any) -> None:
    for statement in STATEMENTS.split(";"):
        db.execute_sql(statement)
