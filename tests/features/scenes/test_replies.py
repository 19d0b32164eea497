"""Text that people send in other ways than the card expects."""

import pytest

from tests.table import KNIFE, labels


@pytest.fixture
async def scene(table):
    await table.gm.say("/scene The docks")
    return table.last


async def test_an_answer_sent_without_reply_is_asked_about(table, scene):
    await table.lucas.tap("Act")
    await table.minerva.say("Good luck")
    assert "Is that your answer?" not in table.text
    await table.lucas.say("I hide")
    await table.lucas.tap("Yes, use it")
    assert "+ I hide" in table.last.text
    assert "What do you try" not in table.text


async def test_a_city_typed_under_the_zone_picker_is_asked_about(table):
    lucas = table.lucas.private
    await lucas.say("/me")
    await lucas.tap("Time zone")
    await lucas.say("Berlin")
    await lucas.tap("Yes, use it")
    assert "Time zone: Berlin" in lucas.text


@pytest.mark.parametrize("words", ["Never mind.", "cancel", "/cancel"])
async def test_a_question_can_be_waved_away(table, scene, words):
    await table.lucas.tap("Act")
    await table.lucas.answer(words)
    assert table.last is scene
    assert "Posted:" not in scene.text


async def test_a_post_written_in_private_reaches_the_group_only_when_asked_to(table, scene):
    greg = table.greg.private
    await greg.say("/todo")
    await greg.tap("The docks")
    await greg.say("I climb the wall", reply_to=greg.last)
    assert "I climb" not in table.text
    await greg.tap("Post it")
    assert table.last.text == "Greg: I climb the wall"
    assert "Posted: Greg" in scene.text
    await table.lucas.say("/recap")
    assert "Greg: I climb the wall" in table.last.text


async def test_the_story_follows_an_edited_post(table, scene):
    post = await table.greg.say("I stab the gaurd", reply_to=scene)
    await table.greg.edit(post, "I spare the guard")
    await table.lucas.say("/recap")
    assert "I spare the guard" in table.last.text
    assert "gaurd" not in table.last.text


async def test_a_greeting_doesnt_empty_the_recap(table, scene):
    await table.greg.say("I climb the wall", reply_to=scene)
    await table.lucas.say("Hi all, what did I miss?")
    await table.lucas.say("/recap")
    assert "I climb the wall" in table.last.text


async def test_a_mistyped_command_gets_a_hint_and_its_edit_is_obeyed(table):
    slip = await table.gm.say(KNIFE.replace("action", "actoin"))
    assert "Did you mean /action?" in table.last.text
    await table.gm.edit(slip, KNIFE)
    assert "Take the knife" in table.last.text
    assert "Did you mean" not in table.text


@pytest.mark.parametrize("typed", ["/roll2d6+1 stealth", "/roll stealth: 2d6 + 1"])
async def test_free_dice_run_together_or_after_their_label(table, typed):
    table.dice.next(2, 5)
    await table.lucas.say(typed)
    assert "2d6 + 1 · stealth" in table.last.text
    assert table.last.text.endswith("= 8")


async def test_free_dice_point_to_a_roll_that_is_waiting(table):
    await table.gm.say(KNIFE)
    table.dice.next(2, 5)
    await table.minerva.say("/roll d6")
    assert "open roll" not in table.last.text
    await table.lucas.say("/roll d6")
    assert "Your open roll still waits" in table.last.text
    await table.lucas.say("/roll")
    assert labels(table.last)[0] == "▸ Lucas · Assault"


async def test_a_hidden_roll_asked_for_in_the_group_isnt_rolled(table):
    table.dice.next(4)
    await table.lucas.say("/roll d20 find the secret")
    assert table.last.text.endswith("= 4")
    await table.gm.say("/roll d20 hidden")
    assert labels(table.last) == ["Open private chat"]


async def test_a_players_whisper_to_another_player_doesnt_go_to_the_gm(table):
    await table.gm.private.say("/start")
    await table.lucas.private.say("/whisper @minerva let us betray the GM")
    assert "only to the GM" in table.lucas.private.last.text
    assert "betray" not in table.gm.private.text


async def test_a_line_or_veil_typed_under_lines_is_asked_about(table):
    await table.lucas.private.say("/lines spiders")
    await table.lucas.private.tap("Veil")
    assert table.last.text == "A veil has been added: spiders"


async def test_a_whisper_carries_its_photo_and_isnt_changed_by_an_edit(table):
    gm, lucas = table.gm.private, table.lucas.private
    await lucas.say("/start")
    sent = await gm.say("/whisper @lucas The code is 1234", photo=b"map")
    assert [bool(message.photo) for message in lucas.messages[-2:]] == [True, False]
    await gm.edit(sent, "/whisper @lucas The code is 4321")
    assert "Send the correction as a new one" in gm.last.text


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("Should we go left or right?", ["left", "right"]),
        ("Rest here? It is dark, and we are hurt", ["Yes", "No"]),
        ("the roof or the river", ["the roof", "the river"]),
    ],
)
async def test_a_vote_on_one_line(table, typed, options):
    await table.gm.say(f"/vote {typed}")
    assert labels(table.last)[:-1] == options
