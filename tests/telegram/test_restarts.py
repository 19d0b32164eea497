"""Restarts, kills and days off."""

from random import Random

import pytest

from core.app import receipts
from tests.table import KNIFE, button
from tests.telegram.fault_run import FaultRun


@pytest.mark.parametrize("seed", range(2))
async def test_open_rolls_finish_in_any_order_with_a_restart_between_steps(table, seed):
    dice = {table.lucas: (6, 1), table.minerva: (4, 2), table.greg: (1, 3)}
    for player in dice:
        await player.say("/sheet Sneak 0")
        await table.gm.say(f"/action {player.user.name} Sneak\n+ Get in\n- Be seen")
    steps, rolled = [*dice, *dice], set()
    Random(seed).shuffle(steps)
    for player in steps:
        await table.restart()
        card = table.card(f"{player.user.name} · Sneak\n")
        if player in rolled:
            await player.tap("A", on=card)
        else:
            table.dice.next(*dice[player])
            await player.tap("Roll 2d", on=card)
            rolled.add(player)
    for result in ("Success (6) Get in", "Partial (4) Get in", "Failure (3) Get in"):
        assert table.text.count(result) == 1


async def test_no_move_is_lost_or_doubled_by_kill_9(tmp_path):
    figures, faults = await FaultRun(tmp_path, seed=1).run(games=3, kills=5, fault_rate=0)
    assert figures["taps"] >= 8
    assert faults == []


async def test_an_edit_whose_receipt_was_lost_is_followed_by_the_next(table, monkeypatch):
    table.stage.errors_expected = True
    await table.gm.say("/scene The docks")
    card = table.last
    with monkeypatch.context() as crash:
        crash.setattr(receipts, "delivered", lambda *_, **__: 1 / 0)
        await table.lucas.tap("Posted")
        await table.stage.stop_bot()
    table.group.tap(table.lucas.user, card, button(card, "Pass")["callback_data"])
    await table.stage.start_bot()
    assert "Posted: Lucas" not in card.text and "Passed: Lucas" in card.text


@pytest.mark.parametrize(("size", "said"), [(8, "Alarm +6, now 6/8"), (4, "Alarm is full: 4/4")])
async def test_three_days_off_are_made_up_once(table, size, said):
    await table.gm.say(f"/clock Alarm {size} every 12h")
    await table.gm.say(KNIFE)
    await table.stage.stop_bot()
    before = len(table.messages)
    await table.skip(days=3, hours=1)
    await table.stage.start_bot()
    await table.restart()
    tick, nudge = table.messages[before:]
    assert said in tick.text
    assert nudge.rang == [table.lucas.id]
    assert "If you tapped meanwhile, please tap again" in nudge.text


async def test_a_move_made_during_an_outage_goes_before_its_nudge(table):
    await table.gm.say(KNIFE)
    await table.stage.stop_bot()
    await table.skip(days=2)
    table.dice.next(3, 1, 5)
    table.group.tap(table.lucas.user, table.last, button(table.last, "Roll 3d")["callback_data"])
    await table.stage.start_bot()
    assert "waiting on you" not in table.text


@pytest.mark.parametrize(("fault", "sent"), [({"after": True}, 1), ({"code": 504}, 0), ({}, 1)])
async def test_a_nudge_is_sent_again_only_if_it_surely_did_not_arrive(table, fault, sent):
    await table.gm.say(KNIFE)
    table.server.fail("sendMessage", **fault)
    await table.skip(hours=25)
    await table.restart()
    await table.skip(hours=1)
    assert table.text.count("waiting on you") == sent
