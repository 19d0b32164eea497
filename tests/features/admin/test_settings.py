import pytest

from core.i18n import _
from core.store.models import Game
from core.systems import CONTENT
from tests.table import labels


@pytest.mark.parametrize(
    ("label", "name"), [("Tidy", "tidy"), ("Personal menus", "personal_menus")]
)
async def test_a_table_can_turn_off_what_keeps_the_group_clear(table, label, name):
    await table.gm.say("/settings")
    await table.gm.tap("Tidy and menus")
    for on in (False, True):
        await table.gm.tap(label)
        assert getattr(Game.get().settings, name) is on


async def test_the_dice_systems_optional_rules_are_switches(table):
    await table.gm.say("/settings")
    for on in (["stress"], []):
        await table.gm.tap(CONTENT["outcomes"].options["stress"])
        assert Game.get().settings.options == on


async def test_the_lobby_has_five_buttons_and_every_system_behind_more(table):
    lobby = table.with_button("Join")
    assert labels(lobby) == ["Join", "Open private chat", "Set a scene", "Call a roll", "More"]
    await table.gm.tap("More", on=lobby)
    for content in CONTENT.values():
        await table.gm.tap(_(content.title))
        assert content.title in table.card("GM: Greta").text


async def test_a_gm_with_no_character_is_warned_and_can_stay_as_a_player(table):
    await table.gm.say("/gm @lucas")
    await table.gm.tap("Hand the game over")
    assert "takes you out of the game" in table.gm.last.text
    await table.gm.tap("Hand over, stay as a player")
    assert "GM: Lucas\nPlayers: Greta, Lucas" in table.card("GM: Lucas").text
    assert "had no character" not in table.text
