"""The worked examples, and every rule of Outcomes, through the real bot."""

from fractions import Fraction

import pytest

from core.systems.outcomes import rules
from tests.table import KNIFE, button, labels


@pytest.fixture(autouse=True)
async def one_dot_each(table):
    await table.lucas.say("/sheet Assault 1, Grasp 1, Sneak 2")
    await table.minerva.say("/sheet Locate 1")


async def test_the_knife_takes_one_message_two_taps_and_five_calls(table):
    mark = table.mark()
    table.dice.next(3, 1, 5)
    await table.gm.say(KNIFE)
    assert "2 outcomes + 1 dot = 3d\nBoth 4+: 50% · at least one: 88%" in table.last.text
    assert table.last.rang == [table.lucas.id]
    assert await table.lucas.tap("Roll 3d") == "🎲 3 1 5"
    assert labels(table.last)[:3] == ["A · Take the knife", "B · Avoid: Get cut", "Other…"]
    await table.lucas.tap("A · Take the knife")
    calls = [call.method for call in table.calls_since(mark)]
    assert (len(calls), calls.count("deleteMessage")) == (5, 2)  # the old card, and the command
    assert "Partial (5) Take the knife" in table.last.text
    assert "Failure (3) Get cut" in table.last.text
    assert set(table.last.rang) == {table.lucas.id, table.gm.id}
    assert "cut hand (harm 2)" in await table.lucas.sheet()


async def test_the_pickpocket_adds_the_automatic_benefit_back(table):
    await table.gm.say("/action @lucas Grasp\n+ Take her phone (auto)\n- She notices")
    assert "= 2d" in table.last.text
    await table.lucas.tap("Roll for: Take her")
    assert "= 3d" in table.last.text
    await table.lucas.tap("Roll if approved")
    assert table.last.rang == [table.gm.id]
    table.dice.next(1, 3, 4)
    await table.gm.tap("Approve")
    await table.lucas.tap("Avoid: She notices")
    assert "Failure (3) Take her phone" in table.last.text
    assert "Partial (4) She notices" in table.last.text


async def test_the_drone_adds_a_limited_consequence_on_a_new_clock(table):
    await table.gm.say("/action @minerva Locate\n+ Find roof access")
    assert "= 2d" in table.last.text
    await table.minerva.tap("Add outcome")
    await table.minerva.tap("Consequence")
    await table.minerva.answer(
        "Security will hear about this (limited, clock: Security is suspicious)"
    )
    await table.minerva.tap("New: 4")
    assert "= 3d" in table.card("Find roof access").text
    await table.minerva.tap("Roll if approved")
    table.dice.next(6, 2, 1)
    await table.gm.tap("Approve")
    await table.minerva.tap("A · Find roof access")
    assert "Security is suspicious +1, now 1/4" in table.last.text


async def test_the_cover_story_is_two_stakes_merged_into_one(table):
    await table.gm.say("/action Greg Grift\n+ He believes you\n- They grab you")
    await table.greg.tap("1")
    await table.gm.tap("More")
    for label in ("Edit stakes", "He believes you", "Merge", "With: They grab you"):
        await table.gm.tap(label)
    for grade, text in {
        "success": "He buys it",
        "partial": "He checks",
        "failure": "Tied up",
    }.items():
        await table.gm.tap(f"On {grade}")
        await table.gm.answer(text)
    assert "1 outcome + 1 dot = 2d" in table.card("Success: He buys it\n").text + table.text
    table.dice.next(2, 4)
    await table.greg.tap("Roll 2d")
    assert "Partial (4) He believes you / They grab you: He checks" in table.last.text


async def test_three_result_texts_can_be_typed(table):
    await table.gm.say(
        "/action @lucas Sneak\n= Cover story\n6: believed\n4-5: checked\n1-3: grabbed"
    )
    table.dice.next(1, 2, 3)
    await table.lucas.tap("Roll")
    assert "Failure (3) Cover story: grabbed" in table.last.text


ODDS = {
    2: [(11, 16, 9), (1, 8, 27)],
    3: [(91, 98, 27), (16, 92, 108), (1, 26, 189)],
    4: [(671, 544, 81), (171, 720, 405), (21, 384, 891)],
}


@pytest.mark.parametrize("pool", ODDS)
async def test_the_odds_shown_are_exact(table, pool):
    stakes = "".join(f"\n+ Prize {n}" for n in range(len(ODDS[pool])))
    await table.gm.say(f"/action @lucas Assault{stakes}\n{pool - len(ODDS[pool]) - 1:+}d")
    await table.lucas.tap("More")
    await table.lucas.tap("Full odds")
    for kth, counts in enumerate(ODDS[pool], start=1):
        assert rules.chance(pool, 0, kth, 6) == Fraction(counts[0], 6**pool)
        assert rules.chance(pool, 0, kth, 4) == Fraction(counts[0] + counts[1], 6**pool)
        shares = [100 * count / 6**pool for count in counts]
        shown = " / ".join(f"{int(share + 0.5)}%" if share >= 0.5 else "<1%" for share in shares)
        assert table.last.text.split("\n")[kth].endswith(shown)


async def test_a_missing_die_is_the_lower_of_two(table):
    await table.gm.say(KNIFE + "\n-2d darkness")
    assert "2 outcomes + 1 dot − 2d = 1d" in table.last.text
    assert "Both 4+: 13%" in table.last.text
    table.dice.next(6, 5, 2)
    await table.lucas.tap("Roll")
    assert "🎲 6 2\nMissing die: the lower of 5 and 2" in table.last.text


async def test_a_changed_action_goes_back_for_its_effect(table):
    await table.gm.say("/clock Vault 8")
    await table.gm.say("/action @lucas Assault\n+ Get in (clock Vault)")
    await table.lucas.tap("Change action")
    await table.lucas.tap("Sneak")
    await table.lucas.tap("Roll if approved")
    await table.gm.tap("As limited")
    assert "Effect: limited" in table.last.text  # worse terms, so nothing was rolled
    table.dice.next(6, 1, 1)
    await table.lucas.tap("Roll 3d")
    assert "Vault +1, now 1/8" in table.last.text


@pytest.mark.parametrize(
    ("line", "face", "ticks"),
    [
        *(("+ X (great, clock: C)", face, n) for face, n in ((6, 3), (4, 2), (1, 0))),
        ("+ X (limited, clock: C)", 4, 1),
        *(("- X (great, clock: C)", face, n) for face, n in ((6, 0), (5, 2), (3, 3))),
        ("- X (clock: C)", 1, 2),
    ],
)
async def test_clocks_tick_by_weight_and_result(table, line, face, ticks):
    await table.gm.say("/clock C 8")
    await table.gm.say(f"/action @lucas Assault\n{line}")
    table.dice.next(face, 1)
    await table.lucas.tap("Roll")
    assert f"C {ticks}/8" in table.board.text


async def test_a_partial_lands_harm_one_lower_and_a_free_one_offers_a_lesser_cost(table):
    await table.gm.say("/action @lucas Assault\n- Cut (level 3 harm: gash)\n- Bruised (harm 1)")
    table.dice.next(4, 5, 1)
    await table.lucas.tap("Roll")
    assert labels(table.last)[0] == "A · Take this result"
    await table.lucas.tap("A ·")
    await table.gm.tap("Lesser cost: Bruised")
    sheet = await table.lucas.sheet()
    assert "Harm: gash (harm 2)\nSetbacks: Bruised" in sheet


async def test_backing_out_and_forced_rolls(table):
    await table.gm.say(KNIFE)
    await table.lucas.tap("Back out")
    assert "backs out" in table.last.text
    await table.gm.say(KNIFE.replace("Assault", "Assault (forced)"))
    assert not button(table.last, "Back out")
    await table.lucas.tap("Take consequences")
    assert "harm 2: cut hand" in table.last.text
    assert "🎲" not in table.last.text


async def test_optional_consequences_can_be_refused_and_proposed_ones_turned_down(table):
    await table.gm.say("/action @lucas Assault\n+ Win\n- Noise (optional)")
    await table.lucas.tap("Refuse: Noise")
    assert "= 2d" in table.last.text
    await table.lucas.tap("Add outcome")
    await table.lucas.tap("Consequence")
    await table.lucas.answer("A bad hair day\nA torn sleeve")
    await table.lucas.tap("Roll if approved")
    await table.gm.tap("Refuse…")
    await table.gm.tap("Refuse: A bad hair day")
    await table.gm.tap("Approve")
    assert "A torn sleeve" in table.last.text
    assert "hair" not in table.last.text
    assert button(table.last, "Roll 3d")


async def test_any_assignment_is_legal(table):
    await table.gm.say(KNIFE)
    table.dice.next(3, 1, 5)
    await table.lucas.tap("Roll")
    for label in ("Other…", "1 · fails", "3 · happens"):
        await table.lucas.tap(label)
    assert "Failure (1) Take the knife" in table.last.text


async def test_eight_outcomes_and_twenty_dice_go_best_die_first(table):
    stakes = "".join(f"\n+ Prize {n}" for n in range(8))
    await table.gm.say(f"/action @lucas Assault{stakes}\n+12d")
    assert "up to 20 dice" in table.last.text
    await table.gm.say(f"/action @lucas Assault{stakes}\n+ One more")
    assert "up to 8 outcomes" in table.last.text
    await table.gm.say(f"/action @lucas Assault{stakes}\n+11d")
    table.dice.next(6, 5, *[2] * 18)
    await table.lucas.tap("Roll 20d")
    for face, label in ((6, "B"), (5, "C")):
        assert f"Which gets the {face}?" in table.last.text
        assert "C + Prize 2" in table.last.text and len(table.last.markup["inline_keyboard"]) == 3
        await table.lucas.tap(label)
    assert "Success (6) Prize 1" in table.last.text
    assert table.last.text.count("Failure") == 6


async def test_a_player_proposes_through_act_and_the_gms_one_tap_rolls(table):
    await table.gm.say("/scene The lobby is empty.")
    await table.lucas.tap("Act")
    await table.lucas.answer("Sneak past the desk")
    await table.lucas.tap("Roll if approved")
    table.dice.next(1, 6, 2)
    await table.gm.tap("Approve")
    assert "Success (6) Sneak past the desk" in table.last.text
    assert "Posted: Lucas" in table.card("The lobby").text


async def test_a_trusting_table_needs_no_approval(table):
    await table.gm.say("/settings")
    await table.gm.tap("Trust")
    await table.lucas.say("/action Sneak\n+ Slip by")
    assert button(table.last, "Roll 3d")


async def test_an_ability_on_the_sheet_is_a_button_that_adds_a_die(table):
    await table.lucas.say("/sheet ability: Brawler")
    await table.gm.say(KNIFE)
    await table.lucas.tap("+1d Brawler")
    assert button(table.last, "Roll 4d")


async def test_what_is_unclear_is_asked_about_and_the_rest_is_kept(table):
    await table.gm.say("/clock Alarm 6")
    await table.gm.say(
        "/ACTION @Lucas  Asault\nHe lunges\n+ Disarm him (quietly)\n"
        "• Noise (clock: Alram, optinal)\n— Cut (harm 7: gash)"
    )
    for label in ("Just description", "Alarm", "Yes, optional", "Harm 3", "Assault"):
        await table.gm.tap(label, on=table.last)
    card = table.last.text
    for line in ("+ Disarm him (quietly)", "− Noise · ⏱ Alarm · optional", "− Cut · harm 3"):
        assert line in card
    assert "He lunges" in card
    assert "Asault" not in card


async def test_an_unknown_player_keeps_the_call_for_a_picker(table):
    await table.gm.say(KNIFE.replace("@lucas", "@lukas"))
    assert "@lukas: not a player here" in table.last.text
    await table.gm.tap("Lucas")
    assert "Take the knife" in table.last.text


async def test_an_edit_updates_the_card_until_the_dice_are_rolled(table):
    call = await table.gm.say(KNIFE)
    await table.gm.edit(call, KNIFE + "\n+1d")
    table.dice.next(1, 1, 1, 6)
    await table.lucas.tap("Roll 4d")
    before = table.text
    await table.gm.edit(call, KNIFE)
    assert table.text == before


async def test_the_gm_can_cancel(table):
    await table.gm.say(KNIFE)
    await table.gm.tap("More")
    await table.gm.tap("Cancel roll")
    assert table.last.text == "Lucas · Assault · cancelled"
    assert "Waiting" not in table.board.text


async def test_a_line_may_start_with_the_comma_that_parts_outcomes(table):
    await table.gm.say("/action @lucas Assault\n+ Take the knife\n, - Get cut")
    assert "+ Take the knife\n− Get cut" in table.last.text
