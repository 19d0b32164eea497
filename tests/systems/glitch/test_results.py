"""What the dice do, through the real bot."""

import pytest

from tests.systems.glitch.conftest import RELAY
from tests.table import button, labels

MARKS = {"Crit": "✅", "Hit": "✅", "Snag": "⚠️", "Error": "❌"}
COMPILE = "/encounter @lucas Compile"


async def test_a_typed_roll_takes_the_player_one_tap(table):
    await table.gm.say(RELAY)
    card = table.last
    assert "Exploit 2 = 2d\nCrit 3% · Hit 28% · Glitch 17%\nSnag 44% · Error 25%" in card.text
    assert card.rang == [table.lucas.id]
    table.dice.next(6, 2)
    assert await table.lucas.tap("Roll 2d") == "🎲 6 2 · Hit"
    assert set(table.last.rang) == {table.lucas.id, table.gm.id}
    assert "to narrate" in table.last.text


@pytest.mark.parametrize(
    ("dice", "notes", "result", "progress", "tokens"),
    [
        ((6, 4, 2, 2), "assets 1", "Crit", 3, (1, 0)),
        ((6, 4, 2), "", "Hit", 2, (0, 0)),
        ((6, 4, 2), "edge", "Crit", 3, (0, 0)),
        ((5, 1, 1), "edge", "Snag", 1, (1, 0)),
        ((3, 3), "-1d", "Error", 0, (0, 1)),
        ((6, 6, 2, 2, 2), "assets 2", "Crit", 3, (1, 0)),
    ],
)
async def test_the_worked_examples(table, roll, dice, notes, result, progress, tokens):
    await table.gm.say("/clock Relay 8")
    text = await roll(*dice, call=f"{COMPILE} (clock: Relay)", notes=notes)
    assert f"🎲 {' '.join(map(str, dice))}\n{MARKS[result]} {result}:" in text
    assert f"{progress} progress" in text
    await table.gm.say("/clocks")
    assert f"{progress}/8" in table.last.text
    assert f"Tokens: {tokens[0]}" in await table.lucas.sheet()
    assert f"Tokens: {tokens[1]}" in await table.gm.sheet("GM")


@pytest.mark.parametrize(("risk", "levels"), [("low", "11"), ("standard", "12"), ("high", "23")])
async def test_severity_follows_the_risk(table, roll, risk, levels):
    for face, name in ((4, "Fatigue"), (3, "Injury")):
        assert "to name the consequence" in await roll(face, 1, notes=f"risk {risk}")
        assert "the GM" in await table.lucas.tap(name)
        await table.gm.tap(name)
    sheet = await table.lucas.sheet()
    assert f"Fatigue (severity {levels[0]}), Injury (severity {levels[1]})" in sheet


async def test_the_gm_names_a_consequence_by_a_reply_and_a_tap(table, roll):
    await roll(2, 1)
    card = table.last
    await table.lucas.say("Ouch", reply_to=card)
    await table.gm.say("The relay spits sparks and the whole hall goes dark. " * 4, reply_to=card)
    assert "to name the consequence" in card.text
    await table.gm.say("nice roll lol", reply_to=card)
    assert "Consequences" not in await table.lucas.sheet()
    await table.gm.say("Burnt <deck>", reply_to=card)
    await table.gm.tap("Write: Burnt <deck>", on=card)
    assert "Consequences: Burnt <deck> (severity 2)\n" in await table.lucas.sheet()


async def test_a_waived_consequence_leaves_nothing(table, roll):
    await roll(2, 1)
    await table.gm.tap("Waive")
    assert "waived" in table.last.text
    assert "Consequences" not in await table.lucas.sheet()


async def test_a_consequence_named_beforehand_lands_by_itself_and_can_be_changed(table, roll):
    assert "burnt" not in await roll(6, 1, notes="consequence: burnt")
    assert "to narrate" in await roll(4, 1, notes="consequence: seen, chased, risk high")
    assert "seen, chased (severity 2)" in await table.lucas.sheet()
    await table.gm.tap("More")
    await table.gm.tap("Change consequence")
    await table.gm.tap("Name it")
    await table.gm.answer("Limping")
    assert "Consequences: Limping (severity 2)\n" in await table.lucas.sheet()


async def test_a_lost_item_comes_off_the_sheet_and_back_if_waived(table, roll):
    await table.lucas.say("/sheet item: Torch")
    await roll(2, 1)
    await table.gm.tap("Lost item")
    await table.gm.tap("Torch")
    sheet = await table.lucas.sheet()
    assert "Lost Torch (severity 2)" in sheet
    assert "Items" not in sheet
    for label in ("More", "Change consequence", "Waive"):
        await table.gm.tap(label)
    assert "Items: Torch\n" in await table.lucas.sheet()


async def test_organizing_rolls_the_enclave_and_troubles_it(table, roll):
    await table.minerva.say("/sheet Enclave resource: Barge")
    await table.gm.say("/organize @minerva Logistics Ration the water")
    await table.minerva.tap("2")
    await table.minerva.tap("Barge")
    table.dice.next(4, 4, 1)
    await table.minerva.tap("Roll 3d")
    await table.gm.tap("Conflict")
    await roll(3, 1, call="/organize @lucas logistics", notes="trouble: Flood")
    enclave = await table.greg.sheet("Enclave")
    assert "Logistics 2" in enclave
    assert "Conflict (minor trouble), Flood (major trouble)" in enclave
    assert "Tokens: 1" in await table.minerva.sheet()


async def test_downtime_has_tokens_but_no_consequence(table, roll):
    text = await roll(2, 2, call="/downtime @lucas Exploit")
    assert "a token for the GM" in text
    assert labels(table.last) == ["Narrated", "More"]
    assert "Consequences" not in await table.lucas.sheet()


async def test_a_token_is_spent_once_for_a_reason(table, roll):
    await roll(5, 5)
    await table.lucas.say("/sheet")
    await table.lucas.tap("Spend a glitch token")
    await table.lucas.answer("The lights flicker")
    assert "(0 left): The lights flicker" in table.text
    await table.lucas.say("/sheet")
    assert not button(table.last, "Spend")


async def test_undo_keeps_the_dice_and_lets_the_gm_mend_the_risk(table, roll):
    await table.gm.say("/clock Relay 4")
    await roll(4, 4, notes="clock: Relay, consequence: Seen")
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")
    sheet = await table.lucas.sheet()
    assert "Tokens: 0" in sheet
    assert "Seen" not in sheet
    for label in ("Edit stakes", "High risk", "Done", "Accept result"):
        await table.gm.tap(label)
    assert "🎲 4 4" in table.last.text
    assert "now 1/4" in table.last.text
    assert "Seen (severity 2)\nTokens: 1" in await table.lucas.sheet()


async def test_an_undone_roll_can_be_rolled_afresh(table, roll):
    await roll(1, 1)
    await table.gm.say("/undo")
    for label in ("Undo it", "More", "Roll afresh"):
        await table.gm.tap(label)
    table.dice.next(6, 1)
    assert "Hit" in await table.lucas.tap("Roll 2d")
    assert "Tokens: 0" in await table.gm.sheet("GM")


async def test_the_gm_plays_for_an_absent_player_after_a_restart(table):
    await table.gm.say(f"{RELAY} (edge)")
    await table.restart()
    table.dice.next(6, 1)
    await table.gm.tap("More")
    await table.gm.tap("Play for them")
    assert "Edge made it a Crit" in table.card("Played automatically").text
