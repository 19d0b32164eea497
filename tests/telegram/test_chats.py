"""Topics, upgrades, rights, and being removed."""

from itertools import permutations

import pytest

from tests.table import EPHEMERAL_MODES, KNIFE, Table, button, labels


@pytest.mark.parametrize("ephemeral", EPHEMERAL_MODES)
async def test_a_card_and_its_nudge_stay_in_their_topic(forum):
    await forum.gm.say(KNIFE, topic=forum.chatter)
    card = forum.last
    await forum.skip(hours=25)
    assert card.topic == forum.card("waiting on you").topic == forum.chatter
    await forum.lucas.press(card, button(card, "More")["callback_data"], inaccessible=True)
    assert "Close" in labels(forum.last)
    assert forum.last.topic == forum.chatter


async def test_a_plain_post_in_a_topic_is_no_reply_to_its_maker(forum):
    topic = forum.group.new_topic(forum.lucas.user, "Lucas's corner")
    await forum.gm.say("/action Assault\n+ Get in", topic=topic)
    assert "Who rolls?" in forum.last.text


async def test_each_topic_can_have_its_own_game(forum):
    await forum.minerva.say("/newgame outcomes Side story", topic=forum.chatter)
    for topic, title in ((forum.story, "The Heist"), (forum.chatter, "Side story")):
        await forum.lucas.say("/status", topic=topic)
        assert forum.last.text.startswith(title)
    await forum.lucas.say("/status")
    assert labels(forum.last)[:2] == ["The Heist", "Side story"]


async def test_what_is_owed_to_a_closed_topic_goes_to_general(forum):
    forum.dice.next(4)
    forum.group.say(forum.lucas.user, "/roll d6", topic=forum.story)
    forum.group.close_topic(forum.story)
    await forum.settle()
    assert forum.last.text.endswith("= 4")
    assert forum.last.topic is None


async def test_a_game_moves_to_general_when_its_topic_is_deleted(forum):
    await forum.gm.say(KNIFE, topic=forum.story)
    forum.group.delete_topic(forum.story)
    await forum.skip(hours=25)
    assert forum.card("waiting on you").topic is forum.board.topic is None
    forum.dice.next(3, 1, 5)
    assert await forum.lucas.tap("Roll 3d") == "🎲 3 1 5"
    await forum.minerva.say("/newgame")
    assert "is being played here" in forum.last.text


@pytest.mark.parametrize("told", [True, False])
async def test_the_game_goes_on_in_the_supergroup(stage, told):
    table = await Table(stage, supergroup=False).start()
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    table.group.upgrade()
    if not told:
        table.server.updates.clear()
        await table.skip(hours=25)
    await table.settle()
    assert table.text.count("Take the knife\n") == 1
    assert table.group.pinned is table.board
    table.dice.next(3, 1, 5)
    assert await table.lucas.tap("Roll 3d") == "🎲 3 1 5"


async def test_only_listed_groups_are_served_even_across_an_upgrade(stage):
    listed, other = Table(stage, supergroup=False), Table(stage)
    stage.allowed_chats = {listed.group.id}
    await listed.restart()
    await other.add_bot()
    await other.gm.say("/newgame")
    assert [str(other.group.id) in message.text for message in other.messages] == [True]
    await listed.add_bot()
    listed.group.upgrade()
    await listed.restart()
    await listed.gm.say("/newgame")
    assert listed.card("GM: Greta")


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("listed", [False, True])
async def test_an_upgrade_in_any_order_brings_no_welcome_or_refusal(stage, order, listed):
    table = Table(stage, supergroup=False)
    if listed:
        stage.allowed_chats = {table.group.id}
        await table.restart()
    await table.start()
    updates = table.group.upgrade(tell=False)
    for index in order:
        table.server.push(updates[index])
        await table.skip(hours=1)
    sent = [
        c for c in table.server.calls if (c.method, c.chat_id) == ("sendMessage", table.group.id)
    ]
    assert len(sent) == 2
    assert table.with_button("Join")
    assert table.group.pinned is table.board


async def test_the_welcome_stops_asking_for_admin_rights_once_it_has_them(stage):
    table = Table(stage)
    await table.add_bot(admin=False)
    assert "As an admin" in table.text
    await table.add_bot(admin=True)
    assert len(table.messages) == 1
    assert "As an admin" not in table.text


async def test_a_group_taken_off_the_list_hears_nothing_until_it_is_back(table):
    await table.gm.say("/clock Alarm 8 every 12h")
    table.stage.allowed_chats = {-1}
    await table.restart()
    table.stage.allowed_chats = set()
    mark = table.mark()
    await table.skip(days=2)
    assert not table.calls_since(mark)
    await table.restart()
    await table.lucas.say("hello")
    await table.skip(hours=13)
    assert "Alarm 2/8" in table.board.text


async def test_a_game_is_played_in_privacy_mode_with_no_right_to_pin_or_send_pictures(stage):
    table = Table(stage)
    table.group.can_send_photos = False
    await table.start(admin=False)
    await table.gm.say("/clock Alarm 4")
    await table.gm.say("/clocks")
    assert (table.last.text, table.last.photo, table.group.pinned) == ("Alarm 0/4", None, None)
    await table.gm.private.say("/scene", photo=b"a map")
    await table.gm.private.tap("Post now")
    assert table.card("wouldn't let me send the picture")
    await table.lucas.say("I look around", reply_to=table.last)
    assert "Posted: Lucas" in table.last.text
    await table.add_bot(admin=True)
    assert table.group.pinned is table.board


async def test_a_question_in_a_group_opens_the_reply_box_of_whoever_is_asked(table):
    await table.lucas.say("/roll")
    await table.lucas.tap("Other…")
    assert table.last.markup == {"force_reply": True, "selective": True}
    assert table.last.mentions == [table.lucas.id]


@pytest.mark.parametrize("missed", ["nothing", "the removal", "the return"])
async def test_time_stands_still_while_the_bot_is_out_of_the_group(table, missed):
    await table.gm.say("/clock Alarm 8 every 12h")
    await table.gm.say(KNIFE)
    table.group.remove_bot(table.gm.user)
    if missed == "the removal":
        table.server.updates.clear()
    await table.skip(days=5)
    table.group.add_bot(table.gm.user, admin=True)
    if missed == "the return":
        table.server.updates.clear()
    table.dice.next(3, 1, 5)
    assert await table.lucas.tap("Roll 3d") == "🎲 3 1 5"
    assert ("I'm back" in table.text) == (missed != "the return")
    await table.skip(hours=13)
    assert f"Alarm {2 if missed == 'the removal' else 1}/8" in table.board.text


async def test_a_muted_bot_holds_its_messages_without_trying_each(table):
    table.group.can_send = False
    table.dice.next(1, 2, 3, 4)
    for _ in range(4):
        mark = table.mark()
        await table.lucas.say("/roll d6")
        assert len(table.calls_since(mark)) == 1
    table.group.can_send = True
    await table.lucas.say("try now")
    assert [message.text[-1] for message in table.messages[-4:]] == list("1234")


@pytest.mark.parametrize("how", ["blocked", "blocked unheard", "deactivated"])
async def test_a_nudge_that_cannot_go_in_private_goes_to_the_group(table, how):
    await table.lucas.private.say("/start")
    await table.gm.say(KNIFE)
    if how == "deactivated":
        table.lucas.user.deactivated = True
    else:
        table.lucas.private.chat.block()
    if how == "blocked unheard":
        table.server.updates.clear()
    await table.skip(hours=25)
    assert table.text.count("waiting on you") == 1


async def test_a_deleted_card_and_board_are_posted_again_when_next_needed(table):
    call = await table.gm.say(KNIFE)
    table.group.delete(table.last)
    await table.gm.edit(call, KNIFE + "\n-1d darkness")
    table.group.delete(table.with_button("Roll 2d"))
    await table.skip(hours=25)
    await table.lucas.tap("▸")
    table.group.delete(table.board)
    table.dice.next(3, 5)
    assert await table.lucas.tap("Roll 2d") == "🎲 3 5"
    assert table.group.pinned is table.board


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_a_menu_too_old_to_delete_loses_its_buttons(table):
    await table.lucas.say("/help")
    menu = table.last
    await table.skip(days=3)
    await table.lucas.tap("Close", on=menu)
    assert (menu.text, menu.buttons) == ("Closed.", [])


async def test_a_picture_is_redrawn_by_its_caption(table):
    gm = table.gm.private
    await gm.say("/clock Ambush 2 secret\nThey strike")
    await gm.say("/clock Ambush +2")
    picture = gm.with_button("Post the ending")
    await gm.tap("Post the ending")
    assert picture.photo
    assert labels(picture) == ["Edit clocks"]
