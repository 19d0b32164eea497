"""Errors, outages and time-outs."""

import json
from math import inf

import pytest

from core.store.models import Message, PromptRow, Seen
from tests.table import KNIFE, Table, button, labels
from tests.telegram.fault_run import until


async def roll(table, *faces):
    table.dice.next(*faces)
    for _ in faces:
        table.group.say(table.lucas.user, "/roll d6")
    await table.settle()


def totals(table):
    return [int(message.text[-1]) for message in table.messages if "· d6\n" in message.text]


@pytest.mark.parametrize("code", [429, 500, 502, 504])
async def test_a_failing_chat_keeps_its_order_and_delays_nobody_else(table, code):
    await table.lucas.say("/help")
    table.server.fail("sendMessage", code, times=4, chat=table.group)
    await roll(table, 1, 2, 3)
    await table.minerva.private.say("/help")
    await table.lucas.tap("Playing")
    assert table.minerva.private.messages
    assert totals(table) == []
    await table.stage.skip(10)
    assert totals(table) == [1, 2, 3]


async def test_a_flood_wait_is_kept_to(table):
    table.server.fail("sendMessage", retry_after=30)
    await roll(table, 1)
    await table.stage.skip(25)
    await roll(table, 2)
    assert totals(table) == []
    await table.stage.skip(6)
    assert totals(table) == [1, 2]


async def test_a_message_that_keeps_failing_lets_the_others_pass(table):
    await table.gm.say("/clock Alarm 4")
    table.server.fail("sendPhoto", times=inf)
    await table.gm.say("/clocks")
    await roll(table, 1)
    await table.stage.skip(15)
    assert totals(table) == [1]


@pytest.mark.parametrize(
    "why",
    [
        "can't parse entities: Unexpected end tag",
        "message is too long",
        "message text is empty",
        "reply markup is too long",
    ],
)
async def test_a_refused_message_is_tried_plainer_and_then_dropped(table, why):
    table.stage.errors_expected = True
    table.server.fail("sendMessage", 400, why, times=3)
    await roll(table, 1, 2, 3)
    assert totals(table) == [2, 3]
    assert not table.messages[-2].entities


@pytest.mark.parametrize(
    ("code", "why"),
    [
        (400, "chat not found"),
        (400, "TOPIC_CLOSED"),
        (400, "not enough rights to send text messages to the chat"),
        (403, "bot was kicked from the supergroup chat"),
        (403, "the group chat was deleted"),
    ],
)
async def test_a_closed_chat_is_left_alone_until_we_hear_from_it(table, code, why):
    await table.gm.say("/clock Alarm 8 every 12h")
    table.server.fail("sendMessage", code, why)
    await roll(table, 1)
    await table.skip(hours=1)
    assert totals(table) == []
    await roll(table, 2)
    await table.skip(hours=13)
    assert totals(table) == [1, 2]
    assert "Alarm 1/8" in table.board.text


async def test_a_result_is_sent_though_its_command_was_deleted(table):
    table.server.fail("sendMessage", 400, "message to be replied not found")
    await roll(table, 1)
    assert totals(table) == [1]


async def test_a_card_that_cannot_be_edited_is_posted_again(table):
    call = await table.gm.say(KNIFE)
    old = table.last
    table.server.fail("editMessageText", 400, "message can't be edited")
    await table.gm.edit(call, KNIFE + "\n-1d darkness")
    assert table.with_button("Roll 2d") is not old


async def test_a_picture_too_large_gives_way_to_its_words(table):
    await table.gm.say("/clock Alarm 4")
    table.server.fail("sendPhoto", 413, times=inf)
    await table.gm.say("/clocks")
    assert table.last.text == "Alarm 0/4"


async def test_an_edit_that_landed_unconfirmed_is_not_an_error(table):
    call = await table.gm.say(KNIFE)
    table.server.fail("editMessageText", after=True)
    await table.gm.edit(call, KNIFE + "\n-1d darkness")
    await table.stage.skip(1)
    assert any("not modified" in (call.error or "") for call in table.server.calls)
    assert not Message.select().where(Message.due.is_null(False)).exists()


async def test_a_copy_left_by_a_timed_out_send_works_and_is_deleted(table):
    table.server.fail("sendMessage", after=True)
    await table.gm.say(KNIFE)
    await table.stage.skip(1)
    stray, known = table.messages[-2:]
    table.dice.next(3, 1, 5)
    assert await table.lucas.tap("Roll 3d", on=stray) == "🎲 3 1 5"
    assert stray.deleted
    assert "A · Take the knife" in labels(known)


async def test_a_reply_to_such_a_copy_counts(table):
    table.server.fail("sendMessage", after=True)
    await table.gm.say("/scene The docks")
    await table.stage.skip(1)
    await table.lucas.say("I wait", reply_to=table.messages[-2])
    assert "Posted: Lucas" in table.last.text
    await table.lucas.say("/roll")
    table.server.fail("sendMessage", after=True)
    await table.lucas.tap("Other…")
    await table.stage.skip(1)
    table.dice.next(4)
    await table.lucas.say("d6", reply_to=table.messages[-2])
    assert totals(table) == [4]


async def test_a_tap_is_answered_through_errors(table):
    await table.gm.say(KNIFE)
    table.server.fail("answerCallbackQuery", times=3)
    assert "That is for Lucas" in await table.minerva.tap("Roll 3d")


async def test_messages_keep_their_order_through_an_outage(table):
    table.server.fail("sendMessage")
    await roll(table, 1, 2, 3)
    table.server.down = True
    await until(lambda: not table.stage.service.inbox.caught_up)
    mark = table.mark()
    await table.skip(hours=1)
    assert not table.calls_since(mark)
    table.server.down = False
    await table.settle()
    assert totals(table) == [1, 2, 3]


async def test_it_starts_through_errors_and_a_webhook_and_drops_nothing(table):
    await table.stage.stop_bot()
    await roll(table, 1)
    table.server.webhook = "https://example.org/old"
    for method in ("getMe", "deleteWebhook", "getUpdates"):
        table.server.fail(method, 502, times=2)
    await table.stage.start_bot()
    assert totals(table) == [1]
    polls = [call for call in table.server.calls if call.method == "getUpdates"]
    assert all("callback_query" in poll.params["allowed_updates"] for poll in polls)


async def test_a_second_poller_is_named_in_the_log(table, caplog):
    table.stage.errors_expected = True
    await table.server.updates.fetch(0, 1, 0)
    await roll(table, 1)
    assert "Stop the other copy of the bot" in caplog.text
    assert totals(table) == [1]


async def test_a_backlog_of_several_batches_is_taken_in_order(table):
    await table.stage.stop_bot()
    for _ in range(110):
        table.group.say(table.bystander.user, "chatter")
    await roll(table, 1, 2)
    await table.stage.start_bot()
    assert totals(table) == [1, 2]


async def test_ids_may_start_lower_after_a_quiet_week(table):
    await table.skip(days=8)
    table.server.next_update_id = 5
    await roll(table, 1)
    await table.restart()
    await roll(table, 2)
    assert totals(table) == [1, 2]


async def test_an_update_that_cannot_be_read_holds_up_no_other(table):
    table.stage.errors_expected = True
    table.server.push({"message": {"message_id": 1, "text": "/roll"}})
    table.server.push({"callback_query": {"id": "1", "inline_message_id": "2"}})
    await roll(table, 1)
    assert totals(table) == [1]


async def test_half_a_surrogate_pair_stops_nothing(table):
    table.lucas.user.name = json.loads('"Lu\\ud83d"')
    table.dice.next(4)
    await table.lucas.private.say("/roll d6 🎲 \\ud83d")
    assert table.lucas.private.last.text.startswith("Lu\ufffd · d6 · 🎲 \\ud83d")


async def test_a_card_sent_just_before_an_upgrade_is_posted_in_the_supergroup(stage):
    table = await Table(stage, supergroup=False).start()
    table.server.delay = 0.05
    table.group.say(table.gm.user, "/clock Alarm 4")
    while "Alarm" not in table.last.text:
        await table.server.changed()
    table.server.delay = 0
    table.group.upgrade()
    await table.settle()
    assert button(table.card("Alarm 0/4"), "More")


async def test_old_ids_menus_and_finished_messages_are_pruned(table):
    kept = Message.select().count()
    await roll(table, 1, 2)
    assert Message.select().count() == kept
    await table.lucas.say("/help")
    menu, table.group.can_send = table.last, False
    await roll(table, 3)
    await table.stage.stop_bot()
    await table.skip(days=61)
    await table.stage.start_bot()
    assert not Seen.select().exists()
    assert not PromptRow.select().where(PromptRow.kind == "help").exists()
    assert not Message.select().where(Message.prompt.is_null()).exists()
    assert "closed" in await table.lucas.tap("Playing", on=menu)
