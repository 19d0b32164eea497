import pytest

from tgbot.practice.server.entities import covered


def keyboard(rows=1, columns=1, **button):
    button = {"text": "Roll"} | (button or {"callback_data": "roll"})
    return {"inline_keyboard": [[button] * columns] * rows}


async def test_html_becomes_text_and_entities_counted_in_utf16(tg):
    message = await tg.send(
        f'\n🎲 <b>a <i>&lt;3</i></b> <a href="tg://user?id={tg.ada.id}">Ada</a>&nbsp;'
        '<tg-time unix="99" format="r">soon</tg-time><tg-spoiler>s</tg-spoiler><u></u>'
        '<blockquote expandable>q</blockquote><a href="tg://user?id=1">?</a> @lucas '
        '<pre><code class="language-c">/x &#33;</code></pre> ',
        parse_mode="HTML",
    )
    assert message.text == "🎲 a <3 Ada&nbsp;soonsq? @lucas /x !"
    assert message.entities[0] == {"type": "bold", "offset": 3, "length": 4}
    assert [(entity["type"], covered(message.text, entity)) for entity in message.entities] == [
        ("bold", "a <3"),
        ("italic", "<3"),
        ("text_mention", "Ada"),
        ("date_time", "soon"),
        ("spoiler", "s"),
        ("expandable_blockquote", "q"),
        ("mention", "@lucas"),
        ("pre", "/x !"),
    ]
    assert message.mentions == message.rang == [tg.ada.id, tg.lucas.id]


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": "é <3"}, 'can\'t parse entities: Unsupported start tag "3" at byte offset 3'),
        ({"text": "<b>a"}, "Can't find end tag"),
        ({"text": "a</b>"}, "Unexpected end tag"),
        ({"text": "<b><i>a</b></i>"}, "Unmatched end tag"),
        ({"text": '<a href="x>a</a>'}, "Unclosed start tag"),
        ({"text": "<span>a</span>"}, "tg-spoiler"),
        ({"text": '<tg-time unix="1.5">a</tg-time>'}, "Invalid date"),
        ({"text": "<b> </b>"}, "message text is empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"parse_mode": "", "entities": [{"type": "bold", "offset": 1, "length": 2}]}, "entities"),
        ({"chat_id": 12}, "chat not found"),
        ({"message_thread_id": 1}, "message thread not found"),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"reply_markup": keyboard(columns=9)}, "reply markup is too long"),
        ({"reply_markup": keyboard(rows=101)}, "reply markup is too long"),
        ({"reply_markup": keyboard(callback_data="é" * 33)}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(callback_data="a", style="red")}, "style"),
        ({"reply_markup": keyboard(style="primary")}, "text buttons"),
        ({"reply_markup": keyboard(url="https://t.me/a?start=" + "x" * 65)}, "URL_INVALID"),
    ],
)
async def test_a_malformed_message_is_refused(tg, params, reason):
    assert reason in await tg.error(**{"parse_mode": "HTML"} | params)
    assert not tg.group.messages


async def test_limits_count_the_text_after_parsing(tg):
    message = await tg.send("<b>&amp;</b>" * 4096, parse_mode="HTML")
    assert (len(message.text), len(message.entities)) == (4096, 100)


async def test_what_can_be_edited_and_deleted(tg):
    card = await tg.send(reply_markup=keyboard())
    question = await tg.send(reply_markup={"force_reply": True})
    theirs = tg.group.say(tg.ada, "Mine")

    def attempt(method, message, **params):
        return tg.error(method, message_id=message.id, **params)

    assert "not modified" in await attempt("editMessageText", card, reply_markup=keyboard())
    assert "no caption" in await attempt("editMessageCaption", card)
    assert "can't be edited" in await attempt("editMessageText", question)
    assert "can't be edited" in await attempt("editMessageText", theirs)
    assert "can't be deleted" in await attempt("deleteMessage", theirs)
    assert not await attempt("deleteMessage", question)
    assert "message to edit not found" in await attempt("editMessageText", question)
    tg.time += 49 * 3600
    assert "can't be deleted" in await attempt("deleteMessage", card)
    assert not await attempt("editMessageText", card, text="New")
    assert (card.text, card.buttons, tg.group.messages) == ("New", [], [card, theirs])


async def test_a_private_chat_is_the_person_s_to_open_and_close(tg):
    chat = tg.server.private(tg.lucas)
    assert "can't initiate conversation" in await tg.error(chat_id=chat.id)
    chat.say(tg.lucas, "/start")
    assert (await tg.send(chat=chat)).rang == [tg.lucas.id]
    assert (await tg.send(chat=chat, disable_notification=True)).rang == []
    chat.block()
    assert await tg.error(chat_id=chat.id) == "Forbidden: bot was blocked by the user"
    chat.unblock()
    tg.lucas.deactivated = True
    assert "user is deactivated" in await tg.error(chat_id=chat.id)


async def test_rights_in_a_group(tg):
    card = await tg.send()
    assert "not enough rights" in await tg.error("pinChatMessage", message_id=card.id)
    tg.group.can_send_photos = False
    assert "not enough rights to send photos" in await tg.error("sendPhoto")
    tg.group.can_send = False
    assert "not enough rights to send text messages" in await tg.error()
    tg.group.remove_bot(tg.ada)
    assert "bot was kicked from the supergroup chat" in await tg.error()
    tg.group.dissolved = True
    assert "the group chat was deleted" in await tg.error()


async def test_topics(tg):
    forum = tg.group = tg.new_group(forum=True, admin=True)
    topic = forum.new_topic(tg.ada, "Story")
    forum.say(tg.lucas, "In the topic", topic=topic)
    forum.say(tg.lucas, "In General")
    _, inside, general = [update["message"] for update in await tg.fetch()]
    assert inside["message_thread_id"] == inside["reply_to_message"]["message_id"] == topic
    assert inside["is_topic_message"] and "message_thread_id" not in general
    forum.close_topic(topic)
    assert "TOPIC_CLOSED" in await tg.error(message_thread_id=topic)
    forum.reopen_topic(topic)
    card = await tg.send(message_thread_id=topic)
    assert (card.topic, card.rang) == (topic, [])
    forum.delete_topic(topic)
    assert "message thread not found" in await tg.error(message_thread_id=topic)
    assert card not in forum.messages


async def test_an_upgrade_leaves_the_id_and_the_messages_behind(tg):
    group = tg.new_group(supergroup=False)
    old_id, card = group.id, await tg.send(chat=group)
    group.upgrade()
    arrival, *notes = await tg.fetch()
    assert arrival["my_chat_member"]["old_chat_member"]["status"] == "left"
    last, first = [update["message"] for update in notes]
    assert (last["chat"]["id"], last["migrate_to_chat_id"]) == (old_id, group.id)
    assert (first["chat"]["id"], first["migrate_from_chat_id"]) == (group.id, old_id)
    refused = await tg.call("sendMessage", chat_id=old_id, text="Hi")
    assert refused["parameters"] == {"migrate_to_chat_id": group.id}
    assert "not found" in await tg.error("editMessageText", chat_id=group.id, message_id=card.id)


async def test_the_narrowest_command_menu_wins(tg):
    for name, scope in [("wide", "default"), ("admin", "all_chat_administrators")]:
        commands = [{"command": name, "description": "Does it"}]
        await tg.ok("setMyCommands", commands=commands, scope={"type": scope})
    assert [tg.group.menu(who)[0]["command"] for who in (tg.ada, tg.lucas)] == ["admin", "wide"]
    assert "BOT_COMMAND_INVALID" in await tg.error("setMyCommands", commands=[{"command": "A"}])


async def test_a_formatted_time_covers_at_most_31_units(tg):
    def time(words):
        return {"text": f'<tg-time unix="9" format="r">{words}</tg-time>', "parse_mode": "HTML"}

    assert await tg.error(**time("x" * 31)) == ""
    assert "ENTITY_DATE_TOO_LONG" in await tg.error(**time("x" * 30 + "🌧"))


async def test_media_is_sent_again_only_as_its_own_kind_and_a_sticker_has_no_caption(tg):
    file = tg.group.say(tg.ada, sticker=b"a wink").file.id
    assert "wrong file identifier" in await tg.error("sendVoice", voice=file)
    sent = await tg.ok("sendSticker", chat_id=tg.group.id, sticker=file, caption="Hi")
    assert "caption" not in sent
    assert "no caption" in await tg.error("editMessageCaption", message_id=sent["message_id"])


async def test_in_local_mode_a_file_is_a_path_on_disk(tg, tmp_path):
    tg.server.local_folder = tmp_path
    file = tg.group.say(tg.ada, document=("game.json", b"{}")).file.id
    assert (await tg.ok("getFile", file_id=file))["file_path"] == str(tmp_path / file)
    assert (tmp_path / file).read_bytes() == b"{}"


async def test_a_token_can_be_refused_for_a_while(tg):
    tg.server.refuse_all(401)
    assert await tg.error() == "Unauthorized"
    tg.server.refuse_all(None)
    assert await tg.error() == ""
