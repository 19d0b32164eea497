import pytest

from tests.table import labels

AXE = "/macro axe d20+Assault to hit, d8+3 damage"


async def test_a_formula_takes_numbers_from_the_rollers_sheet(table):
    await table.lucas.say("/sheet Assault 2, stress 3, Diplomacy d8")
    table.dice.next(10)
    await table.lucas.say("/roll d20 + assault - Stress")
    assert table.last.text == "Lucas · d20 + Assault - stress\n🎲 [10] + 2 - 3 = 9"
    for person, name in ((table.minerva, "Assault"), (table.lucas, "Diplomacy")):
        await person.say(f"/roll d20+{name}")
        assert f'no number for "{name}"' in person.last.text


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("AXE", [10, 4], "d20 + Assault · axe · to hit\n🎲 [10] + 3 = 13\nd8 + 3 · damage"),
        ("axe adv", [2, 10, 4], "[10] (dropped 2) + 3 = 13\nd8 + 3 · damage\n🎲 [4] + 3 = 7"),
        ("axe +d4 goblin", [10, 1, 4], "· axe · to hit · goblin\n🎲 [10] + 3 + [1] = 14"),
        ("axe d6", [5], "Lucas · d6 · axe\n🎲 [5] = 5"),
    ],
)
async def test_a_saved_roll_follows_the_sheet(table, typed, faces, shown):
    for words in ("/sheet Assault 2", AXE, "/sheet Assault 3"):
        await table.lucas.say(words)
    for lucas in (table.lucas, table.lucas.private):
        table.dice.next(*faces)
        await lucas.say(f"/r {typed}")
        assert shown in lucas.last.text


async def test_rolls_are_saved_rolled_and_removed_by_buttons(table):
    lucas = table.lucas
    await lucas.say("/roll")
    await lucas.tap("Saved…")
    await lucas.tap("New…")
    await lucas.answer("great axe: d12+1")
    table.dice.next(7, 8)
    await lucas.tap("great axe", on=lucas.last)
    assert table.last.text.endswith("[7] + 1 = 8")
    await lucas.say("/roll")
    await lucas.tap("great axe", on=lucas.last)
    assert table.last.text.endswith("[8] + 1 = 9")
    await table.minerva.say("/r great axe")
    assert "can't read" in table.minerva.last.text
    await lucas.say("/macro")
    for label in ("Remove…", "great axe"):
        await lucas.tap(label, on=lucas.last)
    assert labels(lucas.last) == ["New…", "Close"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("bow d8", "bow: d8\nTap"),
        ("remove Bow", "No saved rolls"),
        ("remove sling", "No saved roll is called"),
        ("axe", "Give a name"),
        ("d20+5 axe", "Give a name"),
        ("adv d20", "Give a name"),
        ("axe d20+Luck", "no number for"),
    ],
)
async def test_typed_macros(table, typed, answer):
    await table.lucas.say("/macro Bow = d6")
    await table.lucas.say(f"/macro {typed}")
    assert answer in table.lucas.last.text


async def test_saved_rolls_of_two_words_are_kept_apart_and_roll_together(table):
    await table.lucas.say("/macro great axe d12+3")
    await table.lucas.say("/macro great sword 2d6")
    table.dice.next(7, 1, 2)
    await table.lucas.say("/r great axe, great sword +1")
    assert table.last.text == (
        "Lucas · d12 + 3 · great axe\n🎲 [7] + 3 = 10\n2d6 + 1 · great sword\n🎲 [1, 2] + 1 = 4"
    )
