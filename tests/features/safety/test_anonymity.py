import pytest

from tests.features.scenes.rough import EXTRAS, hidden, spoiler
from tests.table import Table, labels

EITHER_WAY = pytest.mark.parametrize("ephemeral", ["supports", "ignores"])


def assert_unnamed(table, sent, since):
    assert sent not in table.bystander.seen
    for message in table.bystander.seen[since:]:
        assert message.from_bot
        assert message.reply_to is None
        assert "Lucas" not in message.text


@EITHER_WAY
async def test_a_subject_typed_under_lines_in_the_group_is_put_to_the_table_with_no_name(table):
    since = len(table.bystander.seen)
    sent = await table.lucas.say("/lines Harm to dogs")
    assert "aren't in this game" in await table.bystander.tap("Line: never")
    assert_unnamed(table, sent, since)
    await table.minerva.tap("Line: never")
    assert table.last.text == "A line has been added: Harm to dogs"
    assert "or a veil?" not in table.shown


@EITHER_WAY
@pytest.mark.parametrize(
    ("typed", "how", "answer"),
    [
        ("/line " + "dogs " * 30, {}, "the limit is 100"),
        ("/lines " + "dogs " * 30, {}, "the limit is 100"),
        ("/veil dogs", {"photo": b"dog"}, "words only"),
        ("/line", {}, "never in the game"),
        ("/x the dogs", {}, "passed to nobody"),
    ],
)
async def test_a_safety_command_leaves_the_group_whatever_comes_of_it(table, typed, how, answer):
    since = len(table.bystander.seen)
    assert_unnamed(table, await table.lucas.say(typed, **how), since)
    assert answer in table.text
    assert "dogs" not in table.shown


@EITHER_WAY
async def test_an_x_leaves_a_group_that_has_no_game(stage):
    table = Table(stage)
    await table.add_bot()
    since = len(table.bystander.seen)
    assert_unnamed(table, await table.lucas.say("/x"), since)


async def test_words_dont_hold_an_x_up(table):
    await table.lucas.private.say("/x too graphic")
    assert "Someone has paused the scene" in table.last.text
    assert "passed to nobody" in table.lucas.private.last.text
    assert "graphic" not in table.shown + table.gm.private.shown


async def test_whatever_is_added_to_a_line_is_kept(table):
    for extra in EXTRAS:
        await table.lucas.say(f"/line Harm {extra} to dogs")
        assert table.last.text == f"A line has been added: Harm {extra} to dogs"


async def test_a_spoiler_in_a_line_stays_covered(table):
    typed = "/lines Harm to dogs"
    await table.lucas.say(typed, entities=[spoiler(typed, "dogs")])
    assert hidden(table.last) == ["dogs"]
    await table.lucas.tap("Veil: off screen")
    assert hidden(table.last) == ["dogs"]
    await table.gm.say("/lines")
    assert hidden(table.last) == ["dogs"]
    await table.gm.tap("Remove…")
    assert hidden(table.last) == ["dogs"]
    assert labels(table.last)[0] == "Remove: 1. Harm to …"
    await table.gm.tap("Remove: 1. Harm to …")
    assert "Harm" not in table.last.text


@EITHER_WAY
@pytest.mark.parametrize("command", ["lien", "Viel", "veils"])
async def test_a_mistyped_line_or_veil_is_neither_lost_nor_left_under_a_name(table, command):
    since = len(table.bystander.seen)
    sent = await table.lucas.say(f"/{command} Spiders")
    assert_unnamed(table, sent, since)
    assert table.last.text == "Is “Spiders” a line or a veil?"
