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
