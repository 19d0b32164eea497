import pytest

from tests.features.archive import campaign
from tests.table import button


async def test_a_secret_clocks_ticks_dont_crowd_out_a_recap(table):
    await table.gm.say("/scene Night.")
    await table.greg.say("I keep watch.", reply_to=table.last)
    await table.gm.private.say("/clock Doom 4 secret")
    for _ in range(110):
        table.gm.private.chat.say(table.gm.user, "/clock Doom +1")
        table.gm.private.chat.say(table.gm.user, "/clock Doom -1")
    await table.settle()
    for place in (table.lucas, table.lucas.private):
        await place.say("/recap")
        assert "Greg: I keep watch." in place.last.text
        assert "Doom" not in place.shown


async def test_whoever_claims_a_character_reads_none_of_its_old_whispers(table):
    await table.gm.private.say("/whisper @lucas Zwhisper")
    await table.gm.say("/scene Night.")
    await table.gm.private.say("/export")
    await table.gm.private.tap("Game file")
    file = [message for message in table.gm.private.messages if message.document][-1].document[1]
    restored = await campaign.restore(table.stage, file)
    await campaign.claim(restored)
    await restored.gm.private.say("/whisper Lucas: Znew")
    lucas = restored.lucas.private
    await lucas.say("/recap")
    seen = lucas.last.text
    while button(lucas.last, "Earlier"):
        await lucas.tap("Earlier")
        seen += lucas.last.text
    assert "Znew" in seen
    assert "Night" in seen
    assert "Zwhisper" not in seen


@pytest.mark.parametrize("command", ["recap", "todo"])
async def test_words_that_a_command_cant_use_are_asked_about(table, command):
    await table.lucas.say(f"/{command} last week")
    assert "can't use “last week”" in table.last.text


async def test_help_says_when_it_has_nothing_on_a_word(table):
    for words, found, missing in [
        ("checks", "Checks", False),
        ("/vote", "/vote Ask the table", False),
        ("cheks", "Checks", True),
        ("dragons", "runs tabletop games", True),
    ]:
        await table.lucas.say(f"/help {words}")
        assert found in table.last.text
        assert ("no help on that" in table.last.text) == missing
