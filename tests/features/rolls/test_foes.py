"""In Outcomes and Glitch a roll is aimed at a foe as it is at a clock."""

import pytest

from tests.features.rolls.test_consent import taps


@pytest.mark.parametrize(
    "typed",
    [
        "/action @lucas Assault\n+ Floor him (clock: Bouncer)",
        "/encounter @lucas Exploit (clock: Bouncer)",
    ],
)
async def test_a_typed_roll_wounds_a_foe(table, typed):
    await table.lucas.say("/sheet Assault 1, Exploit 2")
    await table.gm.say("/fight Bouncer hp 6")
    await table.gm.say(typed)
    assert "⚔ Bouncer" in table.last.text
    table.dice.next(6, 1)
    await table.lucas.tap("Roll 2d")
    assert table.card("Bouncer -2, now 4/6")


@pytest.mark.parametrize(("system", "trait"), [("outcomes", "Assault"), ("glitch", "Exploit")])
async def test_attack_is_a_proposal_aimed_at_the_foe(table, system, trait):
    await table.lucas.say("/sheet Assault 1, Exploit 2")
    await table.gm.say("/fight Bouncer hp 6")
    await taps(table.lucas, "Attack", trait, "Roll if approved")
    table.dice.next(6, 1)
    await table.gm.tap("Approve")
    assert table.card("Bouncer -2, now 4/6")


async def test_an_open_roll_says_when_its_foe_has_fallen(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/fight Bouncer hp 2, Docker")
    for goal in ("Trip him", "Floor him"):
        await table.gm.say(f"/action @lucas Assault\n+ {goal} (clock: Bouncer)")
    table.dice.next(6, 1)
    await table.lucas.tap("Roll 2d")
    assert "Bouncer, no longer fighting" in table.card("Trip him").text
    assert "no longer" not in table.card("Floor him").text
