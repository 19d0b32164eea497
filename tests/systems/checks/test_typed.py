"""The typed form, as people really type it."""

import pytest

from tests.systems.checks.play import roll
from tests.table import button


async def test_forms_that_need_no_question(table):
    forms = {
        "DIPLOMACY  12  ADV scare him": ["Difficulty 12", "Advantage", "\nscare him"],
        "12 diplomacy −2": ["Difficulty 12", "\n-2"],
        "Diplomacy+2 8": ["Difficulty 8", "\n+2"],
        "Diplomacy dc 13 old friends": ["Difficulty 13", "\nold friends"],
        "Diplomacy 13: old friends": ["Difficulty 13", "\nold friends"],
        "Diplomacy 13\nOld friends": ["Difficulty 13", "\nOld friends"],
        "Diplomacy vs 9": ["Difficulty 9"],
        "Diplomacy very difficult": ["Difficulty 18"],
        "Diplomacy 25 proficient": ["25 · exceptional", "+d4 proficiency"],
        "Diplomacy 8 Scare him with disadvantage": ["Scare him\n", "Disadvantage"],
        "Diplomacy 8 Pry (+2 crowbar) (gently)": ["Pry (gently)\n", "+2 crowbar"],
        "Diplomacy 8 - Open 3 doors": ["\nOpen 3 doors"],
        "Diplomacy 8 “take advantage”": ["\ntake advantage"],
        "Anomaly d10 8": ["Anomaly d10"],
        "Diplomacy Argue vs the old guard d8+1": ["\nArgue\n", "the old guard: d8\n+1"],
        "@minerva Diplomacy contest": ["Minerva defends"],
        "vs @minerva Diplomacy": ["Minerva: Diplomacy d8"],
    }
    for words, expected in forms.items():
        await table.gm.say(f"/check @lucas {words}")
        assert button(table.last, "Roll"), (words, table.last.text)
        for each in expected:
            assert each in table.last.text, words


@pytest.mark.parametrize(
    ("words", "answer", "expected"),
    [
        ("Research 3 old ledgers", "Difficulty 3", "\nold ledgers\nDifficulty 3"),
        ("Research 3 old ledgers", "Just description", "\n3 old ledgers\n"),
        ("Research Read it 12", "Difficulty 12", "\nRead it\nDifficulty 12"),
        ("Research 8 Read it advantage", "Yes, advantage", "\nAdvantage"),
        ("Reserch 8 Read it", "Research", "\nRead it\nDifficulty 8"),
        ("Diplomacy vs Min", "It's Minerva", "Minerva defends"),
    ],
)
async def test_what_is_unclear_is_asked_about(table, words, answer, expected):
    await table.gm.say(f"/check @lucas {words}")
    assert not button(table.last, "Roll")
    await table.gm.tap(answer)
    assert expected in table.last.text


async def test_limits_are_named(table):
    refusals = {
        "Diplomacy 1000": "1 to 999",
        "Diplomacy 0": "1 to 999",
        "Diplomacy 8 +5000": "up to 999",
        "Diplomacy 8 " + "+1 " * 11: "up to 10 bonuses",
        "Diplomacy vs Ghost d1": "no d1",
        "Diplomacy 8 vs Ghost d6": "no difficulty",
        "@minerva Diplomacy 8 need 3": "from 1 to 2",
        "Diplomacy 8 " + "x" * 1001: "limit is 1000",
    }
    for words, reason in refusals.items():
        await table.gm.say(f"/check @lucas {words}")
        assert reason in table.last.text, words


@pytest.mark.parametrize("words", ["Twin d8 vs @lucas Diplomacy", "Twin d8 versus Lucas diplomacy"])
async def test_a_player_who_is_named_after_vs_defends(table, words):
    await table.gm.say(f"/check {words} Hold the door")
    assert "Hold the door\nContest: Lucas defends, and wins a tie\nTwin: d8" in table.last.text
    await roll(table.lucas, 5, 5)
    assert "Lucas wins on a tie" in table.last.text


async def test_editing_the_command_updates_the_card(table):
    command = await table.gm.say("/check @lucas Diplomacy 12")
    await table.gm.edit(command, "/check @lucas Diplomacy 8")
    assert "Difficulty 8" in table.last.text


@pytest.mark.parametrize("name", ["@minerva", "Minerva", "Moth"])
async def test_the_other_side_goes_by_any_of_their_names(table, name):
    await table.minerva.say("/sheet name: Moth")
    await table.gm.say(f"/check @lucas Diplomacy vs {name} Research Argue")
    assert "Argue\nContest: Moth defends" in table.last.text
    assert "Moth: Research d12" in table.last.text
