"""Whose language each text is in. The pseudo-locale stands for a catalog, under the code "ru"."""

import pytest

from core import languages
from tests.locales.pseudo import disguised, pseudo
from tests.table import KNIFE, Table, labels, with_ephemerals


@pytest.fixture(autouse=True)
def catalog(monkeypatch):
    load = languages.load
    monkeypatch.setattr(languages, "codes", lambda: ["en", "ru"])
    monkeypatch.setattr(languages, "load", lambda code: pseudo() if code == "ru" else load(code))
    languages.nearest.cache_clear()
    yield
    languages.nearest.cache_clear()


async def test_a_table_changes_language_and_its_open_cards_follow(table):
    await table.gm.say(KNIFE)
    await table.gm.say("/settings")
    for label in ("🌐 Language", "Русский"):
        await table.gm.tap(label)
    assert disguised("Waiting on") in table.card("Take the knife").text
    assert disguised("Waiting on") in table.board.text
    assert disguised("That is for") in await table.minerva.tap("1", on=table.card("Take the knife"))


@with_ephemerals
async def test_what_only_one_person_sees_is_in_their_own_language(table):
    await table.lucas.private.say("/language Russian")
    await table.lucas.say("/sheet Assault 1")
    assert "Lucas" in table.lucas.last.text
    await table.gm.say("/scene The docks")
    assert await table.lucas.tap("Pass") == disguised("Passed.")
    assert await table.minerva.tap("Pass") == "Passed."
    assert "Passed: Lucas, Minerva" in table.card("The docks").text
    await table.lucas.say("/pause")
    assert table.lucas.last.text.startswith(disguised("Only the GM can do that."))
    await table.lucas.say("/status")
    assert disguised("Close") in labels(table.lucas.last)
    await table.lucas.say("/leave")
    assert "Lucas has left the game" in table.bystander.last.text


async def test_a_player_follows_the_table_until_they_choose_and_cant_set_the_tables(table):
    await table.gm.say("/language ru")
    await table.lucas.private.say("/todo")
    assert disguised("Nothing waits on you") in table.lucas.private.last.text
    await table.lucas.say("/language en")
    await table.lucas.private.say("/todo")
    assert "Nothing waits on you" in table.lucas.private.last.text
    await table.gm.say("/scene The docks")
    assert disguised("Waiting on") in table.card("The docks").text


async def test_a_new_game_takes_its_gms_app_language_unless_one_was_chosen(stage):
    for chosen, expected in (("", disguised("Players")), ("en", "Players")):
        table = Table(stage)
        table.gm.user.language_code = "ru-RU"
        await table.add_bot()
        assert disguised("runs tabletop games") in table.last.text
        if chosen:
            await table.gm.tap(disguised("🌐 Language"))
            await table.gm.tap("English")
        await table.gm.say("/newgame")
        assert expected in table.text


async def test_the_command_menu_is_set_for_each_apps_language(table):
    menus = {
        call.params.get("language_code"): call.params["commands"][0]["description"]
        for call in table.server.calls
        if call.method == "setMyCommands" and call.params["scope"].get("chat_id")
    }
    assert menus == {None: "Set a scene", "ru": disguised("Set a scene")}


async def test_an_unknown_language_gets_the_list(table):
    await table.gm.say("/language Klingon")
    assert "I don't have that language" in table.gm.last.text
    assert "✓ English" in labels(table.gm.last)
