import pytest

from tests.features.archive import campaign
from tests.released.make import GAME_FILE


@pytest.fixture
async def played(table):
    await campaign.play(table)
    return table


@pytest.fixture
def sample():
    """The file of such a game, without the wait for playing it."""
    return GAME_FILE.read_bytes()
