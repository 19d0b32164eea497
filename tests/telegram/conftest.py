import pytest

from tests.table import Table
from tgbot import inbox, outbox


@pytest.fixture
def haste():
    """None: commits are timed and synced as they are for a host."""


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """Polls and tap answers wait in real time, which the stage can't move."""
    monkeypatch.setattr(inbox, "back_off", lambda tries: outbox.back_off(tries) / 100)


@pytest.fixture
async def forum(stage):
    """A game in the topic `story`."""
    table = Table(stage, forum=True)
    await table.add_bot()
    table.story, table.chatter = (table.group.new_topic(table.gm.user, n) for n in ("Story", "OOC"))
    await table.gm.say("/newgame outcomes", topic=table.story)
    await table.lucas.tap("Join")
    await table.lucas.say("/sheet Assault 1", topic=table.story)
    return table


@pytest.fixture
async def table(table):
    await table.lucas.say("/sheet Assault 1")
    return table
