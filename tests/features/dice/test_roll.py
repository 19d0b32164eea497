import pytest

from tests.table import labels


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("d20 +3 str +2 prof", [10], "d20 + 3 [str] + 2 [prof]\n🎲 [10] + 3 + 2 = 15"),
        ("２ｄ６＋３", [1, 2], "2d6 + 3\n🎲 [1, 2] + 3 = 6"),
        ("2d10 t8", [9, 2], "2d10>=8\n🎲 [9✓, 2] = 1\nCounts each 8–10 as a success."),
        (
            "d20+5 to hit, d8 damage",
            [10, 3],
            "d20 + 5 · to hit\n🎲 [10] + 5 = 15\nd8 · damage\n🎲 [3] = 3",
        ),
    ],
)
async def test_every_term_counts(table, typed, faces, shown):
    table.dice.next(*faces)
    await table.lucas.say(f"/roll {typed}")
    assert table.last.text == f"Lucas · {shown}"


async def test_a_refused_roll_throws_no_die_and_can_be_edited(table):
    sent = await table.lucas.say("/roll 2d6 fire 1d4 cold")
    assert '"1d4 cold"' in table.lucas.last.text
    table.dice.next(1, 2, 3)
    await table.lucas.edit(sent, "/roll 2d6 fire + 1d4 cold")
    assert table.last.text.endswith("[1, 2] + [3] = 6")


@pytest.mark.parametrize("typed", ["d20 hidden +4", "secret d20 perception", "d20, d8 (private)"])
async def test_a_roll_marked_hidden_anywhere_isnt_rolled_in_the_group(table, typed):
    await table.gm.say(f"/roll {typed}")
    assert labels(table.gm.last) == ["Open private chat"]


@pytest.mark.parametrize(
    "typed",
    ["d20 stab Sable now", "d20 [Sable] + 2", "d20 Sable + 2", "Sable d20", "d6, d8 # Sable"],
)
async def test_a_spoiler_in_a_label_stays_covered(table, typed):
    words = f"/roll {typed}"
    table.dice.free = True
    spoiler = {"type": "spoiler", "offset": words.index("Sable"), "length": 5}
    await table.lucas.say(words, entities=[spoiler])
    covered = [each for each in table.last.entities if each["type"] == "spoiler"]
    before = table.last.text.partition("Sable")[0]
    assert covered == [{**spoiler, "offset": len(before.encode("utf-16-le")) // 2}]
