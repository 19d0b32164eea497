import logging

import pytest
from hypothesis import settings

from tests.table import EPHEMERAL_MODES, MONDAY_NOON, ScriptedDice, Table, malformed
from tgbot.practice.stage import Stage

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    about = "what the local server does with ephemeral messages"
    parser.addoption("--ephemeral", choices=EPHEMERAL_MODES, default="supports", help=about)


@pytest.fixture
def ephemeral(request):
    """Parametrise this for a test of one mode. With "ignores", every menu is public."""
    return request.config.getoption("--ephemeral")


@pytest.fixture
def rate_limit():
    """Parametrise this to test with the bot's own pacing on."""
    return False


@pytest.fixture
async def stage(tmp_path, rate_limit, ephemeral, caplog):
    """The real bot and the local server. Any logged error or malformed request fails the test."""
    stage = Stage(tmp_path / "slowdice.db", ScriptedDice(), MONDAY_NOON, rate_limit)
    stage.errors_expected = False
    stage.server.ephemeral = ephemeral
    await stage.open()
    yield stage
    await stage.close()
    if not stage.errors_expected:
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors, caplog.handler.format(errors[0])
        assert not malformed(stage.server)


@pytest.fixture
def system():
    """Override this in a module to play another dice system."""
    return "outcomes"


@pytest.fixture
async def table(stage, system):
    """A game that three players have joined, with the bot as an admin."""
    return await Table(stage).start(system)
