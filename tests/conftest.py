import logging
import shutil

import pytest
from hypothesis import settings

from core.store.database import PRAGMAS, sole_use
from core.timing.durations import DAY
from tests.table import EPHEMERAL_MODES, MONDAY_NOON, ScriptedDice, Table, malformed
from tgbot.practice.stage import Stage

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    about = (
        "what the local server does with ephemeral messages; runs only the tests that it affects"
    )
    parser.addoption("--ephemeral", choices=EPHEMERAL_MODES, help=about)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--ephemeral"):
        config.hook.pytest_deselected(items=[item for item in items if not takes_any_mode(item)])
        items[:] = filter(takes_any_mode, items)


def takes_any_mode(item):
    pinned = hasattr(item, "callspec") and "ephemeral" in item.callspec.params
    return "ephemeral" in item.fixturenames and not pinned


@pytest.fixture
def ephemeral(request):
    """Parametrise this for a test of one mode. With "ignores", every menu is public."""
    return request.config.getoption("--ephemeral") or "supports"


@pytest.fixture
def rate_limit():
    """Parametrise this to test with the bot's own pacing on."""
    return False


@pytest.fixture(autouse=True)
def haste(monkeypatch):
    """No waiting for the disk, or for receipts to gather. Tests of delivery and hosting wait."""
    monkeypatch.setitem(PRAGMAS, "synchronous", "off")
    monkeypatch.setattr("tgbot.commits.GATHER", 0)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, as copying one is quicker than making one."""
    path = tmp_path_factory.mktemp("migrated") / "slowdice.db"
    with sole_use(path, bot=0):
        return path


@pytest.fixture
async def stage(tmp_path, migrated, rate_limit, ephemeral, caplog, monkeypatch):
    """The real bot and the local server. Any logged error or malformed request fails the test."""
    # Or a backup would appear in whichever test a busy machine makes slow.
    monkeypatch.setattr("tgbot.hosting.housekeeping.FIRST_BACKUP", DAY)
    stage = Stage(tmp_path / "slowdice.db", ScriptedDice(), MONDAY_NOON, rate_limit)
    shutil.copy(migrated, stage.db_path)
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
