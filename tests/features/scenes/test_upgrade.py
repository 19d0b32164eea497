"""What 0.1.0 stored as English opens as ids."""

import json
import sqlite3
from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest

from core.app.features import REGISTRY
from core.store.upgrading import upgrades
from tests.released.make import HERE

TEXT = {"style": "", "parts": ["Run"]}


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        (
            "scene",
            {"title": "A new scene", "photo": "f", "moves": {"4": "Posted", "5": "Skipped"}},
            {"title": "", "moves": {4: "posted", 5: "skipped"}},
        ),
        ("vote", {"question": "Rest?", "options": ["Yes", "No"]}, {"options": []}),
        ("vote", {"question": "Way?", "options": ["Up", "No"]}, {"options": ["Up", "No"]}),
        ("whispering", {"sender": 0, "to": -2, "text": TEXT, "problem": "No."}, {"to": []}),
        ("whispering", {"sender": 4, "to": 0, "text": TEXT, "photo": ""}, {"to": [0]}),
    ],
)
def test_an_old_state(kind, old, new):
    row = {"kind": kind, "state": old, "waits": {}}
    for upgrade in upgrades("prompts", 1):
        upgrade(row)
    state = msgspec.json.decode(json.dumps(row["state"]), type=REGISTRY.prompts[kind].State)
    assert {name: getattr(state, name) for name in new} == new


def test_the_pages_of_old_messages():
    db = sqlite3.connect(":memory:")
    db.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
    db.execute("UPDATE entry SET photo = 'f' WHERE kind = 'scene'")
    prompts = dict(db.execute("SELECT kind, id FROM prompt"))
    messages = [id for (id,) in db.execute("SELECT id FROM message ORDER BY id LIMIT 3")]
    old = [
        ("guide/Running a game", None),
        ("photo", prompts["whisper"]),
        ("photo", prompts["scene"]),
    ]
    for id, (page, prompt) in zip(messages, old, strict=True):
        db.execute("UPDATE message SET page = ?, prompt = ? WHERE id = ?", (page, prompt, id))
    for name in ("0002_plain_names", "0005_story_ids"):
        import_module(f"core.store.migrations.{name}").up(
            None, SimpleNamespace(execute_sql=db.execute)
        )
    pages = [page for (page,) in db.execute("SELECT page FROM message ORDER BY id LIMIT 3")]
    assert pages == ["guide/gm", "media", "media/10"]
    read = db.execute("SELECT read_to, acted_at FROM seat WHERE number = 4").fetchone()
    assert read[0] > 0
    assert db.execute("SELECT min(at) > ? FROM entry WHERE id > ?", read[::-1]).fetchone() != (0,)
    db.close()
