"""/call, through the real bot."""

import pytest

from tests.table import button, labels

SLIP = "/call @lucas d20+Stealth vs 15 Slip by"


@pytest.fixture
def system():
    return "any"


@pytest.fixture(autouse=True)
async def rated(table):
    await table.lucas.say("/sheet Stealth +3")


@pytest.mark.parametrize(
    ("call", "odds", "faces", "verdict"),
    [
        ("d20+Stealth vs 15", "45% to succeed", [12], "✅ Success"),
        ("d20+stealth DC 15", "45% to succeed", [11], "❌ Failure"),
        ("d% under 45", "45% to succeed", [45], "✅ Success"),
        ("d100 under 45", "45% to succeed", [46], "❌ Failure"),
        ("2d6+1 vs 7/10", "28% to succeed\nPartial success: 44%", [3, 3], "⚠️ Partial success"),
        ("2d6+1 vs 7/10", "10 or more · partial at 7\nOdds: 28% to succeed", [4, 5], "✅ Success"),
        ("d20 vs 11 (advantage)", "75% to succeed", [2, 11], "✅ Success"),
        ("5d10>=8 vs 2", "47% to succeed", [8, 1, 2, 3, 4], "❌ Failure"),
    ],
)
async def test_a_target_has_exact_odds_and_a_verdict(table, call, odds, faces, verdict):
    await table.gm.say(f"/call @lucas {call} Slip by")
    assert odds in table.card("Slip by").text
    table.dice.next(*faces)
    await table.lucas.tap("Roll")
    assert verdict in table.card("Slip by").text


async def test_advantage_is_the_gms_to_give_and_the_players_to_ask_for(table):
    await table.gm.say(SLIP)
    assert len(labels(table.card("Slip by"))) <= 5
    await table.lucas.tap("Advantage")
    assert table.card("Slip by").text.count("Advantage") == 1
    await table.lucas.tap("Roll if approved")
    assert "70% to succeed" in table.card("Slip by").text
    table.dice.next(3, 14)
    await table.gm.tap("Approve")
    assert "= 17" in table.card("Slip by").text


async def test_a_value_that_the_sheet_lacks_is_asked_for_and_kept(table):
    await table.gm.say("/call @lucas d20+Arcana vs 10 Read the seal")
    await table.lucas.tap("+2")
    assert "65% to succeed" in table.card("Read the seal").text
    table.dice.next(9)
    await table.lucas.tap("Roll")
    assert "→" not in table.card("Read the seal").text
    assert "Arcana +2" in await table.lucas.sheet()


async def test_where_a_missing_value_s_name_ends_is_asked_once(table):
    call = "/call @lucas d20+Sleight of Hand Palm the key vs 12"
    await table.gm.say(call)
    await table.gm.tap("Sleight of Hand")
    await table.lucas.tap("+2")
    card = "Lucas · d20 + Sleight of Hand\nPalm the key\nTarget: 12 or more\nOdds: 55%"
    assert table.last.text.startswith(card)
    await table.gm.say(call.replace("key", "coin"))
    assert table.last.text.startswith(card.replace("key", "coin"))


async def test_each_roller_is_asked_for_a_value_that_only_the_first_has(table):
    await table.gm.say("/call @lucas @minerva Stealth+d20 vs 10")
    assert "What is Minerva's Stealth?" in table.last.text


async def test_a_change_of_the_sheet_voids_a_roll_if_approved(table):
    await table.lucas.say("/call d20+Stealth Slip by")
    await table.lucas.tap("Roll if approved")
    await table.gm.say("/sheet @lucas Stealth -1")
    await table.gm.tap("Approve")
    assert "Waiting on Lucas to roll" in table.card("Slip by").text


async def test_a_secret_target_shows_neither_itself_nor_the_odds_until_the_result(table):
    await table.gm.say("/call @lucas d20 vs 17 secret")
    assert "The group can read that" in table.gm.last.text
    await table.gm.private.say(SLIP.replace("15", "19"))
    assert "Target: secret" in table.card("Slip by").text
    assert "19" not in table.card("Slip by").text and "%" not in table.shown
    table.dice.next(16)
    await table.lucas.tap("Roll")
    assert "Target: 19 or more\n✅ Success" in table.card("Slip by").text


async def test_a_roll_is_called_by_buttons(table):
    await table.gm.say("/call")
    for label in ("Lucas", "d20", "Target…", "12", "Call the roll"):
        await table.gm.tap(label)
    assert "45% to succeed" in table.card("Waiting on Lucas").text


async def test_standing_orders_roll_and_an_undo_keeps_the_dice(table):
    await table.lucas.private.say("/me")
    for label in ("Standing orders", "At once"):
        await table.lucas.private.tap(label)
    table.dice.next(11)
    await table.gm.say(SLIP)
    assert "❌ Failure" in table.card("Slip by").text
    await table.gm.say("/undo")
    for label in ("Undo it", "Target…", "14", "Accept result"):
        await table.gm.tap(label)
    assert "= 14\nTarget: 14 or more\n✅ Success" in table.card("Slip by").text


@pytest.mark.parametrize(
    ("call", "why"),
    [("d20 vs 10 vs 15", "two targets"), ("d20, d8 vs 10", "one roll")],
)
async def test_what_cant_be_read_whole_is_refused(table, call, why):
    await table.gm.say(f"/call @lucas {call}")
    assert why in table.gm.last.text
    assert "Waiting on Lucas" not in table.text


async def test_odds_that_would_be_slow_are_left_out(table):
    await table.gm.say("/call @lucas 900d1000 vs 5")
    assert "too many ways to count" in table.last.text


async def test_a_tap_made_before_a_value_fell_does_not_roll(table):
    await table.lucas.say("/sheet Luck -1")
    await table.gm.say("/call @lucas d20+Luck vs 12")
    card = table.last
    assert "40%" in card.text
    seen = button(card, "Roll")["callback_data"]
    await table.gm.say("/sheet @lucas Luck = -2")
    assert "35%" in card.text
    assert "changed" in await table.lucas.press(card, seen)
