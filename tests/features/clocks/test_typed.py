import random

import pytest
from msgspec.structs import asdict

from core.features.clocks.reading import read
from core.refusal import Refusal
from tests.features.sheets.test_typed import EXTRAS, spoiler
from tests.table import labels

VALID = [
    *("Fuse 6", "6 Fuse", "Fuse 3/8", "Fuse 4 down", "Fuse 4 every 6h repeats", "Fuse 4 secret"),
    *("Fuse 8 daily at 9am", "Alarm +2", "Alarm -1", "tick Alarm", "tick Alarm 2", "pause Alarm"),
    *("Alarm resume", "delete Alarm", "Alarm every 12h", "Alarm 2/8", "Alarm +1 they hear"),
]


def test_whatever_is_added_is_used_asked_about_or_refused():
    chance = random.Random(11)
    for _ in range(3000):
        valid, extra = chance.choice(VALID), chance.choice(EXTRAS)
        words = valid.split()
        words.insert(chance.randint(0, len(words)), extra)
        typed = chance.choice([" ".join(words)] * 4 + [f"{valid}\n{extra}"])
        try:
            wanted = read(typed, ["Alarm"])
        except Refusal:
            continue
        before = asdict(read(valid, ["Alarm"]))
        lost = [field for field, value in before.items() if value and not getattr(wanted, field)]
        asked = wanted.name != "Alarm" and (wanted.odd_name or wanted.number is None)
        assert asked or not lost, (typed, wanted)
        held = f"{wanted.name} {wanted.ending} {wanted.remark} {wanted.by} {wanted.number}"
        assert all(word.lstrip("+") in held for word in extra.split()), (typed, wanted)


def test_a_word_of_the_name_isnt_taken_for_an_option():
    wanted = read("Room 101 lock down 6 repeats")
    assert (wanted.name, wanted.flags) == ("Room 101 lock down", ["repeats"])


@pytest.mark.parametrize("typed", ["Alarm +3/8", "Alarm 9/8", "pause Alarm 3", "X 4 secret public"])
def test_what_cant_all_be_meant_is_refused(typed):
    with pytest.raises(Refusal):
        read(typed, ["Alarm"])


async def test_a_second_number_is_asked_about(table):
    await table.gm.say("/clock Room 12 8")
    assert "Start a clock called “Room 12”?" in table.last.text
    await table.gm.tap("8 segments")
    await table.gm.say("/clock Room 12 3/6")
    assert labels(table.last) == ["Set to 3/6", "Cancel"]
    await table.gm.tap("Set to 3/6")
    assert "Room 12 3/6" in table.board.text


async def test_a_remark_under_a_tick_is_kept_and_one_made_in_private_stays_there(table):
    await table.gm.say("/clock Alarm 6")
    await table.gm.say("/clock Alarm +1 a dog barks\nA light comes on")
    assert table.last.text.endswith("\na dog barks\nA light comes on")
    await table.gm.private.say("/clock Alarm +1 Zmole tipped them off")
    await table.lucas.say("/recap")
    assert "A light comes on" in table.last.text
    assert "Alarm +1, now 2/6" in table.last.text
    assert "Zmole" not in table.shown
    await table.gm.private.say("/recap")
    assert "Alarm: Zmole tipped them off" in table.gm.private.last.text


async def test_spoilers_stay_covered(table):
    async def covered(typed, hidden):
        await table.gm.say(typed, entities=spoiler(typed, hidden))
        text = table.last.text.encode("utf-16-le")
        spans = [each for each in table.last.entities if each["type"] == "spoiler"]
        return [text[2 * s["offset"] :][: 2 * s["length"]].decode("utf-16-le") for s in spans]

    await covered("/clock Zmole 4", "Zmole")
    assert "can't cover a spoiler" in table.last.text
    assert "Zmole" not in table.shown
    await covered("/clock Dawn 2\nAt Dawn he\ndies", "Dawn he\ndies")
    assert await covered("/clock Dawn +1 he is ill", "ill") == ["ill"]
    assert await covered("/clock Dawn +1", "+1") == ["Dawn he\ndies"]


async def test_a_clock_that_is_cut_down_to_its_count_posts_its_ending(table):
    await table.gm.say("/clock Alarm 4/8\nThe vault floods")
    await table.gm.say("/clock Alarm 4")
    await table.gm.tap("4 segments")
    assert table.text.count("Alarm is full: 4/4\nThe vault floods") == 1


async def test_the_group_loses_a_clock_made_secret_and_is_told_when_it_is_revealed(table):
    for typed in ("Alarm 6", "Alarm +1", "Alarm +1"):
        await table.gm.say(f"/clock {typed}")
    await table.gm.private.say("/clock Alarm secret")
    assert "Alarm" not in table.shown
    await table.gm.private.tap("Secret")
    assert table.last.text == "The GM reveals a clock.\n⏱ Alarm 2/6 ●●○○○○"
