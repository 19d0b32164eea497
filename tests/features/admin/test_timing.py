"""A pause with an end, and the length of a round."""

import pytest

from core.store.models import Game, Seat
from core.timing.durations import DAY
from tests.features.archive.campaign import export, restore


@pytest.mark.parametrize("words", ["2 days", "for 2 days", "until Wednesday 12:00", "in 48h"])
async def test_a_pause_with_an_end_ends_by_itself(table, words):
    await table.gm.say(f"/pause {words}")
    assert "paused until Wed 6 Jan" in table.last.text
    await table.skip(hours=47)
    assert Game.get().status == "paused"
    await table.skip(hours=2)
    assert Game.get().status == "playing"
    assert "The game goes on" in table.text


async def test_an_end_is_set_by_buttons_and_does_not_outlast_its_pause(table):
    await table.gm.say("/settings")
    await table.gm.tap("Pause until…")
    await table.gm.tap("3 days")
    assert "paused until Thu 7 Jan" in table.text
    await table.gm.say("/resume")
    await table.gm.say("/pause")
    await table.skip(days=4)
    assert Game.get().status == "paused"


async def test_the_lobby_offers_a_round_length(table):
    assert "for the GM" in await table.lucas.tap("More")
    await table.gm.tap("More")
    await table.gm.tap("Round length")
    await table.gm.tap("2 days")
    assert Game.get().settings.round_length == 2 * DAY
    assert "A round lasts 2 days." in table.card("GM: Greta").text


async def test_the_end_of_a_pause_and_the_bench_travel(table, stage):
    Seat.update(benched_until=float("inf")).where(Seat.user == table.greg.id).execute()
    await table.gm.say("/pause 2 days")
    there = await restore(stage, await export(table.gm.private))
    await there.skip(hours=49)
    assert "The game goes on" in there.text
    assert "Greg is away" in there.board.text
