import pytest

from tests.features.archive import campaign
from tests.table import KNIFE, button


async def test_a_secret_clocks_ticks_dont_crowd_out_a_recap(table):
    await table.gm.say("/scene Night.")
    await table.greg.say("I keep watch.", reply_to=table.last)
    await table.gm.private.say("/clock Doom 4 secret")
    for _ in range(110):
        table.gm.private.chat.say(table.gm.user, "/clock Doom +1")
        table.gm.private.chat.say(table.gm.user, "/clock Doom -1")
    await table.settle()
    for place in (table.lucas, table.minerva.private):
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


async def test_a_returning_player_reads_what_befell_them_and_what_is_asked_first(table):
    await table.lucas.say("/sheet Assault 1")
    for clock in ("Alarm", "Tide"):
        await table.gm.say(f"/clock {clock} 24 every 12h")
    await table.gm.say("/scene Night.")
    await table.minerva.tap("Ask GM")
    await table.minerva.answer("Is the door locked?")
    await table.gm.say("((It is.))", reply_to=table.last)
    await table.gm.tap("More", on=table.with_button("Act"))
    await table.gm.tap("Skip Lucas")
    await table.gm.say(KNIFE)
    table.dice.next(1, 1, 1)
    await table.gm.tap("More", on=table.last)
    await table.gm.tap("Play for them")
    await table.skip(days=4.1)
    await table.gm.say(f"/next {'The rain goes on. ' * 30}Who follows her?")
    await table.gm.say("/vote Rest here?")
    await table.lucas.tap("Yes")
    await table.lucas.say("/recap")
    text = table.last.text
    order = ["Lucas was skipped", "cut hand", "🤖", "Waiting on you", "The rain goes on. " * 30]
    order += ["Who follows her?", "Is the door locked?\nGreta: ((It is.))", "8 ticks"]
    assert [words for words in order if words not in text] == []
    assert text.index("cut hand") < text.index("Waiting on you") < text.index("Is the door")
    assert text.count("⏱") == 2
    await table.lucas.say("/recap")
    assert "Who follows her?" in table.last.text
    assert "skipped" not in table.last.text
