"""A slice of play, whatever the server does with ephemeral messages."""

import pytest

from tests.table import EPHEMERAL_MODES, Table


@pytest.mark.parametrize("admin", [True, False])
@pytest.mark.parametrize("ephemeral", EPHEMERAL_MODES)
async def test_a_roll_is_called_by_buttons_and_played(stage, admin):
    table = await Table(stage).start(admin=admin)
    gm, lucas = table.gm, table.lucas
    await lucas.say("/sheet Assault 1")
    assert "Assault" in await lucas.sheet()
    await gm.say("/scene The docks")
    for label in ("Call a roll", "Lucas", "Assault"):
        await gm.tap(label)
    await gm.answer("Take the knife")
    await gm.answer("Get cut")
    await gm.tap("Harm 2")
    await gm.tap("Call the roll")
    table.dice.next(3, 1, 5)
    await lucas.tap("Roll 3d")
    await lucas.tap("A ·")
    assert "Take the knife" in table.bystander.last.text
    await lucas.say("/pause")
    assert "GM" in lucas.last.text
    await lucas.say("/x")
    assert "Paused by an X" in table.bystander.text
