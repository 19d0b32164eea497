"""Calling a roll in any dice system: whom it is for, editing it, and proposing one."""

import pytest

from tests.table import KNIFE, labels


@pytest.mark.parametrize("typed", ["Sneak @lucas", "lucas sneak", "@lucas, Sneak"])
async def test_a_name_may_follow_the_trait(table, typed):
    await table.gm.say(f"/action {typed}\n+ Get in")
    assert table.last.text.startswith("Lucas · Sneak\n+ Get in")


@pytest.mark.parametrize("word", ["everyone", "All", "@all"])
async def test_everyone_is_called_by_a_word(table, word):
    await table.gm.say(f"/check {word} Research 8 each")
    assert "Waiting on Lucas, Minerva, Greg to roll" in table.last.text


async def test_stakes_for_several_are_set_once(table):
    await table.gm.say("/action")
    for label in ("Everyone", "Endure", "Nothing"):
        await table.gm.tap(label)
    await table.gm.answer("Choke")
    await table.gm.tap("Call the roll")
    for player, card in zip(("Lucas", "Minerva", "Greg"), table.messages[-3:], strict=True):
        assert card.text.startswith(f"{player} · Endure\n− Choke")
        assert card.text.endswith(f"Waiting on {player} to roll")


async def test_an_edit_keeps_what_buttons_have_set(table):
    await table.minerva.say("/sheet help dice 1")
    call = await table.gm.say("/check @lucas Research Find teh tomb")
    await table.gm.tap("Secret")
    await table.gm.tap("15")
    await table.minerva.tap("Help")
    await table.gm.edit(call, "/check @lucas Research Find the tomb")
    card = table.card("Find the tomb")
    assert "Difficulty: secret\nHelp from Minerva" in card.text
    await table.gm.tap("More", on=card)
    assert "15" in await table.gm.tap("Secret")
    await table.gm.edit(call, "/check @lucas Research 12 Find the tomb")
    assert "Buttons have changed this roll" in table.last.text
    assert "Difficulty: secret" in card.text


async def test_a_player_cant_edit_their_proposal_once_it_is_approved(table):
    await table.lucas.say("/sheet Assault 1")
    proposal = await table.lucas.say(KNIFE)
    await table.gm.tap("Approve")
    await table.lucas.edit(proposal, "/action Assault\n+ Take the knife\n- Get wet")
    assert "The card stays as it was" in table.last.text
    assert "Get wet" not in table.text


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_what_was_written_under_act_can_be_edited(table):
    await table.gm.say("/scene The docks")
    await table.lucas.tap("Act")
    answer = await table.lucas.answer("I sneak in")
    await table.lucas.edit(answer, "I sneak in through the roof")
    assert "+ I sneak in through the roof" in table.last.text


@pytest.mark.parametrize(
    ("typed", "rating"),
    [("/action Tinker\n+ Open it", "2"), ("/check Research", "d8"), ("/encounter Exploit it", "2")],
)
async def test_a_proposer_gives_their_rating_before_the_gm_is_rung(table, typed, rating):
    rung = len(table.gm.rings())
    await table.minerva.say(typed)
    assert len(table.gm.rings()) == rung
    await table.minerva.tap(rating)
    assert len(table.gm.rings()) == rung + 1
    assert "🎲 Roll if approved" in labels(table.last)


async def test_rolls_with_one_title_are_told_apart(table):
    await table.gm.say(KNIFE)
    await table.gm.say(KNIFE.replace("Take the knife", "Bar the door"))
    await table.gm.say("/status")
    assert labels(table.last)[:2] == ["▸ Take the knife", "▸ Bar the door"]


async def test_leaving_doesnt_undo_dice_that_have_been_shown(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    table.dice.next(1, 1, 1)
    await table.lucas.tap("Roll")
    await table.lucas.say("/leave")
    await table.lucas.say("/join")
    assert "cut hand" in await table.lucas.sheet()


@pytest.mark.parametrize(
    ("lines", "answer", "shown"),
    [
        ("\n- Get cut, harm 2", None, "− Get cut · harm 2"),
        ("\n- Get cut (harm 2", None, "− Get cut · harm 2"),
        ("\n- Get cut harm 2", "Yes", "− Get cut · harm 2"),
        ("\n- Noise (Alarm +3)", "Yes", "− Noise · great · ⏱ Alarm"),
        ("\n+ Get in, - Get seen", None, "+ Get in\n− Get seen"),
        ("\n+ Get in\n+1 high ground", "Bonus dice", "+ Get in\n+1d high ground"),
        ("\n+ Get in\n-1 supplies", "Consequence", "+ Get in\n− 1 supplies"),
        (" forced\n- Punched", None, "Forced"),
    ],
)
async def test_an_action_typed_loosely(table, lines, answer, shown):
    await table.gm.say("/clock Alarm 6")
    await table.gm.say(f"/action @lucas Assault{lines}")
    if answer:
        await table.gm.tap(answer)
    assert shown in table.last.text
    assert table.last.text.endswith("Waiting on Lucas to roll")


@pytest.mark.parametrize(
    ("words", "answer", "shown"),
    [
        ("Research 12 Read. Disadvantage as it is dark", "Yes, disadvantage", "\nDisadvantage\n"),
        ("Research 12 Read with advantge", "Yes, advantage", "Read\nDifficulty 12"),
        ("roll Research 12", None, "Lucas · Research\nDifficulty 12"),
        ("Research take advantage of the 3 guards 12", None, "Is “3”"),
        ("Research 12 secret door", "Just description", "secret door\nDifficulty 12"),
    ],
)
async def test_a_check_typed_loosely(table, words, answer, shown):
    await table.gm.say(f"/check @lucas {words}")
    if answer:
        await table.gm.tap(answer)
    assert shown in table.last.text


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_a_secret_difficulty_sent_as_a_reply_in_the_group_is_no_secret(table):
    await table.gm.say("/check @lucas Research secret Tomb")
    await table.gm.say("13", reply_to=table.last)
    assert "so it is no secret" in table.last.text


async def test_a_request_for_advantage_takes_its_reason_from_a_reply_and_can_be_withdrawn(table):
    await table.lucas.say("/sheet Research d8")
    await table.gm.say("/check @lucas Research 8")
    await table.lucas.tap("Advantage")
    card = table.with_button("Approve")
    await table.lucas.say("I have a map", reply_to=card)
    assert "Advantage: I have a map" in card.text
    await table.lucas.tap("More", on=card)
    await table.lucas.tap("Withdraw request")
    assert card.text.endswith("Waiting on Lucas to roll")


async def test_the_gms_remark_on_a_glitch_result_stays_off_the_sheet(table):
    await table.lucas.say("/sheet Exploit 1")
    await table.gm.say("/encounter @lucas Exploit Crack it")
    table.dice.next(1)
    await table.lucas.tap("Roll")
    card = table.last
    await table.gm.say("Ouch, burnt fingers!", reply_to=card)
    assert "Ouch" not in await table.lucas.sheet()
    await table.gm.tap("Write: Ouch", on=card)
    assert "Ouch" in await table.lucas.sheet()


async def test_an_edit_that_raises_the_difficulty_needs_the_players_word_again(table):
    await table.lucas.say("/sheet Diplomacy d6")
    call = await table.gm.say("/check @lucas Diplomacy 12 Bluff")
    await table.lucas.tap("Advantage")
    await table.lucas.tap("Roll if approved")
    await table.gm.edit(call, "/check @lucas Diplomacy 18 Bluff")
    await table.gm.tap("Approve")
    assert table.card("Difficulty 18").text.endswith("Waiting on Lucas to roll")


async def test_an_edit_can_call_on_one_more_player(table):
    call = await table.gm.say("/action @lucas Sneak\n+ Hide")
    await table.gm.edit(call, "/action @lucas @minerva Sneak\n+ Hide")
    assert table.last.text.startswith("Minerva · Sneak")
    await table.gm.edit(call, "/action @lucas Greg Sneak\n+ Hide")
    assert "Each has a card already" in table.last.text


async def test_a_roll_for_several_outlasts_the_first_to_leave(table):
    await table.gm.say("/action @all Sneak\n+ Climb\nit is raining")
    await table.lucas.say("/leave")
    await table.gm.tap("Just description")
    assert [card.text.split(" ·")[0] for card in table.messages[-2:]] == ["Minerva", "Greg"]


@pytest.mark.parametrize(
    "typed",
    [
        "/check @lucas Diplomacy Scare him (secret 15)",
        "/check @lucas Diplomacy Scare him (hidden dc15)",
        "/check @lucas Diplomacy Scare him. Difficulty is 15.",
        "/action @lucas Sneak\n+ Hide\n- Seen (Betrayal)",
        "/action @lucas Sneak\n+ Hide\n- Seen (clock: Betrayl)",
        "/encounter @lucas Exploit Dig (Betrayal)",
    ],
)
async def test_a_secret_typed_loosely_in_private_stays_there(table, typed):
    await table.gm.private.say("/clock Betrayal 4 secret")
    await table.gm.private.say(typed)
    assert "15" not in table.text
    assert "Betray" not in table.text
    assert "Difficulty: secret" in table.text or "?" in table.gm.private.last.text


async def test_a_number_typed_under_a_secret_check_in_private_sets_it(table):
    await table.lucas.say("/sheet Diplomacy d6")
    await table.lucas.say("/check Diplomacy Talk")
    await table.gm.private.say("/todo")
    await table.gm.private.tap("Lucas · Diplomacy")
    await table.gm.private.say("15")
    assert table.last.text.endswith("Waiting on Lucas to roll")
    assert "15" not in table.text
