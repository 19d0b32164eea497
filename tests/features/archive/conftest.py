import pytest

from tests.features.archive import campaign
from tests.released.make import HERE


@pytest.fixture
async def played(table):
    await campaign.play(table)
    return table


@pytest.fixture
def sample():
    """The file of such a game, without the wait for playing it. It is of version 1."""
    return (HERE / "0.1.0" / "game.json").read_bytes()
