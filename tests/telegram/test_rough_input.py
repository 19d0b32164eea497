"""What people really type and tap."""

import pytest

from tests.table import KNIFE, Table, button, labels

AWKWARD = ["<3", "a_b*", "</b>", "سلمى", "&amp;"]


async def test_dice_are_rolled_as_written(table):
    for typed, faces, shown in [
        ("/roll 1D20+4 spot the guard", [11], "spot the guard\n🎲 [11] + 4 = 15"),
        ("/roll 3d4 - 10", [1, 2, 3], "4"),
        ("/roll d12", [12], "= 12"),
        ("/roll 4d8+16-2d4", [1, 2, 3, 8, 4, 4], "= 22"),
        ("/roll 2d6!kh1", [6, 4, 5], "= 10"),
        ("/Roll@Slowdice_Bot 2d6", [2, 3], "= 5"),
        ("\u200f/roll\u00a02d6\u00a0— 1", [2, 3], "= 4"),
    ]:
        table.dice.next(*faces)
        await table.lucas.say(typed)
        assert table.last.text.endswith(shown)
        assert not table.dice.faces


async def test_endless_dice_are_refused_and_many_still_show_their_total(table):
    await table.lucas.say("/roll 9999999d9999999")
    assert "1000" in table.last.text.replace(",", "")
    await table.lucas.say("/roll 1d1!")
    assert "🎲" not in table.last.text
    table.dice.next(*[999] * 1000)
    await table.lucas.say("/roll 1000d1000")
    assert table.last.text.endswith("= 999000")


async def test_what_is_not_our_command_is_passed_over_in_silence(table):
    mark = table.mark()
    for typed in ("/roll@other_bot 2d6", "/weather", "/r/rpg has a thread on it", "/xé"):
        await table.lucas.say(typed)
    assert not table.calls_since(mark)


async def test_a_phones_punctuation_is_the_plain_character(table):
    await table.gm.say("/action\u00a0@lucas Assault\n+ Take “the” knife\n• Get cut\n—1d darkness")
    assert "2 outcomes + 1 dot − 1d = 2d" in table.last.text
    assert 'Take "the" knife' in table.last.text


async def test_a_lost_die_is_not_a_consequence(table):
    await table.gm.say(KNIFE + "\n-1d darkness")
    assert "2 outcomes + 1 dot − 1d = 2d" in table.last.text


@pytest.mark.parametrize("name", AWKWARD)
async def test_names_are_shown_as_typed(table, name):
    table.bystander.user.name = name
    await table.bystander.say("/join")
    await table.gm.say(f"/clock {name} 4")
    assert f"⏱ {name} 0/4" in table.last.text
    await table.gm.say(f"/action @bo Assault\n+ {name}")
    assert table.last.text.startswith(f"{name} · Assault")
    assert table.last.text.count(name) >= 3
    assert table.board.text.count(name) >= 3


async def test_a_player_with_no_username_is_called_mentioned_and_nudged(table):
    greg = {"type": "text_mention", "offset": 8, "length": 3, "user": table.greg.user.json()}
    await table.gm.say("/action him Assault\n+ Get in", entities=[greg])
    assert table.last.rang == [table.greg.id]
    await table.skip(hours=25)
    assert table.card("waiting on you").rang == [table.greg.id]


async def test_a_username_follows_whoever_has_it_now(table):
    table.lucas.user.username, table.minerva.user.username = None, "lucas"
    await table.minerva.say("hello")
    await table.gm.say(KNIFE)
    assert table.last.rang == [table.minerva.id]


async def test_a_command_edited_after_its_result_changes_nothing(table):
    table.dice.next(4, 3, 1, 5)
    free, call = await table.lucas.say("/roll d6"), await table.gm.say(KNIFE)
    await table.lucas.tap("Roll 3d")
    await table.lucas.tap("A · Take")
    mark = table.mark()
    await table.lucas.edit(free, "/roll d20")
    await table.gm.edit(call, KNIFE + "\n+ Keep it")
    assert not table.calls_since(mark)


async def test_a_reaction_to_a_command_is_no_edit(table):
    call = await table.gm.say("/action Assault\n+ Take the knife")
    await table.gm.tap("Lucas")
    await table.lucas.tap("Add outcome")
    await table.lucas.tap("Consequence")
    await table.lucas.answer("Get cut")
    early = await table.bystander.say("/sheet Assault 3")
    await table.bystander.say("/join")
    mark = table.mark()
    for message in (call, early):
        table.group.react(message)
    await table.settle()
    assert not table.calls_since(mark)
    await table.gm.edit(call, "/action Assault\n+ Take the gun")
    assert table.card("Take the gun")


async def test_a_double_tap_a_wrong_person_and_a_stale_roll_change_nothing(table):
    call = await table.gm.say(KNIFE)
    card, stale = table.last, button(table.last, "Roll 3d")["callback_data"]
    await table.gm.edit(call, KNIFE + "\n-1d darkness")
    roll, mark = button(card, "Roll 2d")["callback_data"], table.mark()
    assert "stakes have changed" in await table.lucas.press(card, stale)
    assert "That is for Lucas" in await table.minerva.press(card, roll)
    assert "/join" in await table.bystander.press(card, roll)
    assert "closed" in await table.bystander.press(card, "from another life")
    assert not table.calls_since(mark)
    table.dice.next(3, 5)
    taps = [table.group.tap(table.lucas.user, card, roll) for _ in range(2)]
    await table.settle()
    assert taps[0].text == "🎲 3 5"
    assert "Already done" in taps[1].text


async def test_an_update_delivered_twice_is_applied_once(table):
    table.dice.next(4)
    await table.lucas.say("/roll d6")
    mark = table.mark()
    table.server.redeliver()
    await table.settle()
    assert not table.calls_since(mark)


async def test_a_tap_delivered_again_after_a_crash_gets_its_own_pop_up(table):
    await table.gm.say(KNIFE)
    table.dice.next(3, 1, 5)
    table.server.fail("answerCallbackQuery", 400, "query is too old")
    data = button(table.last, "Roll 3d")["callback_data"]
    tap = table.group.tap(table.lucas.user, table.last, data)
    await table.settle()
    await table.restart()
    assert not tap.answered
    table.server.redeliver()
    await table.settle()
    assert tap.text == "🎲 3 1 5"


async def test_a_tap_too_old_to_answer_on_an_inaccessible_message_is_applied(table):
    await table.gm.say(KNIFE)
    await table.stage.stop_bot()
    data = button(table.last, "Roll 3d")["callback_data"]
    tap = table.group.tap(table.lucas.user, table.last, data, inaccessible=True)
    table.dice.next(3, 1, 5)
    await table.stage.skip(60)
    await table.stage.start_bot()
    assert not tap.answered
    assert "A · Take the knife" in labels(table.last)


async def test_an_anonymous_admin_is_known_by_their_tap(stage):
    table = Table(stage)
    await table.add_bot()
    await table.gm.say("/newgame outcomes", anonymous=True)
    await table.gm.tap("It was me")
    assert table.card("GM: Greta")
    assert labels(table.card("runs tabletop games")) == ["How it works", "🌐 Language"]


async def test_a_whisper_is_held_for_someone_who_never_opened_the_bot(table):
    table.server.fail("sendMessage", chat=table.lucas.id)
    await table.gm.private.say("/whisper @lucas the vault is empty")
    await table.stage.skip(1)
    assert table.last.rang == [table.lucas.id]
    assert "?start=" in table.last.buttons[0]["url"]
    await table.lucas.private.say("/start todo")
    assert table.lucas.private.card("the vault is empty")
    assert "vault" not in table.text


async def test_an_album_gets_one_answer(table):
    for caption in ("/help", "", ""):
        await table.lucas.private.say(caption, photo=b"picture", album="1")
    assert len(table.lucas.private.messages) == 1
