"""Nobody rolls on terms that they haven't agreed to, and nothing is granted by the way."""

import pytest

from tests.table import button, labels

GREAT = "/action @lucas Assault (great)\n+ Get in\n- Be seen"


@pytest.fixture(autouse=True)
async def rated(table):
    await table.lucas.say("/sheet Assault 1, Sneak 2, Exploit 2")


async def taps(person, *labels):
    for label in labels:
        await person.tap(label)


async def ask_for_a_die(table):
    await table.gm.say("/clock Vault 8")
    call = await table.gm.say(GREAT)
    await taps(table.lucas, "More", "Bonus dice", "+1d", "Roll if approved")
    return call


async def test_a_lowered_effect_goes_back_to_the_player(table):
    await ask_for_a_die(table)
    await taps(table.gm, "More", "Edit stakes", "Limited", "Done", "Approve")
    assert "Effect: limited" in table.last.text
    assert table.last.text.endswith("Waiting on Lucas to roll")


async def test_so_does_one_lowered_by_editing_the_command(table):
    call = await ask_for_a_die(table)
    await table.gm.edit(call, GREAT.replace("great", "limited"))
    await table.gm.tap("Approve")
    assert "Effect: limited\n+ Get in\n− Be seen\n+1d\n" in table.last.text
    assert table.last.text.endswith("Waiting on Lucas to roll")


async def test_so_does_a_changed_rating(table):
    await ask_for_a_die(table)
    await table.gm.say("/sheet @lucas Assault 0")
    await table.gm.tap("Approve")
    assert button(table.last, "Roll 3d")


@pytest.mark.parametrize(("outcome", "rolls"), [("Get in", True), ("Be seen", False)])
async def test_a_clock_on_a_benefit_keeps_the_consent_and_one_on_a_risk_doesnt(
    table, outcome, rolls
):
    await ask_for_a_die(table)
    await taps(table.gm, "More", "Edit stakes", outcome, "Clock", "Vault", "Done")
    table.dice.next(*[6, 5, 1, 1] * rolls)
    assert await table.gm.tap("Approve") == ("🎲 6 5 1 1" if rolls else "Approved.")


async def test_the_action_can_be_changed_while_the_gm_is_asked(table):
    await table.gm.say("/scene The lobby is empty.")
    await table.lucas.tap("Act")
    await table.lucas.answer("I get past the desk")
    await taps(table.lucas, "Assault", "Roll if approved")
    card = table.with_button("Approve")
    await taps(table.lucas, "More", "Change action", "Sneak")
    assert card.text.startswith("Lucas · Sneak")
    assert "Approval rolls" not in card.text


@pytest.mark.parametrize(
    ("call", "asking", "change"),
    [
        (GREAT, ("More", "Bonus dice", "+1d"), "Change action"),
        (
            "/encounter @lucas Exploit Dig",
            ("More", "Edit stakes", "+1d", "Done"),
            "Change function",
        ),
    ],
)
async def test_a_called_roll_keeps_its_change_once_a_request_is_sent(table, call, asking, change):
    await table.gm.say(call)
    await taps(table.lucas, *asking, "Ask GM", "More")
    assert change in labels(table.with_button("Approve")) + labels(table.lucas.last)


async def test_each_request_is_answered_on_its_own(table):
    await table.gm.say("/encounter @lucas Exploit Dig")
    await taps(
        table.lucas, "Change function", "Ghost", "3", "More", "Edit stakes", "+1d", "Done", "Ask GM"
    )
    await taps(table.gm, "Refuse…", "Refuse: Ghost", "Done", "Approve")
    assert "Exploit 2 + 1d = 3d" in table.last.text


async def test_a_players_reply_cant_rewrite_a_result(table):
    await table.gm.say("/action @lucas Assault\n- Be seen\nfailure: The alarm rings")
    await taps(table.lucas, "Add outcome", "Consequence")
    await table.lucas.answer("Failure: I drop my bag")
    card = table.card("Be seen")
    assert "Failure: The alarm rings\n− Failure: I drop my bag · proposed" in card.text
    assert "Ask GM" in labels(card)


@pytest.mark.parametrize("kept", ["Get in", "Be seen"])
@pytest.mark.parametrize(("face", "tick"), [(6, "Vault +3"), (1, "Alarm +1")])
async def test_merged_outcomes_keep_each_clocks_weight(table, kept, face, tick):
    await table.gm.say("/clock Vault 8")
    await table.gm.say("/clock Alarm 8")
    await table.gm.say(
        "/action @lucas Assault (great)\n+ Get in (clock: Vault)\n- Be seen (limited, clock: Alarm)"
    )
    await taps(table.gm, "More", "Edit stakes", kept, "Merge", "With:", "Done")
    table.dice.next(face, 1)
    await table.lucas.tap("Roll 2d")
    assert tick in table.last.text


async def test_an_asset_lost_in_another_roll_adds_no_die(table):
    await table.lucas.say("/sheet asset: Deck")
    await table.gm.say("/encounter @lucas Exploit Dig (Deck)")
    card = table.last
    stale = button(card, "Roll 3d")["callback_data"]
    await table.gm.say("/encounter @lucas Exploit Climb")
    table.dice.next(1, 2)
    await table.lucas.tap("Roll 2d")
    await taps(table.gm, "Lost item…", "Deck")
    assert "Exploit 2 = 2d" in card.text
    assert "stakes have changed" in await table.lucas.press(card, stale)


async def test_nor_does_a_lost_ability(table):
    await table.lucas.say("/sheet ability: Brawler")
    await table.gm.say(GREAT)
    card = table.last
    await table.lucas.tap("+1d Brawler")
    await table.lucas.say("/sheet remove Brawler")
    assert button(card, "Roll 3d")


@pytest.mark.parametrize(
    ("notes", "reply", "written"),
    [
        ("", "nice roll lol", ""),
        ("", "injury", "Injury"),
        ("", "Consequence: burnt deck", "burnt deck"),
        ("(consequence: none)", "Phew", ""),
        ("(no consequence)", "Phew", ""),
    ],
)
async def test_only_what_cant_be_chat_is_written_as_a_cost(table, notes, reply, written):
    await table.gm.say(f"/encounter @lucas Exploit Dig {notes}")
    table.dice.next(4, 1)
    await table.lucas.tap("Roll 2d")
    assert ("severity 1: waived" in table.last.text) == bool(notes)
    await table.gm.say(reply, reply_to=table.last)
    sheet = await table.lucas.sheet()
    assert f"Consequences: {written} (" in sheet if written else "Consequences" not in sheet


async def test_a_narrated_result_keeps_more(table):
    await table.gm.say("/encounter @lucas Exploit Dig (consequence: seen)")
    table.dice.next(4, 1)
    await table.lucas.tap("Roll 2d")
    await table.gm.tap("Narrated")
    assert labels(table.last) == ["More"]
    await table.gm.tap("More")
    assert {"Change consequence", "Undo…"} <= set(labels(table.last))


async def test_an_undone_action_can_be_mended_and_is_no_longer_automatic(table):
    await table.gm.say("/action @lucas Assault\n- Cut (harm 3)")
    table.dice.next(1, 2)
    await taps(table.gm, "More", "Play for them")
    assert "Played automatically" in table.last.text
    await table.gm.say("/undo")
    await taps(table.gm, "Undo it", "More", "Edit stakes")
    assert not {"Add outcome", "Bonus dice", "Change action"} & set(labels(table.last))
    await taps(table.gm, "Cut", "Harm", "1", "Done")
    await table.lucas.tap("Take this result")
    assert "harm 1: Cut" in table.last.text
    assert "Played automatically" not in table.last.text


async def test_undo_doesnt_ignore_its_words(table):
    await table.gm.say("/undo the alarm")
    assert "with nothing after it" in table.last.text


async def test_the_gms_character_can_challenge_a_player(table):
    await table.gm.say("/check Twin d8 vs @lucas Containment")
    assert table.last.text.startswith("Lucas · Containment")
    assert "Twin" in table.last.text


@pytest.mark.parametrize(
    "words",
    [
        "- Seen (ticks Betrayal)",
        "- Seen (clock: Betrayal, clock: Vault)",
        "Seen (clock: Betrayal)",
        "+ Seen clock: Betrayal",
    ],
)
async def test_a_secret_clock_stays_off_a_card_called_or_edited_in_private(table, words):
    gm = table.gm.private
    await table.gm.say("/clock Vault 8")
    await gm.say("/clock Betrayal 4 secret")
    await gm.say(f"/action @lucas Sneak\n+ Hide\n{words}")
    assert "Betrayal" in gm.last.text  # asked about or refused there
    call = await gm.say("/action @lucas Sneak\n+ Hide")
    await gm.edit(call, f"/action @lucas Sneak\n+ Hide\n{words}")
    assert "Betray" not in table.shown
    await gm.edit(call, "/action @lucas Sneak\n+ Hide\n- Seen (clock: Betrayal)")
    assert "Seen · ⏱ a hidden clock" in table.text
    assert "Betray" not in table.shown


async def test_so_does_one_misspelt_in_an_answer_in_private(table):
    gm = table.gm.private
    await gm.say("/clock Betrayal 4 secret")
    await table.gm.say("/action @lucas Sneak\n+ Hide")
    await gm.say("/status")
    await taps(gm, "Lucas · Sneak", "Add outcome", "Consequence")
    await gm.answer("Seen (clock: Betrayl)")
    assert "the secret clock" in gm.text
    assert "Betray" not in table.shown
