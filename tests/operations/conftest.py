import pytest

from tests.operations.host import Host
from tgbot.practice.server import Server


@pytest.fixture
def haste():
    """None: commits are timed and synced as they are for a host."""


@pytest.fixture
async def host(tmp_path):
    """With no bot running."""
    server = Server()
    await server.start()
    yield Host(server, tmp_path / "state" / "slowdice.db")
    await server.stop()


@pytest.fixture
def operator(stage):
    """At a terminal beside the stage's bot."""
    return Host(stage.server, stage.db_path)
