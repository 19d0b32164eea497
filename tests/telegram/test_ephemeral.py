"""What is personal is seen by one person, and play never depends on that."""

import pytest

from core.store.models import Fact, Game, Job
from tests.table import KNIFE, Table, button, labels, with_ephemerals

pytestmark = with_ephemerals


def public(table):
    return list(table.group.messages)


def switch_off(name):
    game = Game.get()
    setattr(game.settings, name, False)
    Game.update(settings=game.settings).execute()


@pytest.mark.parametrize("admin", [True, False])
async def test_menus_refusals_and_their_commands_leave_no_trace_in_the_group(stage, admin):
    table = await Table(stage).start(admin=admin)
    before = public(table)
    for command in ("/help", "/sheet", "/status", "/recap", "/me", "/lines", "/settings"):
        count = len(table.lucas.messages)
        await table.lucas.say(command)
        assert len(table.lucas.messages) == count + 1, command
        assert table.lucas.last.only_for is table.lucas.user, command
    assert public(table) == before


@pytest.mark.parametrize("terse", [True, False])
async def test_a_question_is_answered_unseen_whatever_telegram_leaves_out(table, terse):
    table.server.terse = terse
    await table.gm.say("/action")
    before = public(table)
    await table.gm.tap("Lucas")
    await table.gm.tap("Assault")
    await table.gm.answer("Take the knife")
    await table.gm.tap("Nothing")
    assert "Take the knife" in table.gm.text
    assert public(table) == before


async def test_a_new_question_replaces_the_last_since_an_answer_may_not_name_its_own(table):
    for name in ("Lucas", "Greg"):
        await table.gm.say("/action")
        await table.gm.tap(name)
        await table.gm.tap("Assault")
    (question,) = [message for message in table.gm.messages if message.force_reply]
    assert "Greg" in question.text


@pytest.mark.parametrize("failures", [3, 1], ids=["before it is sent again", "after"])
async def test_an_answer_to_a_question_whose_send_timed_out_is_not_lost(table, failures):
    await table.greg.say("/note")
    table.server.fail("sendMessage", after=True, times=failures)
    await table.greg.tap("Places")
    stray = next(message for message in table.greg.messages if message.force_reply)
    await table.greg.say("Cellar: damp", reply_to=stray)
    await table.stage.skip(10)
    await table.greg.tap("Yes, use it")
    assert table.greg.last.text == "📍 Cellar\ndamp"


async def test_a_reply_to_a_menu_is_no_post_and_its_sender_is_told(table):
    await table.gm.say("/scene The docks")
    await table.lucas.say("/help")
    await table.lucas.say("I draw my knife.", reply_to=table.lucas.last)
    assert "Nobody else saw that" in table.lucas.last.text


async def test_results_and_nudges_are_for_everyone(table):
    table.dice.next(4)
    await table.lucas.say("/roll d6")
    assert "Lucas · d6" in table.bystander.text
    await table.gm.say(KNIFE)
    await table.skip(hours=25)
    assert "waiting on you" in table.bystander.last.text


async def test_an_x_is_hidden_and_needs_no_deleting(table):
    await table.gm.say("/scene The docks")
    mark = table.mark()
    said = await table.lucas.say("/x")
    assert said.only_for and not said.deleted
    assert "Paused by an X" in table.bystander.text
    assert not [call for call in table.calls_since(mark) if call.error]


async def test_show_the_table_posts_the_page_without_its_buttons(table):
    await table.lucas.say("/status")
    menu = table.lucas.last
    await table.lucas.tap("Show the table")
    assert menu.deleted
    assert (table.bystander.last.text, table.bystander.last.buttons) == (menu.text, [])


async def test_without_rights_a_menu_is_public_unless_it_answers_something_ephemeral(stage):
    table = await Table(stage).start(admin=False)
    table.lucas.user.stale_menu = True
    await table.lucas.say("/help")
    assert "by post" in table.bystander.last.text
    assert not [call for call in table.server.calls if "ephemeral" in (call.error or "")]


@pytest.mark.parametrize("mode", ["refuses", "ignores"])
async def test_a_server_that_will_not_is_not_asked_again(table, mode):
    table.server.ephemeral = mode
    await table.lucas.say("/status")
    assert "Show the table" not in labels(table.bystander.last)
    await table.lucas.tap("Close")
    mark = table.mark()
    await table.lucas.say("/help")
    (call,) = (each for each in table.calls_since(mark) if each.method == "sendMessage")
    assert "ephemeral_message_parameters" not in call.params


async def test_asking_again_at_once_brings_it_openly_for_a_while(table):
    await table.lucas.say("/help")
    table.group.restart_app(table.lucas.user)
    await table.stage.skip(5)
    await table.lucas.say("/help")
    assert "by post" in table.bystander.last.text
    await table.lucas.say("/status")
    assert table.lucas.last.only_for is None
    await table.skip(hours=2)
    await table.lucas.say("/status")
    assert table.lucas.last.only_for


async def test_a_recap_that_was_lost_is_not_taken_as_read(table):
    await table.gm.say("/scene The docks")
    await table.greg.say("I keep watch.", reply_to=table.last)
    table.server.ephemeral = "loses"
    await table.lucas.say("/recap")
    assert "I keep watch." in table.lucas.last.text
    assert not [message for message in table.messages if message.lost]


@pytest.mark.parametrize("seconds", [5, 90])
@pytest.mark.parametrize(("label", "xp"), [("Cancel", 1), ("Go ahead", 2)])
async def test_a_change_sent_again_for_want_of_an_answer_is_asked_about(table, seconds, label, xp):
    await table.lucas.say("/sheet xp +1")
    table.group.restart_app(table.lucas.user)
    await table.stage.skip(seconds)
    await table.lucas.say("/sheet xp +1")
    assert "now 1\nThat /sheet is done already" in table.lucas.last.text
    await table.lucas.tap(label)
    assert f"xp: {xp}" in (await table.lucas.sheet()).lower()


async def test_a_change_whose_answer_was_seen_is_made_again(table):
    for xp in (1, 2):
        await table.lucas.say("/sheet xp +1")
        assert f"now {xp}" in table.lucas.last.text
        await table.stage.skip(5)
        await table.lucas.tap("Close")


async def test_a_confirmation_is_a_reaction_or_else_words(table):
    said = await table.lucas.say("Noted?")
    for can_react in (True, False):
        table.group.can_react = can_react
        with table.stage.service.commits.batch() as batch, batch.uow() as uow:
            uow.chat, uow.message = table.group.id, said.id
            uow.confirm("Kept.")
        await table.settle()
        assert (said.reaction, "Kept." in table.text) == ("👍", not can_react)


async def test_asking_again_after_using_it_does_not(table):
    for _ in range(2):
        await table.lucas.say("/help")
        assert table.lucas.last.only_for
        await table.stage.skip(5)
        await table.lucas.tap("Close")


async def test_a_table_can_turn_them_off(table):
    switch_off("personal_menus")
    await table.lucas.say("/help")
    assert "by post" in table.bystander.last.text


async def test_an_id_that_is_used_again_belongs_to_the_new_message(table):
    table.lucas.user.stale_menu = True
    await table.lucas.say("/sheet")
    table.group.delete(old := table.lucas.last)
    await table.lucas.say("/help")
    new = table.lucas.last
    await table.gm.say("/sheet @lucas Assault 2")
    assert new.ephemeral_id == old.ephemeral_id
    assert "by post" in new.text


async def test_a_page_too_long_for_an_edit_is_sent_afresh(table):
    await table.lucas.say("/note Ledger: " + "word " * 300)
    await table.lucas.say("/notes")
    await table.lucas.tap("Other")
    contents = table.lucas.last
    await table.lucas.tap("Ledger")
    assert contents.deleted and table.lucas.last.only_for and len(table.lucas.last.text) > 1024
    await table.lucas.tap("Back")
    assert table.lucas.last.text == contents.text


async def test_a_replaced_card_is_deleted_and_one_too_old_shrinks(table):
    for hours, left in ((1, 0), (49, 1)):
        await table.gm.say(KNIFE)
        await table.skip(hours=hours)
        table.dice.next(3, 1, 5)
        await table.lucas.tap("Roll 3d")
        await table.lucas.tap("A ·")
        await table.gm.tap("Narrated")
        assert table.text.count("↓") == left


@pytest.mark.parametrize(("admin", "tidy"), [(True, True), (True, False), (False, True)])
async def test_a_finished_roll_leaves_one_message_with_an_admin_bot(stage, admin, tidy):
    table = await Table(stage).start(admin=admin)
    await table.lucas.say("/sheet Assault 1")
    if not tidy:
        switch_off("tidy")
    before = public(table)
    command = await table.gm.say(KNIFE)
    assert not command.deleted
    table.dice.next(3, 1, 5)
    await table.lucas.tap("Roll 3d")
    await table.lucas.tap("A ·")
    left = [message for message in public(table) if message not in before]
    assert left == ([table.last] if admin and tidy else [command, table.last])


@pytest.mark.parametrize("tidy", [True, False])
async def test_a_bare_command_goes_once_its_menu_is_open(table, tidy):
    if not tidy:
        switch_off("tidy")
    bare = [await table.gm.say(command) for command in ("/scene", "/roll", "/action", "/note")]
    prose = await table.gm.say("/as Old Tom You are late.")
    assert [message.deleted for message in bare] == [tidy] * 4
    assert not prose.deleted


async def test_an_open_answer_goes_once_it_is_on_the_card_but_prose_stays(table):
    switch_off("personal_menus")
    await table.gm.say("/action")
    await table.gm.tap("Lucas")
    await table.gm.tap("Assault")
    answer = await table.gm.answer("Take the knife")
    await table.gm.say("/scene")
    await table.gm.tap("Write")
    prose = await table.gm.answer("The docks")
    assert answer.deleted and not prose.deleted


async def test_an_outdated_button_redraws_its_message(table):
    await table.lucas.say("/status")
    menu = table.lucas.last
    close = button(menu, "Close")["callback_data"]
    await table.gm.say("/clock Alarm 6")
    assert "Alarm" not in menu.text
    assert "out of date" in await table.lucas.press(menu, close + "gone")
    assert "Alarm" in menu.text


async def test_the_bot_describes_itself_and_asks_for_its_rights(table):
    server = table.server
    assert "by post" in server.descriptions["description", ""]
    assert set(server.default_rights) == {
        "can_delete_messages",
        "can_pin_messages",
        "can_manage_tags",
    }
    server.descriptions["description", ""] = "The club's own"
    await table.restart()
    assert server.descriptions["description", ""] == "The club's own"
    await table.lucas.private.say("/help")
    link = button(table.lucas.private.last, "Add me to a group")["url"]
    assert link.endswith("?startgroup&admin=delete_messages+pin_messages+manage_tags")


async def test_telegram_is_asked_about_a_group_whose_rank_was_never_stored(table):
    name = f"admin {table.group.id}"
    Fact.delete().where(Fact.name == name).execute()
    Job.create(what="rights", chat=table.group.id)
    await table.restart()
    assert Fact.get(name=name).value is True
