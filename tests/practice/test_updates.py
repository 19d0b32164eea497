import asyncio

import aiohttp
import pytest


async def parked(tg):
    poll = asyncio.create_task(tg.call("getUpdates", timeout=30))
    while not tg.server.polling:
        await tg.server.changed()
    return poll


async def test_an_update_comes_again_until_a_higher_offset_confirms_it(tg):
    for number in range(130):
        tg.server.private(tg.ada).say(tg.ada, str(number))
    batch = await tg.ok("getUpdates", limit=500)
    assert len(batch) == 100
    assert await tg.ok("getUpdates", offset=batch[0]["update_id"]) == batch
    assert len(await tg.ok("getUpdates", offset=batch[-1]["update_id"] + 1)) == 30
    assert tg.server.pending == 30


async def test_a_repeated_or_lower_id_still_arrives(tg):
    chat = tg.server.private(tg.ada)
    chat.say(tg.ada, "One")
    [first] = await tg.fetch()
    tg.server.redeliver()
    tg.server.next_update_id = 5
    chat.say(tg.ada, "Two")
    again, lower = await tg.ok("getUpdates", offset=first["update_id"] + 1)
    assert (again, lower["update_id"]) == (first, 5)
    assert await tg.ok("getUpdates", offset=6) == []


async def test_a_long_poll_ends_with_an_update_a_rival_or_an_outage(tg):
    first = await parked(tg)
    second = asyncio.create_task(tg.call("getUpdates", timeout=30))
    assert "Conflict: terminated by other getUpdates" in (await first)["description"]
    tg.group.say(tg.ada, "/help@slowdice_bot")
    assert not tg.server.polling
    assert len((await second)["result"]) == 1
    await tg.fetch()
    third = await parked(tg)
    tg.server.down = True
    assert (await third)["error_code"] == 502
    assert await tg.error() == "Bad Gateway"


async def test_a_webhook_stops_polling_and_its_removal_keeps_updates(tg):
    tg.group.say(tg.ada, "/help@slowdice_bot")
    await tg.ok("setWebhook", url="https://example.invalid/hook")
    assert "webhook is active" in await tg.error("getUpdates")
    await tg.ok("deleteWebhook")
    assert tg.server.pending == 1
    await tg.ok("deleteWebhook", drop_pending_updates=True)
    assert tg.server.pending == 0


async def test_taps_expire_in_150_seconds_and_messages_in_a_day(tg):
    card = await tg.send()
    tg.group.say(tg.ada, "/help")
    tg.group.tap(tg.ada, card, "roll")
    for seconds, left in [(150, 2), (1, 1), (86400 - 151, 1), (1, 0)]:
        tg.time += seconds
        assert len(await tg.ok("getUpdates")) == left


async def test_allowed_updates_lasts_between_calls(tg):
    await tg.ok("getUpdates", allowed_updates=["callback_query"])
    await tg.ok("getUpdates")
    tg.group.tap(tg.ada, tg.group.say(tg.ada, "/help@slowdice_bot"), "roll")
    assert ["callback_query" in update for update in await tg.fetch()] == [True]


async def test_privacy_mode_hides_ordinary_posts(tg):
    tg.group.say(tg.ada, "/early")
    card = await tg.send()
    for text in ["Chatter", "/bare", "/ours@Slowdice_Bot", "/theirs@other_bot", "a /late"]:
        tg.group.say(tg.ada, text)
    tg.group.say(tg.ada, "A reply", reply_to=card)
    assert await tg.heard() == ["/bare", "/ours@Slowdice_Bot", "A reply"]
    tg.new_group(admin=True).say(tg.ada, "To an admin")
    tg.server.privacy = False
    tg.group.say(tg.ada, "In the open")
    assert await tg.heard() == ["To an admin", "In the open"]


async def test_a_tap_is_answered_once_briefly_and_soon(tg):
    card = await tg.send()
    tap, late = tg.group.tap(tg.ada, card, "a"), tg.group.tap(tg.ada, card, "b")

    def answer(tap, **params):
        return tg.error("answerCallbackQuery", callback_query_id=tap.id, **params)

    assert "MESSAGE_TOO_LONG" in await answer(tap, text="x" * 201)
    assert "URL_INVALID" in await answer(tap, url="https://t.me/other_bot?start=a")
    assert "URL_INVALID" in await answer(tap, url="https://t.me/slowdice_bot?start=a:b")
    assert not await answer(tap, text="Rolled", show_alert=True)
    assert (await tap.answer(), tap.alert) == ("Rolled", True)
    assert "query is too old" in await answer(tap)
    tg.time += 60
    assert "query is too old" in await answer(late)


async def test_faults_strike_the_named_chat_and_may_come_after_the_work(tg):
    other = tg.new_group()
    tg.server.fail("sendMessage", chat=other, retry_after=7)
    await tg.send()
    refused = await tg.call("sendMessage", chat_id=other.id, text="Hi")
    assert (refused["error_code"], refused["parameters"]) == (429, {"retry_after": 7})
    tg.server.fail("sendMessage", after=True)
    with pytest.raises(aiohttp.ClientError):
        await tg.send("Posted all the same", other)
    assert [message.text for message in other.messages] == ["Posted all the same"]
    assert [bool(call.error) for call in tg.server.calls] == [False, True, True]


async def test_flood_limits_per_chat_per_group_and_overall(tg):
    tg.server.flood_limits = True
    assert [bool(await tg.error()) for _ in range(6)] == [False] * 5 + [True]
    for _ in range(15):
        tg.time += 1
        await tg.send()
    tg.time += 5
    assert await tg.error() == "Too Many Requests: retry after 40"
    errors = [await tg.error(chat_id=tg.new_group().id) for _ in range(31)]
    assert errors == [""] * 30 + ["Too Many Requests: retry after 1"]


async def test_a_wrong_token_or_method_is_refused(tg):
    assert await tg.error("sendDice") == "Not Found"
    async with tg.session.get(f"{tg.server.url}/bot1:wrong/getMe") as response:
        assert response.status == 401
