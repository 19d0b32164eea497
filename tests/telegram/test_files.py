"""A file is written beside its chat's other messages."""

import asyncio

import pytest

from tests.telegram.fault_run import until
from tgbot.pictures import embedding


@pytest.fixture
def written(monkeypatch):
    """No file is finished until this is set."""
    done, join = asyncio.Event(), embedding.join

    async def slowly(api, pieces):
        await done.wait()
        return await join(api, pieces)

    monkeypatch.setattr(embedding, "join", slowly)
    return done


def files(table):
    return [message.file.name.rpartition(".")[2] for message in table.messages if message.file]


async def test_an_x_does_not_wait_for_files(table, written):
    await table.gm.say("/scene The docks")
    for form in ("html", "md"):
        table.group.say(table.lucas.user, f"/export {form}")
    await until(lambda: len(table.stage.service.outbox.files.get(table.group.id, ())) == 2)
    table.group.say(table.minerva.user, "/x")
    await until(lambda: "Someone has paused the scene" in table.text)
    assert not files(table)
    written.set()
    await table.settle()
    assert files(table) == ["html", "md"]


@pytest.mark.parametrize("times", [1, 7])
async def test_a_file_outlasts_an_outage(table, times):
    table.server.fail("sendDocument", 502, times=times)
    await table.lucas.say("/export md")
    await table.skip(hours=1)
    assert files(table) == ["md"]


async def test_a_file_that_is_always_refused_gives_way_to_a_notice(table):
    table.server.fail("sendDocument", 400, "SOMETHING_NEW", times=100)
    await table.lucas.say("/export md")
    await table.stage.skip(60)
    assert "wouldn't let me send the file" in table.lucas.text
