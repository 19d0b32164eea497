import sqlite3
from contextlib import closing

import pytest

from core.features.search import index
from core.features.search.words import locate, words_of
from core.store.models import Entry, Game, db
from core.store.search import Indexed, Unindexed
from core.text import mark
from tests.features.archive.campaign import export, restore
from tests.features.scenes.rough import hidden, spoiler
from tests.released.make import HERE
from tests.table import KNIFE


async def find(person, words):
    await person.say(f"/find {words}")
    return person.card("🔍").text


async def post(table, words, **how):
    return await table.lucas.say(words, reply_to=table.with_button("Pass"), **how)


@pytest.fixture
async def table(table):
    await table.gm.say("/scene Night.")
    return table


async def test_notes_come_first_and_each_message_has_a_link(table):
    await table.gm.say("/npc Odalys: the innkeeper")
    sent = await post(table, "Words before. " * 20 + "I greet the Innkeeper. " + "More. " * 40)
    found = await find(table.minerva, "inn")
    assert "2 matches" in found
    assert found.index("Odalys") < found.index("I greet the Innkeeper")
    assert len(found) < 250
    assert any(e.get("url", "").endswith(f"/{sent.id}") for e in table.minerva.last.entities)
    await table.minerva.tap("2")
    assert sent.text.strip() in table.minerva.last.text
    await table.minerva.tap("‹ Back")
    await table.minerva.tap("1")
    assert table.minerva.last.text == "👤 Odalys\nthe innkeeper"


async def test_any_script_is_found_without_case_or_accents_and_nothing_is_syntax(table):
    await post(table, "Café Straße ЁЛКА 古い宿屋の主人 โรงแรมเก่า किताब مَدِينَة Łódź 🐉 near or-not")
    hits = ["CAFE", "strasse", "елк", "宿", "宿屋の主", "แรม", "किता", "مدينة", "lodz", "🐉"]
    for words in [*hits, '"near" OR -not*', "NEAR(cafe)", "cafe:^or"]:
        assert "1 match" in await find(table.greg, words), words
    for words in ["afe", "屋宿", "cafe OR tea", "terms:cafe"]:
        assert "Nothing matches" in await find(table.greg, words), words
    await table.greg.say("/find")
    await table.greg.answer("near")
    assert "1 match" in table.greg.last.text
    await table.greg.say('/find "*')
    assert "has none" in table.greg.last.text


@pytest.mark.parametrize(
    ("text", "typed", "match"),
    [("ﬁne Straße", "strass", "Straß"), ("recall call", "call", "call"), ("a古い宿屋", "宿", "宿")],
)
def test_a_match_is_located_in_the_text_as_typed(text, typed, match):
    start, end = locate(words_of(typed)[0], text)
    assert (text[start:end], start) == (match, text.rindex(match))


async def test_a_snippet_keeps_a_spoiler_covered(table):
    typed = "It was the innkeeper all along"
    await post(table, typed, entities=[spoiler(typed, "the innkeeper")])
    await find(table.greg, "inn")
    assert "".join(hidden(table.greg.last)) == "the innkeeper"


async def test_secrets_count_only_for_their_readers_and_only_in_private(table):
    await post(table, "A pearl.")
    before = await find(table.minerva.private, "pearl")
    await table.gm.private.say("/whisper @lucas The pearl is fake")
    await table.gm.private.say("/note Pearl: paste")
    assert "3 matches" in await find(table.gm.private, "pearl")
    assert "2 matches" in await find(table.lucas.private, "pearl")
    for person in (table.gm, table.lucas, table.minerva.private):
        assert await find(person, "pearl") == before


async def test_edits_removals_undo_and_import_are_followed(table, stage):
    gm, sent = table.gm, await post(table, "A heron.")
    assert "1 match" in await find(gm, "heron")
    await table.lucas.edit(sent, "A crane.")
    assert "Nothing" in await find(gm, "heron")
    await gm.say("/note Crane")
    assert "2 matches" in await find(gm, "crane")
    await gm.tap("1")
    await gm.tap("Remove")
    await gm.tap("‹ Back")
    assert "1 match" in gm.last.text
    await table.lucas.say("/sheet Assault 0")
    await gm.say(KNIFE)
    table.dice.next(6, 6)
    await table.lucas.tap("Roll")
    await table.lucas.tap("A")
    assert "1 match" in await find(gm, "knife")
    await gm.say("/undo")
    await gm.tap("Undo it")
    assert "Nothing" in await find(gm, "knife")
    there = await restore(stage, await export(gm.private))
    assert "1 match" in await find(there.gm, "crane")


async def test_a_long_backlog_is_read_by_a_job_and_the_list_fills_in(table, monkeypatch):
    monkeypatch.setattr(index, "SLICE", 0)
    game = Game.get()
    with db.atomic():
        for n in range(150):
            Entry.create(game=game.id, at=0, kind="post", text=mark("", f"Tide no{n}"), media=None)
    await table.greg.say("/find tide")
    assert any("still reading" in str(call.params) for call in table.server.calls)
    assert "Over 100 matches" in table.greg.last.text
    assert "still reading" not in table.greg.last.text
    await table.greg.tap("More")
    assert "no145" in table.greg.last.text
    assert (Unindexed.select().count(), Indexed.select().count()) == (0, 151)


async def test_a_game_from_the_first_release_is_indexed_by_the_upgrade(stage, tmp_path):
    await stage.stop_bot()
    stage.db_path = tmp_path / "released.db"
    with closing(sqlite3.connect(stage.db_path)) as database:
        database.executescript((HERE / "0.1.0" / "database.sql").read_text("utf-8"))
        database.executescript("DELETE FROM message")
    await stage.start_bot()
    await stage.settle()
    assert not Unindexed.select().count()
    assert Indexed.select().where(Indexed.words.contains("chute")).count()
