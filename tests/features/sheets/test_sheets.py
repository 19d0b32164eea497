from tests.table import KNIFE, button, labels


async def test_a_sheet_is_typed_in_any_case_and_spacing(table):
    await table.lucas.say(
        "/sheet ASSAULT=1  sneak 2 dots; Diplomacy D6, stress 2\nitem: rope, level 2 harm: cut hand"
    )
    await table.lucas.say("/sheet stress +1, heal Cut Hand, name: Vex")
    sheet = await table.lucas.sheet()
    for line in ("Vex", "Actions: Assault 1, Sneak 2", "Diplomacy d6", "Items: rope", "Stress: 3"):
        assert line in sheet
    assert "cut hand" not in sheet


async def test_what_is_unclear_is_asked_and_the_rest_is_kept(table):
    await table.lucas.say("/sheet Asault 1, Sneak 9, a grappling hook, Grasp 3")
    assert "Grasp 3" in table.last.text
    for label in ("Assault", "4", "Items"):
        await table.lucas.tap(label, on=table.last)
    assert "Assault 1, Grasp 3, Sneak 4\nItems: a grappling hook" in table.last.text


async def test_a_sheet_is_edited_by_buttons(table):
    lucas = table.lucas.private
    await lucas.say("/sheet")
    for label in ("Ratings", "Locate", "3", "Back", "Add…", "Harm", "harm 3"):
        await lucas.tap(label)
    await lucas.say("bad knee")
    for label in ("Heal or remove", "One level less", "Back", "Counters", "New, or set"):
        await lucas.tap(label)
    await lucas.say("grit")
    await lucas.tap("+1 grit")
    assert "Actions: Locate 3\nHarm: bad knee (harm 2)\nGrit: 1" in await table.lucas.sheet()


async def test_players_edit_their_own_and_the_gm_anyones(table):
    await table.minerva.say("/sheet @lucas Assault 4")
    assert "Only its player and the GM" in table.last.text
    await table.gm.say("/sheet Assault 2")
    await table.gm.tap("Lucas")
    assert "Assault 2" in await table.minerva.sheet("Lucas")
    await table.minerva.say("/recap")
    assert "Lucas: Assault 2" in table.last.text


async def test_a_counter_never_goes_below_zero(table):
    await table.lucas.say("/sheet stress -1")
    assert "Not enough stress" in table.last.text


async def test_a_retired_character_makes_way_for_a_blank_one(table):
    await table.lucas.say("/sheet Assault 3")
    await table.gm.say(KNIFE)
    for label in ("The sheet", "Retire", "Retire them"):
        await table.lucas.tap(label)
    assert "cancelled" in table.card("Lucas · Assault").text
    await table.gm.say(KNIFE)
    assert "How many dots" in table.last.text


async def test_the_gm_renames_adds_and_drops_actions(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    await table.gm.say("/settings")
    for label in ("Traits", "Actions", "Assault", "Rename"):
        await table.gm.tap(label)
    await table.gm.answer("Brawl")
    await table.gm.tap("Add one")
    await table.gm.answer("Hack")
    for label in ("Drive", "Drop it"):
        await table.gm.tap(label)
    assert button(table.card("Lucas · Brawl"), "Roll 3d")
    await table.gm.say("/action @lucas\n+ Get in")
    assert "Hack" in labels(table.last)
    assert "Drive" not in labels(table.last)
