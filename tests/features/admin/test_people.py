"""Whispers, safety, and people coming and going."""

import pytest

from core.features.admin import erasing
from core.store.models import MODELS, Entry, Game, Person, Seat
from tests.table import KNIFE, button, labels


def stored():
    return {model: list(model.select().tuples()) for model in MODELS}


async def test_whispers_go_both_ways_and_are_held_for_a_closed_chat(table):
    gm, greg = table.gm.private, table.greg.private
    await gm.say("/whisper Greg: The buyer is a cop.")
    assert "held" in gm.last.text
    assert button(table.last, "Open private chat")
    assert "cop" not in table.text
    await greg.say("/start todo")
    assert "The buyer is a cop." in greg.text
    await greg.tap("Reply")
    await greg.say("I knew it.")
    assert gm.last.text.endswith("from Greg\nI knew it.")


async def test_a_whisper_in_the_group_is_already_public(table):
    await table.lucas.say("/whisper I steal the gem")
    assert "whole group can read" in table.last.text
    assert button(table.last, "Open private chat")["url"].endswith("whisper")


async def test_hidden_dice_are_revealed_by_a_button(table):
    table.dice.next(13)
    await table.gm.private.say("/roll d20 perception")
    assert "perception" not in table.text
    await table.gm.private.tap("Reveal")
    assert table.last.text.endswith("= 13")


async def test_an_x_pauses_the_scene_and_stores_no_author(table):
    minerva = table.minerva.private
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/scene The cellar.")
    await table.gm.say(KNIFE)
    roll, old_button = table.last, button(table.last, "Roll")["callback_data"]
    await minerva.say("/todo")
    await minerva.tap("Refresh")

    def traces():
        rows = stored()
        hers = [row for model in MODELS for row in rows[model] if minerva.id in row]
        return len(hers), list(Seat.select(Seat.acted_at).tuples())

    before = traces()
    await minerva.say("/x")
    await minerva.say("/line spiders")
    assert traces() == before
    assert Entry.select().order_by(Entry.id.desc()).get().seat is None
    assert "Minerva" not in table.card("paused the scene").text
    assert "paused by an X" in await table.lucas.press(roll, old_button)
    await table.skip(days=2.5)
    assert not [m for m in table.messages if "🔔" in m.text and m.rang != [table.gm.id]]
    await table.gm.tap("Carry on")
    assert button(table.card("Take the knife"), "Roll 3d")
    await table.lucas.say("/lines")
    assert "spiders" in table.last.text


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_an_x_about_an_old_scene_and_one_in_the_group(table):
    await table.gm.say("/scene The cellar.")
    for label in ("More", "End scene"):
        await table.gm.tap(label)
    await table.gm.say("/scene The roof.")
    await table.greg.private.say("/x")
    await table.greg.private.tap("The cellar")
    assert "It is about “The cellar.”" in table.text
    await table.gm.tap("Carry on")
    said = await table.greg.say("/x")
    assert said.deleted
    assert "Paused by an X" in table.card("The roof").text


async def test_a_veil_is_added_by_buttons(table):
    greg = table.greg.private
    await greg.say("/start lines")
    await greg.tap("Add a veil")
    await greg.say("torture")
    assert table.last.text == "A veil has been added: torture"


async def people(table, *labels):
    await table.gm.say("/gm")
    for label in labels:
        await table.gm.tap(label, on=table.last)


async def test_a_co_gm_can_run_the_game_and_it_can_be_handed_over(table):
    await people(table, "Minerva", "Make co-GM")
    await table.minerva.say("/clock Alarm 4")
    assert "Alarm" in table.board.text
    await people(table, "Lucas", "Hand the game over", "Hand it over")
    await table.gm.say("/clock Alarm +1")
    assert "/join" in table.last.text
    await table.lucas.say("/clock Alarm +1")
    assert "Alarm 1/4" in table.board.text


async def test_leaving_settles_open_prompts_and_keeps_the_character(table):
    await table.lucas.say("/sheet Assault 3")
    await table.gm.say("/scene Night.")
    await table.gm.say(KNIFE)
    table.group.leave(table.lucas.user)
    await table.settle()
    assert "Lucas" not in table.board.text
    table.group.join(table.lucas.user)
    await table.lucas.say("/join")
    assert "Assault 3" in await table.lucas.sheet()
    await table.gm.say("/leave")
    assert "would have no GM" in table.last.text


async def test_a_removed_player_stays_out_until_let_back(table):
    await people(table, "Greg", "Remove from the game")
    assert "took you out" in await table.greg.tap("Join")
    await people(table, "Greg", "Let them")
    assert "You are in" in await table.greg.tap("Join")


async def test_only_a_group_admin_replaces_a_gm_and_only_one_who_has_gone(table):
    table.group.admins.append(table.minerva.user)
    await table.minerva.say("/gm")
    assert labels(table.last) == ["Close"]
    table.group.leave(table.gm.user)
    await table.lucas.say("/gm")
    await table.lucas.tap("Me")
    assert "Only a group admin" in table.last.text
    await table.minerva.say("/gm")
    await table.minerva.tap("Greg")
    assert "has made Greg the GM" in table.last.text


async def test_ending_archives_and_deleting_is_a_separate_step(table):
    await table.gm.say("/clock Alarm 4 every 1h")
    await table.gm.say(KNIFE)
    await table.gm.say("/endgame")
    await table.gm.tap("End the game")
    last = table.last
    await table.skip(days=40)
    assert table.last is last
    assert Game.get().status == "ended"
    for label in ("Delete its data", "Delete for good"):
        await table.gm.tap(label)
    assert not Game.select().count() + Seat.select().count() + Entry.select().count()
    await table.gm.say("/newgame")
    assert button(table.last, "Join")


async def test_an_ended_game_can_be_reopened(table):
    await table.gm.say("/clock Alarm 4 every 1h")
    await table.gm.say("/endgame")
    for label in ("End the game", "Reopen it"):
        await table.gm.tap(label)
    await table.skip(hours=1.1)
    assert "Alarm 1/4" in table.board.text


async def test_deleting_my_data_leaves_nothing_of_mine(table, monkeypatch):
    monkeypatch.setattr(erasing, "ERASED_AT_ONCE", 2)
    await table.gm.say("/scene Night.")
    await table.lucas.say("Another's words.", reply_to=table.card("🎬"))
    await table.greg.say("My own words.", reply_to=table.card("🎬"))
    greg = table.greg.private
    await table.gm.private.say("/start")
    await greg.say("/whisper My own secret.")
    await greg.say("/me Berlin")
    await greg.tap("Delete my data…")
    await greg.tap("Delete my data", on=greg.last)
    assert not Person.get_or_none(id=greg.id)
    dump = repr(stored())
    assert str(greg.id) not in dump
    assert "My own" not in dump
    assert "Another's words." in dump


async def test_an_ended_game_can_still_be_exported_beside_the_next(table):
    await table.gm.say("/endgame")
    await table.gm.tap("End the game")
    await table.gm.say("/newgame check")
    assert "The Heist 2 · Checks" in table.text
    await table.gm.say("/export md")
    await table.gm.tap("The Heist (ended)")
    assert b"Lucas" in table.last.document.data
