"""When a round is over, and what counts as a post."""

import pytest

from core.store.models import Entry, Game
from core.timing.durations import DAY


@pytest.fixture
async def card(table):
    await table.gm.say("/scene Night.")
    return table.last


async def test_each_round_has_the_tables_round_length(table):
    game = Game.get()
    game.settings.round_length = DAY
    Game.update(settings=game.settings).execute()
    await table.gm.say("/scene Night.")
    for _ in range(2):
        assert "Deadline" in table.card("🎬 Night.").text
        await table.lucas.tap("Posted")
        await table.skip(hours=24.1)
        assert "Skipped: Minerva, Greg" in table.with_button("Next round").text
        await table.gm.tap("Next round")


async def test_a_round_that_is_over_stays_over_when_someone_returns_or_joins(table, card):
    await table.greg.say("/away 3d")
    await table.lucas.tap("Posted")
    await table.minerva.tap("Pass")
    over = table.last
    await table.greg.say("/back")
    await table.bystander.say("/join")
    assert "The round is over.\nWaiting on Greta (GM) to go on" in over.text
    await table.gm.tap("Next round")
    assert "Waiting on Lucas, Minerva, Greg, Bo" in table.last.text


async def test_a_skip_cant_be_taken_back(table, card):
    await table.lucas.tap("Posted")
    await table.gm.tap("More", on=card)
    await table.gm.tap("Skip Greg")
    await table.greg.tap("More", on=card)
    assert "that stands" in await table.greg.tap("Take back")
    assert "without you" in await table.greg.tap("Pass")
    await table.greg.say("I catch up.", reply_to=card)
    assert "that stands" in await table.greg.tap("Take back")
    assert "Posted late: Greg\nWaiting on Minerva to post" in card.text
    await table.minerva.tap("Pass")
    await table.lucas.tap("More", on=table.with_button("Call a roll"))
    assert "that stands" in await table.lucas.tap("Take back")


async def test_the_card_says_when_all_passed_or_left(table, card):
    for player in table.players:
        await player.tap("Pass")
    assert "Everyone has passed" in table.last.text
    await table.gm.say("/scene @lucas The roof.")
    await table.lucas.say("/leave")
    assert "Its players have left" in table.with_button("Next round").text


async def test_chatter_is_no_post_and_stays_out_of_the_story(table, card):
    for words in ("((brb))", "// sorry, late", "OOC: dinner", "(ooc) hi", "😂👍", "❤️!"):
        await table.lucas.say(words, reply_to=card)
        await table.lucas.say(words)
    await table.lucas.say("", reply_to=card, sticker=b"wink")
    assert table.last is card
    assert "Posted:" not in card.text
    assert not Entry.select().where(Entry.kind == "post")
    await table.lucas.say("((back)) I climb ((at last))", reply_to=card)
    await table.minerva.say("…", reply_to=card)
    assert "Posted: Lucas, Minerva" in card.text


async def test_an_awaited_player_who_writes_without_replying_is_asked_once(table, card):
    lucas = table.lucas.private
    await lucas.say("/start")
    await table.lucas.say("I climb the wall.")
    await table.lucas.say("Slowly.")
    assert (lucas.text.count("Was that your post?"), table.last) == (1, card)
    await lucas.tap("Yes, count it")
    await table.greg.say("I wait.")
    assert "Was that your post?" in table.last.text
    await table.greg.say("I follow.", reply_to=card)
    assert "Posted: Lucas, Greg" in card.text
    assert "Was that" not in table.shown + lucas.shown


async def test_a_new_scene_ends_any_number_that_are_finished(table):
    for number in range(40):
        table.group.say(table.gm.user, f"/scene @lucas Room {number}.")
    await table.gm.say("/scene @minerva The roof.")
    await table.lucas.say("/away 3d")
    await table.gm.say("/scene Dawn.")
    assert "Room" not in table.board.text
    assert "The roof" in table.board.text


async def test_a_round_that_waits_on_players_again_has_a_deadline_again(table):
    await table.gm.say("/settings")
    await table.gm.tap("Round length")
    await table.gm.tap("1 day")
    await table.gm.say("/scene @lucas The dock")
    await table.lucas.say("/away 3h")
    await table.lucas.say("/back")
    assert "Deadline: Tue 5 Jan" in table.with_button("Pass").text
