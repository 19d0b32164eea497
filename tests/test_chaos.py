import pytest

from tests.chaos import play


@pytest.mark.parametrize("seed", range(3))
async def test_random_play_meets_no_fault(stage, seed):
    """The stage fails on any logged error or malformed request, and the table on a mute tap."""
    table = await play(stage, seed, 250)
    assert "a fault of mine" not in table.text
