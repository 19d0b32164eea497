"""Ephemeral messages, reactions, tags and rights on the local server."""

import pytest

HIDDEN = [
    {"command": "x", "description": "Pause", "is_ephemeral": True},
    {"command": "roll", "description": "Roll"},
]


def to(user, tap=None):
    wanted = {"receiver_user_id": user.id} | ({"callback_query_id": tap.id} if tap else {})
    return {"ephemeral_message_parameters": wanted}


def address(user, id=1):
    return {"receiver_user_id": user.id, "ephemeral_message_id": id}


def texts(chat, user):
    return [message.text for message in chat.seen_by(user)]


async def test_a_plain_bot_has_fifteen_seconds_from_that_persons_tap(tg):
    tap = tg.group.tap(tg.lucas, await tg.send("Card"), "more")
    await tg.ok("answerCallbackQuery", callback_query_id=tap.id)
    assert "rights" in await tg.error(**to(tg.lucas))
    assert "rights" in await tg.error(**to(tg.ada, tap))
    sent = await tg.ok("sendMessage", chat_id=tg.group.id, text="Menu", **to(tg.lucas, tap))
    assert (sent["message_id"], sent["receiver_user"]["id"]) == (0, tg.lucas.id)
    await tg.send("Later")
    assert texts(tg.group, tg.lucas) == ["Card", "Menu", "Later"]
    assert texts(tg.group, tg.ada) == ["Card", "Later"]
    tg.time += 16
    assert "rights" in await tg.error(**to(tg.lucas, tap))
    tg.group.add_bot(tg.ada, admin=True)
    assert not await tg.error(**to(tg.lucas))


async def test_a_hidden_command_may_be_answered_for_fifteen_seconds(tg):
    await tg.ok("setMyCommands", commands=HIDDEN)
    tg.group.say(tg.lucas, "/x")
    [update] = await tg.fetch()
    assert (update["message"]["message_id"], tg.group.messages) == (0, [])
    reply = {"ephemeral_message_id": update["message"]["ephemeral_message_id"]}
    assert "must be ephemeral" in await tg.error(reply_parameters=reply)
    assert "not found" in await tg.error(reply_parameters=reply, **to(tg.ada))
    assert not await tg.error(reply_parameters=reply, **to(tg.lucas))
    tg.time += 16
    assert "not found" in await tg.error(reply_parameters=reply, **to(tg.lucas))
    assert tg.group.say(tg.lucas, "/roll").id
    assert tg.group.say(tg.lucas, "/x@other_bot").id
    tg.lucas.stale_menu = True
    assert tg.group.say(tg.lucas, "/x").id


async def test_editing_deleting_and_using_an_id_again(tg):
    tg.group.add_bot(tg.ada, admin=True)
    await tg.error(**to(tg.lucas))
    edit = "editEphemeralMessageText"
    assert "not found" in await tg.error(edit, **address(tg.ada))
    assert "not found" in await tg.error("editMessageText", message_id=0)
    assert "TOO_LONG" in await tg.error(edit, text="x" * 1025, **address(tg.lucas))
    tg.time += 60
    assert not await tg.error(edit, text="Ho", **address(tg.lucas))
    assert texts(tg.group, tg.lucas) == ["Ho"]
    assert not await tg.error("deleteEphemeralMessage", **address(tg.lucas))
    await tg.error(**to(tg.ada))
    assert (texts(tg.group, tg.lucas), tg.group.ephemerals[1].only_for) == ([], tg.ada)
    tg.group.restart_app(tg.ada)
    assert texts(tg.group, tg.ada) == []


@pytest.mark.parametrize("terse", [True, False])
async def test_taps_and_replies_may_lack_fields(tg, terse):
    group, tg.server.terse = tg.new_group(admin=True), terse
    await tg.error(chat_id=group.id, **to(tg.lucas))
    [menu] = group.seen_by(tg.lucas)
    group.tap(tg.lucas, menu, "go")
    group.say(tg.lucas, "The knife", reply_to=menu)
    tap, reply = await tg.fetch()
    assert ("chat" in tap["callback_query"]["message"]) is not terse
    assert ("reply_to_message" in reply["message"]) is not terse
    assert group.messages == []
    with pytest.raises(ValueError, match="can't see"):
        group.tap(tg.ada, menu, "go")


@pytest.mark.parametrize(
    ("mode", "accepted", "lucas", "ada"),
    [
        ("supports", True, ["Hi"], []),
        ("refuses", False, [], []),
        ("ignores", True, ["Hi"], ["Hi"]),
        ("loses", True, [], []),
    ],
)
async def test_each_mode(tg, mode, accepted, lucas, ada):
    tg.group.add_bot(tg.ada, admin=True)
    tg.server.ephemeral = mode
    assert (not await tg.error(**to(tg.lucas))) is accepted
    assert (texts(tg.group, tg.lucas), texts(tg.group, tg.ada)) == (lucas, ada)


async def test_each_right_stands_alone(tg):
    group, lucas = tg.group, tg.lucas
    post = group.say(lucas, "Words")
    group.add_bot(tg.ada, admin=True, without=["can_delete", "can_tag"])
    me = await tg.ok("getChatMember", chat_id=group.id, user_id=tg.server.bot.id)
    assert me["can_pin_messages"]
    assert not me["can_delete_messages"]
    assert "can't be deleted" in await tg.error("deleteMessage", message_id=post.id)
    assert "ADMIN_REQUIRED" in await tg.error("setChatMemberTag", user_id=lucas.id, tag="Wick")
    group.add_bot(tg.ada, admin=True)
    for user, tag in ((lucas, "x" * 17), (lucas, "🎲"), (tg.ada, "GM")):
        assert await tg.error("setChatMemberTag", user_id=user.id, tag=tag)
    assert not await tg.error("setChatMemberTag", user_id=lucas.id, tag="Wick")
    assert (await tg.ok("getChatMember", chat_id=group.id, user_id=lucas.id))["tag"] == "Wick"
    assert group.say(lucas, "More").json()["sender_tag"] == "Wick"


async def test_only_telegrams_reactions(tg):
    post = tg.group.say(tg.lucas, "Words")
    for emoji, refused in (("👍", False), ("✅", True)):
        reaction = [{"type": "emoji", "emoji": emoji}]
        error = await tg.error("setMessageReaction", message_id=post.id, reaction=reaction)
        assert (bool(error), post.reaction) == (refused, "👍")


async def test_menus_and_descriptions_by_language(tg):
    tg.lucas.language_code = "pt-br"
    await tg.ok("setMyCommands", commands=HIDDEN)
    await tg.ok("setMyCommands", commands=HIDDEN[1:], language_code="pt")
    assert (tg.group.menu(tg.ada), tg.group.menu(tg.lucas)) == (HIDDEN, HIDDEN[1:])
    assert await tg.error("setMyCommands", commands=HIDDEN, language_code="pt-br")
    await tg.ok("setMyDescription", description="Dados", language_code="pt")
    assert await tg.ok("getMyDescription", language_code="pt") == {"description": "Dados"}
    assert "too long" in await tg.error("setMyShortDescription", short_description="x" * 121)
