"""The server's JSON, read by a library that shares no code with it or with the bot."""

from io import BytesIO

import pytest
from aiogram import Bot, types
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramBadRequest
from PIL import Image
from pydantic import BaseModel


def picture():
    Image.new("RGB", (40, 30), "teal").save(file := BytesIO(), "PNG")
    return file.getvalue()


def known(value):
    """aiogram refuses a missing or mistyped field, but would let an invented one through."""
    if isinstance(value, BaseModel):
        assert not value.model_extra
        known([field for _, field in value])
    elif isinstance(value, list):
        for item in value:
            known(item)
    return value


@pytest.fixture
async def bot(tg):
    session = AiohttpSession(api=TelegramAPIServer.from_base(tg.server.url))
    async with Bot(tg.server.token, session) as bot:
        yield bot


async def test_every_kind_of_update(tg, bot):
    ada, lucas = tg.ada, tg.lucas
    group = tg.server.group("Old", [lucas], owner=ada, supergroup=False)
    group.add_bot(ada, admin=True)
    group.upgrade()
    post = group.say(ada, "/scene @lucas 🌧", photo=picture())
    group.edit(post, "/scene Rain")
    group.say(ada, "", reply_to=post, document=("game.json", b"{}"), anonymous=True)
    card = await tg.send('<tg-time unix="9" format="r">a</tg-time>', group, parse_mode="HTML")
    await bot.pin_chat_message(group.id, card.id)
    group.tap(lucas, card, "roll")
    group.tap(lucas, card, "roll", inaccessible=True)
    group.leave(lucas)
    group.remove_bot(ada)
    tg.server.private(ada).block()
    updates = known(await bot.get_updates())
    assert len(updates) == 15
    assert [entity.type for entity in updates[5].message.caption_entities] == [
        "bot_command",
        "mention",
    ]
    assert updates[7].message.from_user.id == 1087968824
    assert updates[7].message.sender_chat.id == group.id
    assert isinstance(updates[10].callback_query.message, types.InaccessibleMessage)

    forum = tg.new_group(forum=True)
    forum.close_topic(topic := forum.new_topic(ada, "Story"))
    forum.reopen_topic(topic)
    assert {each.message.message_thread_id for each in known(await bot.get_updates())} == {topic}


async def test_every_kind_of_result(tg, bot):
    chat = tg.new_group(admin=True)
    assert known(await bot.get_me()).username == "slowdice_bot"
    assert known(await bot.get_webhook_info()).url == ""
    commands = [types.BotCommand(command="roll", description="Roll dice")]
    await bot.set_my_commands(commands, scope := types.BotCommandScopeChat(chat_id=chat.id))
    assert [each.command for each in known(await bot.get_my_commands(scope))] == ["roll"]
    assert await bot.get_my_commands() == []

    button = types.InlineKeyboardButton(text="Roll", callback_data="r", style="primary")
    markup = types.InlineKeyboardMarkup(inline_keyboard=[[button]])
    card = known(await bot.send_message(chat.id, "Hi", reply_markup=markup))
    assert known(await card.edit_text("Ho", reply_markup=markup)).edit_date
    assert known(await card.edit_reply_markup()).reply_markup is None
    await card.pin()
    assert chat.pinned.text == "Ho"
    await card.unpin()
    assert chat.pinned is None

    tg.group.can_send_photos = False
    asked = [(chat, tg.ada), (chat, tg.lucas), (chat, tg.server.bot), (tg.group, tg.server.bot)]
    members = known([await bot.get_chat_member(where.id, who.id) for where, who in asked])
    assert [each.status for each in members] == ["creator", "member", "administrator", "restricted"]
    await bot.leave_chat(chat.id)
    assert "not a member" in await tg.error(chat_id=chat.id)


async def test_files_go_up_and_come_down(tg, bot):
    chat_id = tg.group.id
    sent = known(await bot.send_photo(chat_id, types.BufferedInputFile(picture(), "map.png")))
    assert (sent.photo[-1].width, sent.photo[-1].height) == (40, 30)
    assert known(await sent.edit_caption(caption="The map")).caption == "The map"
    await bot.send_photo(chat_id, sent.photo[-1].file_id)
    assert tg.group.messages[-1].photo == picture()
    with pytest.raises(TelegramBadRequest, match="caption is too long"):
        await sent.edit_caption(caption="x" * 1025)
    with pytest.raises(TelegramBadRequest, match="IMAGE_PROCESS_FAILED"):
        await bot.send_photo(chat_id, types.BufferedInputFile(b"words", "map.png"))

    sent = known(await bot.send_document(chat_id, types.BufferedInputFile(b"{}", "game.json")))
    assert tg.group.messages[-1].document == ("game.json", b"{}")
    assert (await bot.download(sent.document)).read() == b"{}"
    big = tg.group.say(tg.ada, "", document=("big", bytes(21 * 2**20)))
    with pytest.raises(TelegramBadRequest, match="file is too big"):
        await bot.get_file(big.file.id)
