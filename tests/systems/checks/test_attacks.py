"""Attacks in a fight, through the real bot."""

import pytest

from tests.systems.checks.play import award, held, roll
from tests.table import button, labels


@pytest.fixture
def foes():
    return "Docker hp 15 d12, Bouncer hp 20 d8 armour 4"


@pytest.fixture
async def table(table, foes):
    await table.lucas.say("/sheet Containment d12, weapon: d8 Knife, armour 6")
    await table.gm.say(f"/fight {foes}")
    return table


async def attack(person, *whom):
    await person.tap("Attack", on=person.table.with_button("Attack"))
    for label in whom:
        await person.tap(label)


def latest(table):
    return [m for m in table.messages if m.text.startswith(("Lucas · ", "Minerva · "))][-1]


async def undo(table):
    await table.gm.say("/undo")
    await table.gm.tap("Undo it")


async def test_an_attack_takes_three_taps_and_nothing_from_the_gm(table):
    rung = len(table.gm.rings())
    await attack(table.lucas, "Bouncer")
    # An exploding d12 beats an exploding d8 with 0.596, by icepool.
    assert "Damage: Knife d8 − armour 4\nOdds that Lucas hits: 60%" in latest(table).text
    await roll(table.lucas, 9, 7, 8)  # a damage die doesn't explode
    said = latest(table).text
    assert "✅ Lucas hits Bouncer\nDamage, Knife d8: 🎲 8\nThrough armour 4: 4" in said
    assert "now 16/20" in said
    assert "Waiting" not in said and len(table.gm.rings()) == rung


async def test_a_tie_misses(table):
    await attack(table.lucas, "Bouncer")
    await roll(table.lucas, 7, 7)
    assert "❌ Lucas misses Bouncer" in latest(table).text
    assert "Damage" not in latest(table).text


async def test_armour_that_stops_it_all_heals_nobody(table):
    await attack(table.lucas, "Bouncer")
    await roll(table.lucas, 9, 7, 1)
    assert "Through armour 4: 0" in latest(table).text
    assert "now" not in latest(table).text


async def test_a_foe_wounds_a_character_until_they_are_down(table):
    for damage, health in [(11, "10 · serious"), (11, "5 · grave"), (12, "0 · down")]:
        await attack(table.gm, "Docker", "Lucas")
        assert "Damage: d12 − armour 6" in latest(table).text
        await roll(table.lucas, 7, 9, damage)
        assert "❌ Docker hits Lucas" in latest(table).text
        assert f"now {health}" in latest(table).text
        assert f"Health: {health}" in await table.lucas.sheet()


async def test_a_defender_wins_a_tie_and_cannot_back_out(table):
    await attack(table.gm, "Docker", "Lucas")
    await table.lucas.tap("More", on=latest(table))
    assert not button(latest(table), "Back out") and not button(table.lucas.last, "Back out")
    await roll(table.lucas, 7, 7)
    assert "✅ Docker misses Lucas" in latest(table).text
    assert "Health: 15" in await table.lucas.sheet()


async def test_the_heaviest_weapon_is_used_unless_another_is_picked(table):
    await table.lucas.say("/sheet weapon: d12 Rifle")
    await attack(table.lucas, "Docker")
    assert "Damage: Rifle d12" in latest(table).text
    await table.lucas.tap("Weapon…")
    assert labels(table.lucas.last) == ["✓ Rifle d12", "Knife d8", "Unarmed d4", "Cancel"]
    await table.lucas.tap("Knife d8")
    assert "Damage: Knife d8" in latest(table).text
    await table.lucas.say("/sheet remove Knife, remove Rifle")
    await roll(table.lucas, 9, 7, 4)
    assert "Damage, Unarmed d4: 🎲 4" in latest(table).text


@pytest.mark.parametrize(
    ("by_foe", "faces", "hurt", "whole"),
    [(False, (9, 7, 5), "now 10/15", "now 15/15"), (True, (7, 9, 11), "now 10", "now 15")],
)
async def test_undo_reverses_the_damage_and_the_dice_stay(table, by_foe, faces, hurt, whole):
    await (attack(table.gm, "Docker", "Lucas") if by_foe else attack(table.lucas, "Docker"))
    await roll(table.lucas, *faces)
    await undo(table)
    assert whole in table.card("took back").text
    await table.gm.tap("Accept")
    assert hurt in latest(table).text


async def test_a_help_die_turns_a_miss_into_a_hit(table):
    await award(table.minerva)
    await attack(table.lucas, "Docker")
    await roll(table.lucas, 7, 7)
    await roll(table.minerva, 1, 3, label="Help")
    assert "Lucas hits Docker" in latest(table).text and "now 12/15" in latest(table).text
    assert await held(table.minerva) == 0


async def test_an_attack_on_a_foe_who_goes_down_first_is_called_off(table):
    await table.lucas.say("/sheet weapon: d20 Cannon")
    await table.minerva.say("/sheet Containment d6, help dice 1")
    await attack(table.minerva, "Docker")
    await table.minerva.tap("Help")
    await attack(table.lucas, "Docker")
    await roll(table.lucas, 9, 7, 20, label="Roll d12")
    assert "0/15 · down" in table.card("Lucas hits").text
    assert "Docker is out of the fight" in table.card("Minerva · Attack").text
    assert await held(table.minerva) == 1


async def test_standing_orders_defend_an_absent_player(table):
    await table.lucas.private.say("/me")
    for label in ("Standing orders", "At once"):
        await table.lucas.private.tap(label)
    table.dice.next(7, 9, 11)
    await attack(table.gm, "Docker", "Lucas")
    assert "now 10 · serious" in table.card("Played automatically").text


@pytest.mark.parametrize("foes", ["Ghoul hp 37 d6 armour 3, words"])
async def test_a_foe_kept_in_words_shows_no_armour_or_health(table):
    await attack(table.lucas)
    before = latest(table).text
    await roll(table.lucas, 9, 5, 8)
    assert "Damage: Knife d8\nOdds that Lucas hits" in before
    assert latest(table).text.endswith("Damage, Knife d8: 🎲 8\n→ Ghoul: hurt")


@pytest.mark.parametrize("foes", ["Rat hp 3"])
async def test_the_gm_is_asked_for_the_die_of_a_foe_that_has_none(table):
    await attack(table.lucas)
    await table.gm.tap("d4", on=latest(table))
    await roll(table.lucas, 9, 3, 2)
    assert "now 1/3" in latest(table).text


async def test_undoing_an_earlier_hit_lets_a_later_one_land_in_full(table):
    await table.lucas.say("/sheet armour 0")
    hits = []
    for _hit in range(2):
        await attack(table.gm, "Docker", "Lucas")
        await roll(table.lucas, 1, 3, 10)
        hits.append(latest(table))
    assert "Health: 0" in await table.lucas.sheet()
    for hit, health in zip(hits, (5, 15), strict=True):
        await table.gm.tap("More", on=hit)
        await table.gm.tap("Undo…")
        await table.gm.tap("Undo it")
        assert f"Health: {health}" in await table.lucas.sheet()
