"""Words typed as a spoiler stay covered, on the card, its buttons, its result and in lists."""

import pytest

from tests.features.rolls.test_consent import taps
from tests.features.scenes.rough import hidden, spoiler
from tests.table import labels


def assert_covered(room):
    assert any("Odalys" in message.text for message in room.messages)
    for message in room.messages:
        assert message.text.count("Odalys") == " ".join(hidden(message)).count("Odalys"), (
            message.text
        )
        assert "Odalys" not in " ".join(labels(message))


@pytest.mark.parametrize(
    ("typed", "dice", "moves"),
    [
        (
            "/action @lucas Assault\n+ Stop Odalys\n- Odalys cuts you (harm 1)",
            (6, 1),
            ["Roll 2d", "A"],
        ),
        ("/check @lucas Diplomacy 8 Charm Odalys", (2,), ["Roll d6"]),
        ("/encounter @lucas Exploit Trace Odalys", (6,), ["Roll 1d"]),
    ],
)
async def test_a_typed_spoiler_stays_covered(table, typed, dice, moves):
    await table.lucas.say("/sheet Assault 0, Diplomacy d6, Exploit 1")
    await table.gm.say(typed, entities=[spoiler(typed, "Odalys")])
    await table.lucas.say("/status")
    table.dice.next(*dice)
    for move in moves:
        assert_covered(table.lucas)
        await table.lucas.tap(move)
    assert_covered(table)
    assert "Odalys" not in table.board.text


async def test_so_does_one_in_an_answer(table):
    await table.gm.say("/action @lucas")
    await table.gm.tap("Sneak")
    await table.gm.answer("Follow Odalys", entities=[spoiler("Follow Odalys", "Odalys")])
    await taps(table.gm, "Nothing", "Call the roll")
    assert_covered(table)


@pytest.mark.parametrize(
    ("typed", "dice", "written"),
    [
        ("/action @lucas Assault\n- Bitten by Odalys (harm 2)", (1,), "harm 2: Bitten by …"),
        ("/encounter @lucas Exploit (consequence: Owe Odalys)", (1,), "severity 2: Owe …"),
    ],
)
async def test_a_spoiler_stays_off_the_sheet(table, typed, dice, written):
    await table.lucas.say("/sheet Assault 0, Exploit 1")
    await table.gm.say(typed, entities=[spoiler(typed, "Odalys")])
    table.dice.next(*dice)
    await table.lucas.tap("Roll 1d")
    assert written in table.last.text
    assert "Odalys" not in await table.lucas.sheet()
    if "encounter" in typed:
        await taps(table.gm, "More", "Change consequence", "Waive")
        assert "Owe" not in await table.lucas.sheet()


async def test_so_does_one_in_the_cost_of_a_bad_failure(table):
    await table.gm.say("/check @lucas Diplomacy d6 12")
    table.dice.next(1)
    await table.lucas.tap("Roll d6")
    await table.gm.tap("Add a consequence")
    await table.gm.answer("harm 1: Odalys bit", entities=[spoiler("harm 1: Odalys bit", "Odalys")])
    assert "harm 1: … bit" in table.last.text
    assert "Odalys" not in await table.lucas.sheet()
