"""Each person's language. Games that exist stay in English, which is the default."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    for column in ("language", "app_language"):
        db.execute_sql(f"""ALTER TABLE "person" ADD COLUMN "{column}" TEXT NOT NULL DEFAULT ''""")
