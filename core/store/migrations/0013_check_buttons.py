"""Redraw the cards of open checks, as some of their buttons have new moves or are under More."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql(
        """UPDATE "message" SET "due" = 0, "version" = "version" + 1
        WHERE "status" = 'live' AND "due" IS NULL AND "page" = '' AND "prompt" IN (
            SELECT "id" FROM "prompt" WHERE "kind" = 'roll' AND "open"
            AND json_extract("state", '$.command') = 'check'
            AND json_extract("state", '$.final') IS NULL
        )"""
    )
