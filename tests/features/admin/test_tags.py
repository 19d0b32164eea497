import pytest

from core.features.admin.tags import tag_for
from core.store.models import Fact
from tests.table import Table


def tag(person):
    return person.table.group.tags.get(person.user, "")


async def test_a_tag_follows_the_characters_name(table):
    assert not tag(table.lucas)
    for name in ("Wick", "Vex Marrow"):
        await table.lucas.say(f"/join {name}")
        assert tag(table.lucas) == name
    await table.lucas.say("/leave")
    assert not tag(table.lucas)
    await table.lucas.say("/join")
    assert tag(table.lucas) == "Vex Marrow"


@pytest.mark.parametrize(
    ("who", "command", "label"),
    [("lucas", "/forgetme", "Delete my data"), ("gm", "/endgame", "End the game")],
)
async def test_it_goes_and_nothing_is_kept_of_it(table, who, command, label):
    await table.lucas.say("/join Wick")
    await getattr(table, who).say(command)
    await getattr(table, who).tap(label)
    assert not tag(table.lucas)
    assert not Fact.select().where(Fact.name.startswith("tags")).count()


async def test_a_tag_of_someone_elses_making_is_left_alone(table):
    await table.lucas.say("/join Wick")
    table.group.tags |= {table.lucas.user: "Snacks", table.minerva.user: "Vex"}
    await table.minerva.say("/join Vex")
    for words in ("/join Ash", "/leave"):
        await table.lucas.say(words)
    await table.minerva.say("/leave")
    assert (tag(table.lucas), tag(table.minerva)) == ("Snacks", "Vex")


async def test_tags_come_once_the_bot_is_an_admin(stage):
    table = await Table(stage).start(admin=False)
    await table.lucas.say("/join Wick")
    assert not [call for call in table.server.calls if "ChatMember" in call.method]
    await table.add_bot(admin=True)
    assert tag(table.lucas) == "Wick"


@pytest.mark.parametrize(
    ("name", "shown"),
    [("🗡️ Wick 👍🏽", "Wick"), ("Odalys of the Drowned Lantern", "Odalys of the D…"), ("🐉", "")],
)
def test_a_tag_is_short_and_has_no_emoji(name, shown):
    assert tag_for(name) == shown
