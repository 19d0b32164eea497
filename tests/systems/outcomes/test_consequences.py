"""Harm on the card, and the optional Stress, Assist and Push, through the real bot."""

import pytest

from tests.features.rolls.test_consent import taps
from tests.table import KNIFE, button, labels

CUT = "/action @lucas Assault\n- Get cut (harm 2)"


@pytest.fixture(autouse=True)
async def two_dots(table):
    await table.lucas.say("/sheet Assault 2")


@pytest.fixture
async def stress(table):
    await table.gm.say("/settings")
    await table.gm.tap("Stress, Assist, Push")


async def test_harm_shows_and_the_gm_takes_a_die_for_it_by_one_tap(table):
    await table.lucas.say("/sheet harm 1: bruised, harm 3: broken arm")
    await table.gm.say(KNIFE)
    card = table.last
    assert "🩹 Harm: broken arm (3), bruised (1)\n2 outcomes + 2 dots = 4d" in card.text
    assert "the GM" in await table.lucas.tap("−1d for harm")
    await table.gm.tap("−1d for harm")
    assert "-1d broken arm" in card.text
    assert button(card, "Roll 3d")
    assert not button(card, "−1d for harm")


async def test_three_outcomes_are_assigned_best_die_first_with_the_costs_in_view(table):
    await table.gm.say("/clock Alarm 6")
    await table.gm.say(f"{KNIFE}\n- Noise (clock: Alarm)\n-2d")
    table.dice.next(6, 4, 1)
    await table.lucas.tap("Roll 3d")
    assert "− Get cut · harm 2\n− Noise · ⏱ Alarm\nWhich gets the 6?" in table.last.text
    await taps(table.lucas, "− Noise", "+ Take the knife")
    assert "⚠️ Partial (4) Take the knife: mostly\n❌ Failure (1) Get cut" in table.last.text


async def test_without_the_option_there_is_no_assist_or_push(table):
    await table.gm.say(CUT)
    assert "Assist" not in labels(table.last)
    table.dice.next(1, 1, 1)
    await table.lucas.tap("Roll 3d")
    assert "to narrate" in table.last.text


async def test_one_teammate_assists_for_one_stress(table, stress):
    await table.gm.say(CUT)
    card = table.last
    assert "That is for" in await table.lucas.tap("Assist")
    await table.minerva.tap("Assist")
    assert "Assist" not in labels(card)
    table.dice.next(1, 1, 1, 6)
    await table.lucas.tap("Roll 4d")
    assert "Minerva: stress +1, now 1" in table.last.text


async def test_full_boxes_cant_assist(table, stress):
    await table.minerva.say("/sheet stress 6")
    await table.gm.say(CUT)
    assert "free stress box" in await table.minerva.tap("Assist")


@pytest.mark.parametrize(("dice", "cost"), [((2, 3), 3), ((5, 1), 2), ((6, 1), 1), ((6, 6), 0)])
async def test_a_push_raises_an_outcome_one_step_for_a_rolled_cost(table, stress, dice, cost):
    await table.gm.say(CUT)
    table.dice.next(1, 2, 3, *dice)
    await taps(table.lucas, "Roll 3d", "Push: Get cut")
    text = table.last.text
    assert "Partial (3) Get cut" in text
    assert "harm 1: Get cut" in text
    assert (f"stress +{cost}, now {cost}" in text) if cost else "stress +" not in text


async def test_with_no_dots_the_cost_is_the_lower_of_two_dice(table, stress):
    await table.lucas.say("/sheet Assault 0")
    await table.gm.say(CUT)
    table.dice.next(1, 6, 4)
    await taps(table.lucas, "Roll 1d", "Push: Get cut")
    assert "stress +2" in table.last.text


async def test_overflow_is_ignored_and_leaves_the_roller_stressed(table, stress):
    await table.lucas.say("/sheet stress 5")
    await table.gm.say(KNIFE)
    table.dice.next(1, 1, 1, 1, 2, 3)
    await taps(table.lucas, "Roll 4d", "Take this result", "Push: Get cut")
    assert "stress +1, now 6" in table.last.text  # with no further push offered
    assert "harm 2: Stressed" in table.last.text


async def test_an_undone_push_keeps_its_dice_and_is_paid_once(table, stress):
    await table.gm.say(CUT)
    table.dice.next(1, 2, 3, 5, 1)
    await taps(table.lucas, "Roll 3d", "Push: Get cut")
    await table.lucas.say("/undo")
    await table.lucas.tap("Take this result")
    assert "stress +2, now 2" in table.last.text


@pytest.mark.parametrize("how", ["accept", "play for them", "wait"])
async def test_a_result_stands_unpushed(table, stress, how):
    await table.gm.say(CUT)
    table.dice.next(1, 2, 3)
    if how == "play for them":
        await taps(table.gm, "More", "Play for them")
    else:
        await table.lucas.tap("Roll 3d")
        assert "to accept, or push" in table.last.text
        await (table.lucas.tap("Accept") if how == "accept" else table.skip(days=1))
    assert "stress" not in table.card("harm 2: Get cut").text


async def test_an_assist_can_be_taken_back_before_the_dice(table, stress):
    await table.gm.say(CUT)
    card = table.last
    await table.minerva.tap("Assist")
    assert button(card, "Roll 4d")
    await taps(table.minerva, "More", "Take back my die")
    assert button(card, "Roll 3d") and button(card, "Assist")


async def test_none_is_no_outcome(table):
    await table.gm.say(CUT)
    await taps(table.gm, "Add outcome", "Consequence")
    await table.gm.answer("None.")
    assert "1 outcome + 2 dots" in table.card("Get cut").text
