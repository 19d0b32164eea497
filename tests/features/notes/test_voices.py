import pytest

from core.store.models import Entry
from core.store.notebook import NoteRow
from tests.table import labels


def voices():
    return [entry.speaker for entry in Entry.select().where(Entry.kind == "post")]


async def test_the_portrait_comes_with_the_first_words_in_each_scene(table):
    gm, seen = table.gm, table.bystander
    await gm.say("/npc Odalys Venn: keeps the inn", photo=b"face")
    for _ in range(2):
        await gm.say("/scene Night.")
        await gm.say("/as odalys venn You are late.")
        assert (seen.last.text, seen.last.photo) == ("Odalys Venn: You are late.", b"face")
        await gm.say("/as Odalys Venn Listen: sit.")
        await gm.tap("Odalys Venn: …")
        assert (seen.last.text, seen.last.photo) == ("Odalys Venn: Listen: sit.", None)
    await table.lucas.say("Sorry.", reply_to=seen.last)
    assert "Posted: Lucas" in table.with_button("Pass").text
    assert voices() == ["Odalys Venn"] * 4 + ["Lucas"]


@pytest.mark.parametrize("typed", ["Tom: Go home.", "Tom\nGo home.", "“Tom” Go home."])
async def test_a_new_name_that_is_set_apart_makes_an_npc(table, typed):
    await table.gm.say(f"/as {typed}")
    assert table.bystander.last.text == "Tom: Go home."
    await table.gm.say("/npc Tom: a ferryman")
    assert [(note.kind, note.title) for note in NoteRow.select()] == [("person", "Tom")]


async def test_no_word_is_taken_for_a_name_unasked(table):
    gm = table.gm
    await gm.say("/as Old Tom You are late.")
    assert not voices()
    await gm.tap("Old Tom: …")
    assert table.bystander.last.text == "Old Tom: You are late."
    await gm.say("/as Go away.")
    await gm.tap("Old Tom")
    assert table.bystander.last.text == "Old Tom: Go away."


async def test_bare_it_offers_recent_speakers(table):
    gm = table.gm
    await gm.say("/as Tom: One.")
    await gm.say("/as")
    await gm.tap("Someone new")
    await gm.answer("Ada Finch")
    await gm.answer("Two.")
    assert table.bystander.last.text == "Ada Finch: Two."
    await gm.say("/as")
    assert labels(gm.last)[:2] == ["Ada Finch", "Tom"]


async def test_a_secret_npc_gives_away_only_the_name_and_an_edit_is_followed(table):
    gm = table.gm.private
    await gm.say("/npc Stranger: the king in disguise", photo=b"crown")
    table.dice.next(4)
    sent = await gm.say("/as Stranger Good evning. [[d6]]")
    await gm.edit(sent, "/as Stranger Good evening. [[d6]]")
    said = table.bystander.last
    assert said.text.startswith("Stranger: Good evening.")
    assert ("4" in said.text, said.photo) == (True, None)
    await table.lucas.say("/notes")
    assert "People" not in table.lucas.shown


async def test_a_post_keeps_the_voice_that_it_was_written_in(table):
    await table.gm.say("/scene Night.")
    await table.lucas.say("/join Wick")
    for person in (table.lucas, table.gm):
        await person.say("Words.", reply_to=table.with_button("Pass"))
    await table.lucas.say("/join Candle")
    assert voices() == ["Wick", ""]


@pytest.mark.parametrize("typed", ["/as Tom: Go home.", "/as Tom Go home."])
async def test_an_admin_bot_leaves_the_speech_once(table, typed):
    sent = await table.gm.say(typed)
    if ":" not in typed:
        await table.gm.tap("Tom: …")
    assert sent.deleted
    assert table.bystander.last.text == "Tom: Go home."
