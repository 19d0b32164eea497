"""Setting up a roll by buttons and by typing, through the real bot."""

import pytest

from tests.systems.glitch.conftest import RELAY
from tests.table import button, labels


async def test_a_roll_is_built_by_buttons_alone(table):
    await table.gm.say("/encounter")
    for label in ("Minerva", "Ghost", "High risk", "+1d", "Edit stakes", "Describe"):
        await table.gm.tap(label)
    await table.gm.answer("Slip past")
    await table.gm.tap("Clock")
    await table.gm.tap("New clock")
    await table.gm.answer("Gate")
    await table.gm.tap("New: 4")
    await table.gm.tap("Call the roll")
    assert table.last.rang == [table.minerva.id]
    for label in ("3", "1 asset", "2 assets", "Edge"):
        await table.minerva.tap(label, on=table.last)
    assert "Slip past\nRisk: high" in table.last.text
    assert "Ghost 3 + 2 assets + 1d = 6d" in table.last.text
    table.dice.next(1, 2, 3, 4, 5, 6)
    await table.minerva.tap("Roll 6d")
    assert "Gate +3, now 3/4" in table.last.text


async def test_the_pool_is_never_under_one_die(table, roll):
    assert "Snag" in await roll(4, call="/encounter @lucas Ghost", notes="-1d")


async def test_the_full_odds_are_fractions(table):
    await table.gm.say(f"{RELAY} (+1d)")
    await table.minerva.tap("More")
    await table.minerva.tap("Full odds")
    assert "Crit: 31/216 (14%)\nHit: 60/216 (28%)\nSnag: 98/216" in table.last.text


async def test_the_sheet_offers_two_assets_at_most_and_abilities_for_edge(table):
    await table.lucas.say("/sheet asset: Deck, asset: Drone, asset: Map, ability: Old hand")
    await table.gm.say(RELAY)
    card = table.last
    for label in ("Deck", "Assets…", "Map", "Edge: Old hand"):
        await table.lucas.tap(label)
    assert "up to 2 assets" in await table.lucas.tap("Drone")
    assert "Assets: Deck, Map\nEdge: Old hand\nExploit 2 + 2 assets = 4d" in card.text


async def test_others_cannot_touch_the_roll_nor_the_player_its_risk(table):
    await table.gm.say(RELAY)
    for label in ("Roll", "Edge", "1 asset", "Change function"):
        assert "That is for Lucas" in await table.minerva.tap(label)
    assert "That is for Lucas" in await table.gm.tap("Roll")
    await table.lucas.tap("More")
    await table.lucas.tap("Edit stakes")
    assert not button(table.last, "risk")


async def test_a_changed_risk_voids_the_roll_button(table):
    await table.gm.say(RELAY)
    card = table.last
    old = button(card, "Roll")["callback_data"]
    await table.gm.tap("More")
    await table.gm.tap("Edit stakes")
    await table.gm.tap("High risk")
    assert "stakes have changed" in await table.lucas.press(card, old)


async def ask_for_more(table):
    await table.gm.say(RELAY)
    for label in (
        "Change function",
        "Compile",
        "More",
        "Edit stakes",
        "+1d",
        "Done",
        "Roll if approved",
    ):
        await table.lucas.tap(label)


async def test_requests_go_together_and_the_gms_tap_rolls(table):
    await ask_for_more(table)
    assert table.last.rang == [table.gm.id]
    assert "Instead of Exploit · proposed" in table.last.text
    assert "Variables: +1d · proposed" in table.last.text
    assert "the GM" in await table.lucas.tap("Approve")
    table.dice.next(6, 1, 2, 3)
    assert "Hit" in await table.gm.tap("Approve")


async def test_the_player_can_withdraw_requests(table):
    await ask_for_more(table)
    await table.lucas.tap("More")
    await table.lucas.tap("Withdraw request")
    assert "proposed" not in table.with_button("Roll 2d").text


async def test_refused_requests_leave_the_roll_as_called(table):
    await ask_for_more(table)
    await table.gm.tap("Refuse…")
    await table.gm.tap("Refuse all")
    assert "Exploit 2 = 2d" in table.last.text
    assert table.last.rang == [table.lucas.id]


@pytest.mark.parametrize(("risk", "rolls"), [("low", True), ("high", False)])
async def test_approval_rolls_a_proposal_only_on_terms_no_worse(table, risk, rolls):
    await table.lucas.say("/encounter exploit Crack the relay")
    await table.lucas.tap("Roll if approved")
    table.dice.next(6, 1)
    await table.gm.tap(f"As {risk} risk")
    assert ("🎲 6 1" in table.last.text) == rolls
    assert bool(button(table.last, "Roll 2d")) != rolls


async def test_a_players_project_starts_when_the_gm_approves(table):
    await table.lucas.say("/downtime Compile Build a still (project: Still)")
    await table.lucas.tap("New: 6")
    await table.lucas.tap("Roll if approved")
    await table.gm.say("/clocks")
    assert "Still" not in table.last.text
    table.dice.next(6, 1, 2)
    await table.gm.tap("Approve")
    assert table.card("Still +2, now 2/6")


async def test_a_trusting_table_needs_no_approval(table):
    await table.gm.say("/settings")
    await table.gm.tap("Trust")
    await table.lucas.say("/encounter")
    await table.lucas.tap("Ghost")
    table.dice.next(6)
    assert "Hit" in await table.lucas.tap("Roll 1d")


async def test_the_player_can_back_out(table):
    await table.gm.say(RELAY)
    await table.lucas.tap("More")
    await table.lucas.tap("Back out")
    assert "Lucas backs out" in table.last.text


async def test_editing_the_command_changes_the_card(table):
    said = await table.gm.say(RELAY)
    await table.gm.edit(said, f"{RELAY} (risk low, assets 1)")
    assert "Risk: low" in table.with_button("Roll 3d").text


async def test_rough_notes_read_like_clean_ones(table):
    await table.lucas.say("/sheet asset: Deck")
    for words, shown in {
        "EXPLOIT [High Risk; 2 assets]": "severity 2-3\nExploit 2 + 2 assets",
        "exploit (–1D darkness)": "Variables: −1d darkness",
        "Exploit +1d Crack it": "Crack it\nRisk: standard · severity 1-2\nVariables: +1d",
        "Exploit Crack it\nrisk: low\n-1d rain": "Crack it\nRisk: low · severity 1\nVariables: −1d",
        "Exploit (deck, with edge)": "Assets: Deck\nEdge",
        "Exploit Walk the edge (quietly) <b>": "Walk the edge (quietly) <b>\n",
    }.items():
        await table.gm.say(f"/encounter @lucas {words}")
        assert shown in table.last.text
        assert "Roll" in labels(table.last)[0]


async def test_unclear_notes_are_asked_about(table):
    await table.gm.say("/clock Relay 4")
    for words, answer, shown in [
        ("/encounter @lucas Explot Crack it", "Exploit", "Exploit\nCrack it"),
        (f"{RELAY} (risk hihg)", "High risk", "Risk: high"),
        (f"{RELAY} (rsik high)", "Yes, risk high", "Risk: high"),
        (f"{RELAY} (assets 3)", "2 assets", "= 4d"),
        (f"{RELAY} (-2d fog)", "-1d fog", "= 1d"),
        (f"{RELAY} (clock: Rely)", "Relay", "⏱ Relay"),
        (f"{RELAY} (trouble brewing)", "Keep as text", "relay (trouble brewing)"),
        (f"{RELAY} risk high", "Yes, risk high", "relay\nRisk: high"),
        (f"{RELAY} at high risk", "Just description", "at high risk\nRisk: standard"),
        ("/downtime @lucas Exploit (consequence: burn)", "Leave it out", "no consequences"),
    ]:
        await table.gm.say(words)
        assert not button(table.last, "Roll")
        await table.gm.tap(answer, on=table.last)
        assert shown in table.last.text
        assert table.last.rang == [table.lucas.id]


async def test_an_overlong_consequence_is_refused(table):
    await table.gm.say(f"{RELAY} (consequence: {'x' * 121})")
    assert "the limit is 120" in table.last.text
