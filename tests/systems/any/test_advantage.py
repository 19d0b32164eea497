"""Advantage keeps the die that is better for the target."""

import pytest


@pytest.fixture
def system():
    return "any"


@pytest.mark.parametrize(
    ("call", "odds", "verdict"),
    [
        ("d100 under 45 with advantage", "70% to succeed", "✅ Success"),
        ("d100 adv under 45", "70% to succeed", "✅ Success"),
        ("d100 under 45 (advantage)", "70% to succeed", "✅ Success"),
        ("d100 under 45 dis", "20% to succeed", "❌ Failure"),
        ("d100 vs 56 with advantage", "70% to succeed", "✅ Success"),
        ("d100 vs 56 dis", "20% to succeed", "❌ Failure"),
    ],
)
async def test_advantage_helps_and_disadvantage_hurts(table, call, odds, verdict):
    await table.gm.say(f"/call @lucas {call}")
    assert odds in table.last.text
    table.dice.next(10, 90)
    await table.lucas.tap("Roll")
    assert verdict in table.last.text


async def test_a_new_number_keeps_the_target_s_direction(table):
    await table.gm.say("/call @lucas d100 with advantage")
    for reply, odds in (("under 45", "70%"), ("50", "75%")):
        await table.gm.tap("Target…")
        await table.gm.tap("Other…")
        await table.gm.answer(reply)
        assert f"or less\nAdvantage\nOdds: {odds}" in table.last.text
    await table.gm.tap("Target…")
    await table.gm.tap("20")
    assert "20 or less\nAdvantage\nOdds: 36%" in table.last.text


async def test_dice_kept_for_one_direction_don_t_stand_for_the_other(table):
    await table.gm.say("/call @lucas d100 under 45 with advantage")
    table.dice.next(10, 90)
    await table.lucas.tap("Roll")
    await table.gm.say("/undo")
    for label in ("Undo it", "Target…", "Other…"):
        await table.gm.tap(label)
    await table.gm.answer("vs 50")
    assert "Roll afresh" in table.gm.last.text


async def test_dice_that_can_t_have_it_are_refused(table):
    await table.gm.say("/call @lucas 2d6 vs 7 (advantage)")
    assert "needs a single die" in table.gm.last.text
