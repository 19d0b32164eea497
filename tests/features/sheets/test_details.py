import pytest

from core.sheets import MOST_TEXTS
from core.store.models import PromptRow, Seat
from core.store.profiles import ProfileRow
from tests.table import labels, with_ephemerals

CLEAVE = "when a foe drops, add 1d6; then hit another, and lose 1 stress."
LONG = "You see in the dark as if it were dusk and know at a glance who has been here before"


async def details(person, whose=""):
    await person.say(f"/sheet {whose}")
    await person.tap("Details", on=person.last)
    return person.last.text


async def test_a_typed_change_is_confirmed_in_one_line(table):
    await table.lucas.say("/sheet item: rope")
    await table.lucas.say("/sheet Sneak 2, stress +1")
    assert table.lucas.last.text == "Lucas: Sneak 2 · stress +1, now 1"
    await table.lucas.say("/sheet Sneak 2")
    assert table.lucas.last.text == "Nothing has changed."


@pytest.mark.parametrize(
    ("typed", "name", "text"),
    [
        (f"xp 1, ability: Cleave: {CLEAVE}", "Cleave", CLEAVE),
        (f"ability: Night eyes — {LONG}", "Night eyes", LONG),
        (f"ability: {LONG}", "You see in the dark as if it we…", LONG),
        ("ability: Wall: " + "я" * 500, "Wall", "я" * 500),
    ],
)
async def test_a_note_has_a_short_name_and_a_long_text(table, typed, name, text):
    await table.lucas.say(f"/sheet {typed}")
    assert f"Abilities: {name}" in (await table.lucas.sheet()).split("\n")
    assert await details(table.minerva, "Lucas") == f"Lucas\n{name}: {text}"
    assert max(len(str(seat.sheet)) for seat in Seat.select()) < 200


async def test_a_text_is_limited_and_never_swallows_a_change(table):
    lucas = table.lucas
    await lucas.say("/sheet ability: Wall: " + "я" * 501)
    assert "the limit is 500" in lucas.last.text
    await lucas.say("/sheet item: Map: torn, stress 2")
    await lucas.tap("Separate changes")
    assert lucas.last.text == "Lucas\nItems: Map\nStress: 2"
    assert await details(lucas) == "Lucas\nMap: torn"


async def test_a_text_is_replaced_and_comes_back_only_with_an_undo(table):
    lucas = table.lucas
    for words in ("item: Map: torn", "item: Map: mended", "remove Map"):
        await lucas.say(f"/sheet {words}")
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")
    assert await details(lucas) == "Lucas\nMap: mended"
    for words in ("remove Map", "item: Map"):
        await lucas.say(f"/sheet {words}")
    assert await details(lucas) == "Lucas"


async def test_the_texts_of_removed_notes_make_way(table):
    await table.lucas.say("/sheet item: Map: torn")
    for batch in "abc":
        await table.lucas.say("/sheet " + "\n".join(f"item: {batch}{n}: x" for n in range(50)))
        await table.lucas.say("/sheet " + "\n".join(f"remove {batch}{n}" for n in range(50)))
    assert len(ProfileRow.get().profile.texts) == MOST_TEXTS
    assert await details(table.lucas) == "Lucas\nMap: torn"


async def test_details_are_written_by_buttons(table):
    lucas = table.lucas
    await lucas.say("/sheet item: Map")
    await details(lucas)
    await lucas.tap("Description…")
    await lucas.answer("Tall, and grey.")
    for label in ("Rule text…", "Map"):
        await lucas.tap(label, on=lucas.last)
    await lucas.answer("Of the docks.")
    await lucas.tap("Portrait…")
    await lucas.answer("", photo=b"face")
    assert lucas.last.text == "Lucas\nTall, and grey.\nMap: Of the docks."
    await lucas.tap("Remove portrait")
    assert ProfileRow.get().profile.portrait is None
    await details(table.minerva, "Lucas")
    assert "Description…" not in labels(table.minerva.last)


async def test_a_portrait_opens_and_closes_with_the_sheet(table):
    lucas = table.lucas.private
    await lucas.say("/sheet description: Tall; grey, and tired", photo=b"face")
    before = len(lucas.messages)
    await lucas.say("/sheet")
    portrait, sheet = lucas.messages[before:]
    assert portrait.photo
    assert sheet.text.startswith("Lucas\nTall; grey, and tired\n")
    await lucas.tap("Close", on=sheet)
    assert len(lucas.messages) == before
    await table.minerva.say("/sheet @lucas", photo=b"face")
    assert "Only its player" in table.minerva.last.text


async def test_the_gms_details_are_secret(table):
    gm = table.gm
    await gm.private.say("/sheet GM item: Zplan: Zburn it\ndescription: Zmole", photo=b"face")
    assert "Zburn" in await details(gm.private, "GM")
    for words in ("/sheet GM", "/sheet GM item: x", "/give @lucas Zpla", "/give @lucas"):
        await gm.say(words)
    for secret in ("Zplan", "Zburn", "Zmole"):
        assert secret not in gm.shown
    assert not any(message.photo for message in gm.messages)


async def test_the_same_consequence_is_counted_on_one_line(table):
    await table.lucas.say("/sheet harm 1: cut, harm 2: cut, harm 1: cut")
    assert "Harm: cut ×2 (harm 1), cut (harm 2)" in await table.lucas.sheet()


async def test_a_sheet_that_is_open_twice_is_current_in_both(table):
    await table.lucas.private.say("/sheet")
    await table.gm.say("/sheet @lucas stress 2")
    await table.gm.say("/sheet @lucas description: Tired")
    assert table.lucas.private.last.text == "Lucas\nTired\nStress: 2"


async def test_everyone_gets_a_change_as_one_move(table):
    gm = table.gm
    await gm.say("/sheet @lucas xp 2, item: Torch")
    await gm.say("/sheet @all xp +1, remove Torch")
    assert table.last.text.split("\n") == [
        "Lucas: xp +1, now 3 · no longer has item: Torch",
        "Minerva: xp +1, now 1",
        "Greg: xp +1, now 1",
    ]
    await gm.say("/undo")
    await gm.tap("Undo it")
    assert [await gm.sheet(name) for name in ("Lucas", "Greg")] == [
        "Lucas\nItems: Torch\nXp: 2",
        "Greg\nNothing yet.",
    ]
    await gm.say("/sheet @minerva @greg grit 2")
    await gm.tap("New counter")
    assert table.last.text == "Minerva: grit 2\nGreg: grit 2"
    await table.lucas.say("/sheet @all xp +1")
    assert "Only its player and the GM" in table.lucas.last.text


@pytest.mark.parametrize("system", ["outcomes", "checks", "glitch"])
async def test_every_system_has_a_party_sheet(table):
    await table.lucas.say("/sheet party coin 30")
    assert "Coin: 30" in await table.greg.sheet("Party")


async def test_a_confirmation_costs_later_moves_nothing(table):
    for _ in range(3):
        await table.lucas.say("/sheet xp +1")
    await table.lucas.tap("The sheet")
    assert PromptRow.select().where(PromptRow.kind == "sheet", PromptRow.open).count() == 1


@with_ephemerals
async def test_a_sheet_is_shown_to_the_table_only_when_asked(table):
    await table.lucas.say("/sheet xp 4, name: Vex")
    assert table.lucas.last.text.startswith("Vex: xp 4")
    await table.lucas.tap("The sheet")
    assert "Xp: 4" not in table.bystander.text
    await table.lucas.tap("Show the table")
    assert "Vex\nXp: 4" in table.bystander.text


@pytest.mark.parametrize("system", ["checks"])
@pytest.mark.parametrize("weapon", ["Knife d8", "Knife (d8)", "d8 Knife"])
async def test_weapons_and_health(table, weapon):
    await table.lucas.say(f"/sheet weapon: {weapon}, hp -6")
    await table.lucas.say("/give Greg knife")
    assert "Health: 9 · serious" in await table.lucas.sheet()
    assert "Weapons: Knife (d8)" in await table.greg.sheet()
    await table.lucas.say("/sheet remove health")
    assert "Health: 15" in await table.lucas.sheet()
