import pytest

from tests.features.sheets.test_details import details


@pytest.fixture
async def lucas(table):
    await table.lucas.say(
        "/sheet coin 1,200, stress 2, item: Torch, item: Torch, item: Rope: 50 ft"
    )
    return table.lucas


async def test_a_gift_is_one_move(table, lucas):
    await lucas.say("/give @minerva rope, 2 torch, 1,000 coin")
    assert table.last.text == "🎁 Lucas → Minerva: Rope, Torch ×2 and 1000 coin"
    assert await lucas.sheet() == "Lucas\nCoin: 200\nStress: 2"
    assert await details(table.minerva) == "Minerva\nRope: 50 ft"
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")
    assert await lucas.sheet() == "Lucas\nItems: Rope, Torch ×2\nCoin: 1200\nStress: 2"
    assert await table.minerva.sheet() == "Minerva\nNothing yet."


@pytest.mark.parametrize(
    ("who", "typed", "taps", "line"),
    [
        ("lucas", "party coin 20", [], "Lucas → The party: 20 coin"),
        ("lucas", "Rope to Greg", [], "Lucas → Greg: Rope"),
        ("lucas", "Rope", ["Greg"], "Lucas → Greg: Rope"),
        ("lucas", "Greg coin", ["10"], "Lucas → Greg: 10 coin"),
        ("lucas", "", ["Minerva", "Torch"], "Lucas → Minerva: Torch"),
        ("gm", "Greg Rope from @lucas", [], "Lucas → Greg: Rope"),
        ("gm", "Greg", ["From…", "Lucas", "coin", "1200"], "Lucas → Greg: 1200 coin"),
        ("greg", "Boat from party", [], "The party → Greg: Boat"),
    ],
)
async def test_ways_to_give(table, lucas, who, typed, taps, line):
    await lucas.say("/sheet party item: Boat")
    person = getattr(table, who)
    await person.say(f"/give {typed}")
    for label in taps:
        await person.tap(label, on=person.last)
    assert table.last.text == f"🎁 {line}"


async def test_giving_from_the_sheet_with_a_typed_amount(table, lucas):
    await lucas.say("/sheet")
    for label in ("Give…", "Greg", "coin", "Other…"):
        await lucas.tap(label, on=lucas.last)
    await lucas.answer("37")
    assert table.last.text == "🎁 Lucas → Greg: 37 coin"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Greg Rope, 3 Torch", "of the 2 there"),
        ("Greg 0 coin", "give 1 or more"),
        ("Greg -5 coin", "has no “-5 coin”"),
        ("Greg Roep", "Did you mean Rope?"),
        ("Greg 1 stress", "has no “1 stress” to give"),
        ("@all Rope", "one at a time"),
        ("Lucas Rope", "someone else"),
        ("@nobody Rope", "not a player here"),
        ("Lucas Lamp from Greg", "Only its player"),
    ],
)
async def test_a_refused_gift_moves_nothing(table, lucas, typed, why):
    await lucas.say(f"/give {typed}")
    assert why in lucas.last.text
    assert await lucas.sheet() == "Lucas\nItems: Rope, Torch ×2\nCoin: 1200\nStress: 2"


@pytest.mark.parametrize("command", ["/sheet @all xp +1", "/give @minerva 1 coin from @lucas"])
async def test_an_edit_after_the_change_is_answered(table, command):
    await table.lucas.say("/sheet coin 5")
    sent = await table.gm.private.say(command)
    await table.gm.private.edit(sent, command.replace("1", "2"))
    assert "An edit doesn't change a sheet again" in table.gm.private.last.text
    assert "2" not in await table.minerva.sheet()


async def test_plurals_and_articles_are_understood(table):
    await table.lucas.say("/sheet coin 5, item: Torch, item: Torch, item: Rope")
    await table.lucas.say("/give to Minerva 2 torches, the rope, 3 coins")
    assert table.last.text == "🎁 Lucas → Minerva: Torch ×2, Rope and 3 coin"


async def test_a_gm_is_told_how_to_grant_something_new(table):
    await table.gm.say("/give @lucas Sword")
    assert "/sheet @name item: Sword" in table.gm.last.text
