"""An X, and the removal of the command that would name whoever asked, wait for nothing."""

import pytest

from tests.table import KNIFE, Table
from tests.telegram.test_pacing import paced  # noqa: F401


@pytest.fixture
async def table(table):
    for _ in range(22):
        await table.gm.say(KNIFE)
    return table


async def test_an_x_goes_first_with_22_cards_open_and_the_budget_spent(paced):  # noqa: F811
    paced.dice.free = True
    for person in paced.people * 6:
        paced.group.say(person.user, "/roll d6")
    await paced.stage.skip(25)
    mark = paced.mark()
    await paced.stage.skip(5)
    assert not paced.calls_since(mark)
    paced.lucas.user.stale_menu = True  # so that the commands are sent openly
    named = []
    for command in ("/x", "/line Harm to dogs"):
        named.append(paced.group.say(paced.lucas.user, command))
        await paced.settle()
    assert [message.deleted for message in named] == [True, True]
    assert paced.card("Someone has paused the scene")
    await paced.stage.skip(240)
    assert paced.text.count("· d6") == 30


async def test_a_command_that_cannot_be_deleted_is_never_edited(stage):
    table = await Table(stage).start(admin=False)
    table.lucas.user.stale_menu = True
    named = await table.lucas.say("/x")
    calls = [call for call in stage.server.calls if call.params.get("message_id") == named.id]
    assert [call.method for call in calls] == ["deleteMessage"]
    assert table.card("Someone has paused the scene")
