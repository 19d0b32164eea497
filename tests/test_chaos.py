import pytest

from core.app.batch import APOLOGY
from tests.chaos import play
from tests.fuzz import fuzz


@pytest.mark.parametrize("seed", range(3))
async def test_random_play_meets_no_fault(stage, seed):
    """The stage fails on any logged error or malformed request, and the table on a mute tap."""
    table = await play(stage, seed, 250)
    assert "a fault of mine" not in table.text


async def test_jumbled_commands_meet_no_fault(table):
    table.dice.free = True
    await fuzz(table, 0, 300)
    assert APOLOGY not in table.text + table.gm.private.text
