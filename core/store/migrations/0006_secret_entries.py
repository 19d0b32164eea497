"""The GM's own sheet is secret, a wholly secret entry is for the GM, and endings keep spoilers."""

from typing import Any

import msgspec

from core.store.upgrading import Json

SCHEMA = """
CREATE INDEX "entry_game_audience" ON "entry" ("game", "audience");
CREATE INDEX "entry_game_kind" ON "entry" ("game", "kind");
CREATE INDEX "entry_addressed" ON "entry" ("game") WHERE audience NOT IN ('[]', '[0]');
ALTER TABLE "clock" ADD COLUMN "spoilers" TEXT NOT NULL DEFAULT '[]';
UPDATE "message" SET "due" = "drawn_at", "drawn" = ''
    WHERE "due" IS NULL AND "sent_id" IS NOT NULL AND "status" = 'live' AND "prompt" IN (
        SELECT "id" FROM "prompt" WHERE "kind" IN ('sheet', 'clocks')
    )
"""
CANDIDATES = """
SELECT "id", "text", "media", "changes", "audience" FROM "entry"
WHERE instr("changes", '"secret":true') OR instr("changes", '"seat":0,')
"""


def up(migrator: Any, db: Any) -> None:
    for id, *stored in list(db.execute_sql(CANDIDATES)):
        text, media, changes, audience = map(msgspec.json.decode, stored)
        row = {"text": text["parts"], "media": media, "changes": changes, "audience": audience}
        journal(row)
        written = [msgspec.json.encode(row[name]).decode() for name in ("changes", "audience")]
        db.execute_sql(
            'UPDATE "entry" SET "changes" = ?, "audience" = ? WHERE "id" = ?', (*written, id)
        )
    for statement in SCHEMA.split(";"):
        db.execute_sql(statement)


def journal(row: Json) -> None:
    changes = row.get("changes", [])
    for change in changes:
        effect = change["effect"]
        if effect.get("seat") == 0 and effect.get("name") != "tokens":
            change["secret"] = True
    told = any(row.get("text", [])) or row.get("media") or row.get("audience")
    if changes and not told and all(change.get("secret") for change in changes):
        row["audience"] = [0]
