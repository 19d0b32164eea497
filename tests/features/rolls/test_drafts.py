"""A GM builds a roll in a menu of their own, and the table sees one card."""

import pytest

from tests.features.rolls.test_consent import taps
from tests.table import KNIFE, labels


async def the_knife(gm):
    await taps(gm, "Lucas", "Assault")
    assert "What does Lucas want?" in gm.last.text
    await gm.answer("Take the knife")
    assert "What could go wrong?" in gm.last.text
    await gm.answer("Get cut")
    await taps(gm, "Harm 2", "Call the roll")


async def test_the_knife_roll_takes_five_taps_and_two_replies_and_leaves_one_card(table):
    await table.gm.say("/scene The docks")
    before = table.messages
    await table.gm.tap("Call a roll")
    await the_knife(table.gm)
    [card] = [each for each in table.gm.messages if each not in before]
    assert card.text.startswith("Lucas · Assault\n+ Take the knife\n− Get cut · harm 2\n")
    assert card.rang == [table.lucas.id]


async def test_built_in_private_it_costs_the_group_one_call(table):
    await table.gm.private.say("/action")
    mark = table.mark()
    await the_knife(table.gm.private)
    assert len(table.calls_since(mark)) == 1
    assert "− Get cut · harm 2" in table.last.text


@pytest.mark.parametrize("typed", [False, True])
async def test_nothing_need_go_wrong(table, typed):
    await table.gm.say("/action @lucas")
    await table.gm.tap("Sneak")
    await table.gm.answer("Slip by")
    await (table.gm.answer("Nothing.") if typed else table.gm.tap("Nothing"))
    await table.gm.tap("Call the roll")
    assert table.last.text.startswith("Lucas · Sneak\n+ Slip by\nHow many dots")
    assert not [each for each in table.gm.messages if each.force_reply]


async def test_a_clock_and_a_harms_name_show_in_the_menu_and_start_with_the_roll(table):
    gm = table.gm
    await gm.say("/action @lucas")
    await gm.tap("Sneak")
    await gm.answer("Slip by")
    await gm.answer("Be seen")
    await taps(gm, "Clock…", "New clock…")
    await gm.answer("Alarm")
    await taps(gm, "New: 6", "More", "Edit stakes", "Be seen", "Harm", "Name the harm…")
    await gm.answer("bitten")
    await gm.tap("Done")
    assert "− Be seen · harm 1: bitten · ⏱ Alarm (new, 6 segments)" in gm.last.text
    assert "Alarm" not in table.board.text
    await gm.tap("Call the roll")
    assert "Alarm 0/6" in table.board.text


async def test_a_cancelled_draft_leaves_nothing(table):
    before = table.shown
    await table.gm.say("/encounter @lucas")
    await taps(table.gm, "Ghost", "Cancel")
    assert table.shown == before


async def test_again_offers_this_scenes_stakes(table):
    await table.gm.say("/action @lucas Sneak\n+ An old plan")
    await table.gm.say("/scene The docks")
    await table.gm.say(KNIFE)
    await table.gm.say("/action @minerva")
    await table.gm.tap("Again")
    assert labels(table.gm.last) == ["Assault · Take the knife", "‹ Back"]
    await taps(table.gm, "Assault · Take the knife", "Call the roll")
    assert table.last.text.startswith("Minerva · Assault\n+ Take the knife\n− Get cut · harm 2\n")


async def test_an_edit_of_its_command_keeps_what_buttons_have_set(table):
    call = await table.gm.say("/action @lucas Asault\n+ Win\nit rains")
    await table.gm.edit(call, "/action @lucas Assault\n+ Win")
    assert table.last.text.startswith("Lucas · Assault\n+ Win\n")


async def test_a_draft_for_someone_who_has_left_is_not_called(table):
    await table.gm.say("/encounter @lucas")
    await table.gm.tap("Ghost")
    await table.lucas.say("/leave")
    assert "have left" in await table.gm.tap("Call the roll")


async def test_again_repeats_a_check_and_keeps_its_secret(table):
    await table.gm.private.say("/check @lucas Diplomacy secret 937 Scare the bouncer")
    await table.gm.say("/check @minerva")
    for label in ("Research", "Again", "Scare the bouncer"):
        await table.gm.tap(label)
    assert "Minerva · Diplomacy\nScare the bouncer\nDifficulty: secret" in table.last.text
    await table.gm.tap("More")
    assert "937" in await table.gm.tap("👁 Secret") and "937" not in table.shown
