"""The order of a chat's messages: through outages, holds, refusals and damage, and when urgent."""

from math import inf

import pytest

from core.app import delivery
from core.store.models import db
from tests.table import KNIFE, Table
from tests.telegram.test_failures import roll, totals


async def post(table, *texts, chat=None):
    """Owe notices to a chat from which nothing has been heard, as timers and whispers do."""
    for text in texts:
        with table.stage.service.commits.batch() as batch, batch.uow() as uow:
            uow.mail.enqueue((chat or table.group).id, 0, text)
        await table.settle()


def last(room, count):
    return [message.text for message in room.messages[-count:]]


@pytest.mark.parametrize("seconds", [12, 100, 1500])
@pytest.mark.parametrize(("code", "why"), [(502, None), (500, None), (400, "SOMETHING_NEW")])
async def test_order_survives_an_outage_of_any_length(table, seconds, code, why):
    table.server.fail("sendMessage", code, why, times=inf)
    await roll(table, 1, 2, 3)
    await table.stage.skip(seconds)
    table.server.faults.clear()
    await roll(table, 4)
    await table.stage.skip(31)
    assert totals(table) == [1, 2, 3, 4]
    assert all(message.entities for message in table.messages[-4:])


async def test_four_whispers_during_an_outage_arrive_in_order(table):
    await table.lucas.private.say("/start")
    for method in ("sendMessage", "sendPhoto"):
        table.server.fail(method, 502, times=inf, chat=table.lucas.id)
    await table.gm.private.say("/whisper @lucas Secret 1", photo=b"a map")
    for number in (2, 3, 4):
        await table.stage.skip(4)
        await table.gm.private.say(f"/whisper @lucas Secret {number}")
    table.server.faults.clear()
    await table.stage.skip(60)
    got = [m for m in table.lucas.private.messages if m.photo or "Secret" in m.text]
    assert got[0].photo
    assert [m.text.split("Secret ")[1][0] for m in got if "Secret" in m.text] == list("1234")


async def test_what_was_held_goes_before_anything_newer_though_nobody_has_spoken(table):
    table.group.can_send = False
    await post(table, "one", "two")
    table.group.can_send = True
    await post(table, "three")
    assert last(table, 3) == ["one", "two", "three"]


async def test_a_held_whisper_is_not_announced_again_when_more_follows(table):
    for number in (1, 2, 3):
        await table.gm.private.say(f"/whisper @lucas Secret {number}")
    assert "a whisper is waiting" in table.text
    told = table.mark()
    await post(table, "four", chat=table.lucas.private.chat)
    assert not table.calls_since(told)
    await table.lucas.private.say("/start")
    text = table.lucas.private.text
    assert (
        text.index("Secret 1")
        < text.index("Secret 2")
        < text.index("Secret 3")
        < text.index("four")
    )


async def test_a_picture_held_in_a_muted_chat_is_still_a_picture(table):
    await table.gm.say("/clock Alarm 4")
    table.group.can_send = False
    await table.gm.say("/clocks")
    table.group.can_send = True
    await table.gm.say("Try now")
    assert table.card("Alarm 0/4").photo


async def test_an_unfamiliar_refusal_holds_a_card_and_it_is_tried_again_unasked(table):
    table.server.fail("sendMessage", 400, "have no write access to the chat", times=inf)
    await table.gm.say(KNIFE)
    await table.skip(hours=1)
    table.server.faults.clear()
    await table.skip(hours=1)
    assert table.with_button("Roll 3d").entities


async def test_an_unfamiliar_refusal_of_one_message_alone_is_blamed_on_its_content(table):
    await table.gm.say("/clock Alarm 4")
    table.server.fail("sendPhoto", 400, "SOMETHING_NEW", times=inf)
    await table.gm.say("/clocks")
    await roll(table, 1)
    await table.stage.skip(120)
    assert totals(table) == [1]
    assert (table.last.text, table.last.photo) == ("Alarm 0/4", None)


async def test_messages_that_cannot_be_drawn_block_nothing_and_follow_once_they_can(
    table, monkeypatch
):
    table.stage.errors_expected, draw = True, delivery.draw

    def faulty(uow, message):
        assert "bad" not in str(message.text)
        return draw(uow, message)

    with monkeypatch.context() as patch:
        patch.setattr(delivery, "draw", faulty)
        await post(table, *(f"bad {n}" for n in range(12)), "good")
        assert last(table, 1) == ["good"]
    await post(table, "better")
    assert last(table, 13) == [*(f"bad {n}" for n in range(12)), "better"]


async def test_a_corrupt_page_stops_only_the_message_that_is_on_it(table):
    table.stage.errors_expected = True
    table.server.fail("sendMessage", retry_after=30)
    await post(table, "one", "龍" * 4000, "three")
    db.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    size = db.execute_sql("PRAGMA page_size").fetchone()[0]
    with table.stage.db_path.open("r+b") as file:
        file.seek(file.read().index("龍".encode() * (size // 3 - 5)) // size * size)
        file.write(bytes(size))
    db.execute_sql("PRAGMA shrink_memory")
    await table.stage.skip(31)
    assert last(table, 2) == ["one", "three"]
    await post(table, "four")
    assert last(table, 1) == ["four"]


@pytest.mark.parametrize("rate_limit", [True])
async def test_a_clock_that_steps_back_mutes_no_busy_chat(stage):
    table = Table(stage)
    await table.add_bot()
    await roll(table, 1, 2, 3, 4, 5)
    assert len(totals(table)) < 5
    stage.clock_error -= 3600
    await roll(table, 6)
    await stage.skip(10)
    assert totals(table) == [1, 2, 3, 4, 5, 6]
