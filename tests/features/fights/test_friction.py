"""What a fight costs its table."""

import pytest

from tests.features.fights.test_fights import DOCKS, card, taps
from tests.table import with_ephemerals


@pytest.fixture
def system():
    return "checks"


@pytest.mark.parametrize("order", ["any order", "set order"])
@with_ephemerals
async def test_a_round_of_four_against_three_leaves_one_card_and_the_results(table, order):
    await table.bystander.say("/join")
    players = [*table.players, table.bystander]
    for player in players:
        await player.say("/sheet Containment d12, weapon: d8 Knife")
        await player.tap("Close")
    await table.gm.say(f"{DOCKS}, {order}")
    before, rung, mark = table.messages.index(card(table)), len(table.gm.rings()), table.mark()
    for player in players:
        assert len(table.gm.rings()) == rung
        table.dice.next(9, 5, 3)
        await taps(player, "Attack", "Docker 1", "Roll")
    assert len(table.gm.rings()) == rung + 1
    await table.gm.say("/next They fall back.")
    *results, last = table.messages[before:]
    assert [
        f"{p.user.name} hits Docker 1" in r.text for p, r in zip(players, results, strict=True)
    ] == [True] * 4
    assert "round 2\nDocker 1 · 3/15 · grave" in last.text
    sent = [c for c in table.calls_since(mark) if not c.method.startswith("delete")]
    # For each attack, its card, its result and the fight's card twice; then the next round's.
    assert len([c for c in sent if "receiver_user_id" not in str(c.params)]) == 4 * 4 + 1


async def test_an_attack_on_the_last_foe_takes_two_taps_and_the_gm_is_offered_the_end(table):
    await table.lucas.say("/sheet Containment d12")
    await table.gm.say("/fight @lucas Rat hp 3 d6")
    table.dice.next(9, 5, 3)
    await taps(table.lucas, "Attack", "Roll")
    assert "No foe is standing." in card(table).text
    await table.gm.tap("End fight", on=card(table))
    assert "Lucas hits Rat" in table.text


async def test_any_of_thirty_foes_is_one_tap_away(table):
    await table.gm.say("/fight Docker x30 d6")
    await taps(table.lucas, "Attack", "Docker 30")
    assert "Docker 30" in table.last.text
