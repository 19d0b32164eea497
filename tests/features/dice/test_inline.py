import pytest

from core.store.models import Entry
from core.text import plain
from tests.table import with_ephemerals


@pytest.fixture
async def post(table):
    await table.gm.say("/scene The docks")
    card = table.with_button("Act")
    return lambda words, **how: table.lucas.say(words, reply_to=card, **how)


def story():
    return [plain(entry.text) for entry in Entry.select().where(Entry.kind == "post")]


async def test_dice_in_a_post_are_rolled_shown_and_kept(table, post):
    await table.lucas.say("/sheet Assault 2")
    await table.lucas.say("/macro axe d8")
    table.dice.next(13, 3, 4)
    await post("I swing [[d20+assault]] for [[axe]] and [[d4 [fire]]].")
    results = ["d20 + Assault 🎲 [13] + 2 = 15", "d8 · axe 🎲 [3] = 3", "d4 [fire] 🎲 [4] = 4"]
    assert table.card("🎲 [13]").text == "Lucas · " + "\n".join(results)
    assert story() == ["I swing ⟦{}⟧ for ⟦{}⟧ and ⟦{}⟧.".format(*results)]


@pytest.mark.parametrize(
    ("edit", "kept", "told"),
    [
        ("I duck [[d20]]!", "I duck ⟦d20 🎲 [2] = 2⟧!", False),
        ("I win.", "I win. ⟦d20 🎲 [2] = 2⟧", False),
        ("I swing [[d20+9]]", "I swing [[d20+9]] ⟦d20 🎲 [2] = 2⟧", True),
    ],
)
@with_ephemerals
async def test_an_edit_never_rolls_again(table, post, edit, kept, told):
    table.dice.next(2)
    sent = await post("I swing [[d20]]")
    for _ in range(2):
        await table.lucas.edit(sent, edit)
    assert story() == [kept]
    assert table.lucas.text.count("An edit never rolls") == told


@pytest.mark.parametrize("bad", ["2d6x2", "Odalys", "d20 secret", "1000d6"])
@with_ephemerals
async def test_a_bad_roll_costs_neither_the_post_nor_the_other_rolls(table, post, bad):
    table.dice.next(5)
    await post(f"[[d6]] then [[{bad}]]")
    assert story() == [f"⟦d6 🎲 [5] = 5⟧ then [[{bad}]]"]
    assert table.lucas.card("wasn't rolled").text.startswith(f"[[{bad}]] ")


@with_ephemerals
async def test_a_post_full_of_dice_stops_at_the_limit(table, post):
    table.dice.free = True
    await post("[[d6]]" * 600)
    assert story()[0].count("🎲") == 20
    assert "1 to 20 rolls" in table.lucas.text


async def test_a_roll_under_a_spoiler_stays_covered(table, post):
    table.dice.next(5)
    await post("I [[d6 Sable]]", entities=[{"type": "spoiler", "offset": 7, "length": 5}])
    [cover] = [each for each in table.card("Sable").entities if each["type"] == "spoiler"]
    assert (cover["offset"], cover["length"]) == (len("Lucas · "), len("d6 · Sable 🎲 [5] = 5") + 1)


@pytest.mark.parametrize("command", ["/scene", "/as Odalys:"])
async def test_the_gms_prose_rolls_once(table, command):
    table.dice.next(4)
    await table.gm.say(f"{command} There are [[d6]] guards.")
    assert "d6 🎲 [4] = 4" in table.text
    assert any("⟦d6 🎲 [4] = 4⟧ guards" in plain(entry.text) for entry in Entry.select())
