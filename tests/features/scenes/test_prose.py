"""The GM's prose and people's posts reach the story whole."""

import random

import pytest

from core.store.models import Entry
from core.text import plain
from tests.features.scenes.rough import EXTRAS, KINDS, attached, files, hidden, spoiler

LONG = " ".join(f"word{number}" for number in range(1100))


def story():
    told = Entry.select().where(Entry.kind.in_(["scene", "round", "prose", "post"]))
    return [(entry.kind, plain(entry.text).strip()) for entry in told.order_by(Entry.id)]


async def test_next_as_a_reply_keeps_its_words_and_takes_in_no_command(table):
    command = await table.gm.say("/scene Night.")
    await table.gm.say("/next The lamp goes out.", reply_to=command)
    await table.gm.say("/next", reply_to=command)
    post = await table.gm.say("A door slams.")
    await table.gm.say("/next", reply_to=post)
    await table.gm.say("/next", reply_to=post)
    rounds = ["The lamp goes out.", "", "A door slams.", ""]
    assert story() == [("scene", "Night."), *(("round", words) for words in rounds)]


async def test_editing_the_title_of_a_scene_leaves_its_prose(table):
    post = await table.gm.say("Rain falls on the quay.")
    command = await table.gm.say("/scene The dokcs", reply_to=post)
    await table.gm.edit(command, "/scene The docks")
    assert table.last.text.startswith("🎬 The docks")
    assert story() == [("scene", "Rain falls on the quay.")]


async def test_whatever_is_added_to_a_scene_or_a_round_is_in_the_story(table):
    choose = random.Random(11)
    for extra in EXTRAS:
        words = ["Minerva", "opens", "the", "door"]
        words.insert(choose.randrange(5), extra)
        command = choose.choice(["/scene", "/scene @lucas", "/next", "/next @lucas"])
        await table.gm.say(f"{command} {' '.join(words)}")
        if "Which scene" in table.last.text:
            await table.gm.press(table.last, table.last.buttons[0]["callback_data"])
        assert story()[-1][1] == " ".join(words)


async def test_a_long_scene_in_the_group_is_one_scene(table):
    *_, last = table.group.say_long(table.gm.user, f"/scene {LONG}")
    await table.settle()
    assert [kind for kind, _ in story()] == ["scene", "prose", "prose"]
    assert " ".join(words for _, words in story()) == LONG
    await table.lucas.say("I read on.", reply_to=last)
    assert "Posted: Lucas" in table.last.text


@pytest.mark.parametrize("command", ["/scene", "/next"])
async def test_long_prose_from_private_chat_is_posted_whole_above_its_card(table, command):
    await table.gm.say("/scene Night.")
    gm = table.gm.private
    gm.chat.say_long(gm.user, f"{command} {LONG}")
    await table.settle()
    if command == "/scene":
        assert "word1099" in gm.last.text
        await gm.tap("Post now")
    assert " ".join(m.text for m in table.messages if m.text.startswith("word")) == LONG
    assert table.last.text.startswith("🎬")


async def test_a_later_message_is_no_part_of_a_long_scene(table):
    await table.gm.say(f"/scene {LONG[:3000]}")
    await table.skip(hours=0.01)
    await table.gm.say("Back in five")
    assert story()[-1] == ("post", "Back in five")


async def test_a_prepared_scene_keeps_a_whole_album(table):
    gm = table.gm.private
    gm.chat.say(gm.user, "/scene The maps", photo=b"one", album="1")
    await gm.say("", photo=b"two", album="1")
    await gm.tap("Post now")
    assert [message.file.data for message in table.messages if message.file] == [b"one", b"two"]


async def test_every_kind_of_attachment_can_be_a_scene(table):
    gm = table.gm.private
    for kind in KINDS:
        await gm.say("/scene", reply_to=await gm.say("", **attached(kind)))
        assert KINDS[kind] in gm.last.text
        await gm.tap("Post now")
    assert files(table) == list(KINDS)
    assert table.last.text.startswith("🎬 A new scene")


async def test_every_kind_of_attachment_can_be_a_post_and_is_linked_in_the_recap(table):
    await table.gm.say("/scene Night.")
    card, greg = table.last, table.greg.private
    kinds = [kind for kind in KINDS if kind != "sticker"]  # which is chatter in the group
    posts = [await table.lucas.say("", reply_to=card, **attached(kind)) for kind in kinds]
    await table.minerva.say("/recap")
    assert all(KINDS[kind] in table.last.text for kind in kinds)
    links = [each.get("url", "").rpartition("/")[2] for each in table.last.entities]
    assert {str(post.id) for post in posts} <= set(links)
    await greg.say("/todo")
    await greg.tap("🎬 Night.")
    await greg.say("Listen", reply_to=greg.last, voice=b"hum")
    await greg.tap("Post it")
    assert (files(table), table.last.text) == (["voice"], "Greg: Listen")
    await greg.say("", reply_to=greg.card("Night."), sticker=b"wink")
    await greg.tap("Post it")
    await table.minerva.say("/recap")
    assert files(table) == ["voice", "sticker"]
    assert "Greg: 🏷 Sticker" in table.last.text


async def test_spoilers_in_a_picture_a_title_and_a_question_stay_covered(table):
    gm, typed = table.gm.private, "/scene Odalys waits."
    await gm.say(typed, entities=[spoiler(typed, "Odalys")], photo=b"face", spoiler=True)
    await gm.tap("Post now")
    picture, card = table.messages[-2:]
    assert (picture.spoiler, hidden(picture)) == (True, ["Odalys"])
    await table.lucas.tap("Ask GM")
    await table.lucas.answer("Is Odalys armed?", entities=[spoiler("Is Odalys", "Odalys")])
    assert hidden(table.last) == ["Odalys"]
    assert "Odalys" not in card.text + table.board.text


async def test_a_picture_is_no_answer_to_a_question_that_takes_words(table):
    await table.gm.say("/scene Night.")
    await table.lucas.tap("Ask GM")
    await table.lucas.answer("What is this?", photo=b"thing")
    assert "Only words can answer this" in table.last.text
