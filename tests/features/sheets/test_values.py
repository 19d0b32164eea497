import pytest


@pytest.fixture
def system():
    return "any"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Stealth +3, STR 14", "Values: Stealth +3, STR 14"),
        ("Sleight of hand: −1 STR=14 AC 9", "Values: Sleight of hand -1, STR 14, AC 9"),
        ("Diplomacy+5; diplomacy +6", "Values: Diplomacy +6"),
        ("Slots L1 3, hp 20, hp -3", "Values: Slots L1 3\nHp: 17"),
        ("STR 14, Luck 0, remove str", "Values: Luck 0"),
        ("item: Sword +1", "Items: Sword +1"),
    ],
)
async def test_a_sheet_takes_any_values(table, typed, shown):
    await table.lucas.say(f"/sheet {typed}")
    assert await table.lucas.sheet() == f"Lucas\n{shown}"


async def test_a_sign_on_a_score_is_asked_about(table):
    await table.lucas.say("/sheet arrows 20, arrows -1")
    await table.lucas.tap("19")
    assert table.lucas.last.text == "Lucas\nValues: arrows 19"


async def test_values_are_set_by_buttons_rolled_and_undone(table):
    lucas = table.lucas
    await lucas.say("/sheet")
    await lucas.tap("Values")
    await lucas.answer("Stealth -2")
    table.dice.next(10)
    await lucas.say("/r d20+stealth")
    assert table.last.text == "Lucas · d20 + Stealth\n🎲 [10] + (-2) = 8"
    for label in ("Heal or remove", "Stealth"):
        await lucas.tap(label)
    assert "Stealth" not in await lucas.sheet()
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")
    assert "Stealth -2" in await lucas.sheet()


async def test_a_counter_that_is_set_reads_as_set(table):
    for typed, said in (("hp 12", "hp 12"), ("hp -3", "hp -3, now 9"), ("hp 5", "hp 5")):
        await table.lucas.say(f"/sheet {typed}")
        assert table.lucas.last.text == f"Lucas: {said}"
