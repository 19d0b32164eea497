import pytest

from core.features.clocks.reading import read
from tests.table import labels


@pytest.mark.parametrize(
    ("typed", "name", "size", "timing"),
    [
        ("Alarm 6 every 12h", "Alarm", 6, "every 12 hours"),
        ("Room 101 8 segments, every 1.5 days", "Room 101", 8, "every 1 day 12 hours"),
        ("Dawn at the docks 4 daily at 9am", "Dawn at the docks", 4, "daily at 09:00"),
        ("Tide 4 at 21.30", "Tide", 4, "daily at 21:30"),
        ("6 Alarm", "Alarm", 6, None),
        ("Fuse 4 every 1d 6h down", "Fuse", 4, "every 1 day 6 hours"),
    ],
)
def test_typed_forms(typed, name, size, timing):
    wanted = read(typed)
    assert (wanted.name, wanted.number) == (name, size)
    assert (wanted.schedule and wanted.schedule.say()) == timing


async def test_a_clock_is_ticked_by_typing_and_by_buttons(table):
    await table.gm.say("/clock Alarm 8")
    await table.gm.say("/clock alarm +2")
    card = table.last
    plus = next(each["callback_data"] for each in card.buttons if each["text"] == "+1")
    await table.gm.press(card, plus)
    await table.gm.press(card, plus)
    assert "for the GM" in await table.lucas.tap("+1")
    assert "Alarm 3/8" in card.text
    assert "Alarm 3/8" in table.board.text


async def test_an_unsigned_number_and_a_near_miss_are_asked_about(table):
    await table.gm.say("/clock Alarm 8")
    await table.gm.say("/clock Alarm 3")
    assert labels(table.last)[:3] == ["Tick +3", "Set to 3", "3 segments"]
    await table.gm.tap("Set to 3")
    await table.gm.say("/clock Alram +1")
    await table.gm.tap("Alarm")
    assert "Alarm 4/8" in table.last.text
    await table.gm.say("/clock Doom 99 every 2h")
    assert "2 to 24 segments" in table.last.text
    await table.gm.tap("24")
    assert "Doom 0/24 · every 2 hours" in table.last.text


async def test_time_fills_a_clock_and_its_ending_is_posted_with_a_picture(table):
    await table.gm.say("/clock Fuse 2 every 12h (countdown)\nThe wall blows in.")
    await table.skip(hours=12.1)
    assert table.last.text == "⏱ Fuse -1, now 1/2"
    assert table.last.silent
    await table.skip(days=3)
    assert "Fuse has run out: 0/2\nThe wall blows in." in table.last.text
    assert table.last.photo


async def test_a_repeating_clock_comes_round(table):
    await table.gm.say("/clock Patrol 2 daily repeating")
    await table.skip(days=5.1)
    assert table.text.count("has come round") == 2
    assert "Patrol 1/2" in table.board.text


async def test_a_paused_clock_and_a_paused_game_keep_the_time_that_was_left(table):
    await table.gm.say("/clock Alarm 6 every 12h")
    await table.skip(hours=4)
    await table.gm.tap("More")
    await table.gm.tap("Paused")
    await table.skip(days=2)
    await table.gm.tap("Paused")
    await table.skip(hours=4)
    await table.gm.say("/pause")
    await table.skip(days=9)
    await table.gm.say("/resume")
    await table.skip(hours=3.9)
    assert "Alarm 0/6" in table.board.text
    await table.skip(hours=0.2)
    assert "Alarm 1/6" in table.board.text


async def test_a_clock_is_made_edited_and_removed_by_buttons(table):
    await table.gm.say("/clock")
    await table.gm.tap("New clock")
    await table.gm.answer("Alarm")
    for label in ("6", "More", "Size", "10", "Timing"):
        await table.gm.tap(label)
    assert "next on Tue 5 Jan, 12:00" in await table.gm.tap("Daily")
    assert "Alarm 0/10" in table.board.text
    for label in ("Remove…", "Remove it"):
        await table.gm.tap(label)
    assert "Alarm" not in table.board.text + table.text


async def test_the_picture_of_the_clocks_has_the_same_facts_in_its_caption(table):
    for clock in ("警報 3/8", "الخطر 1/4"):
        await table.gm.say(f"/clock {clock}")
    await table.lucas.say("/clocks")
    assert table.last.text == "1. 警報 3/8\n2. الخطر 1/4"
    assert table.last.photo


async def test_a_secret_clock_fills_in_private_and_its_ending_is_the_gms_to_post(table):
    await table.gm.say("/clock Traitor 2 (secret)")
    assert "no secret" in table.last.text
    gm = table.gm.private
    await gm.say("/clock Mole 2 every 1h secret\nThe lights go out.")
    await table.skip(hours=2.1)
    assert "Mole is full" in gm.last.text
    assert "lights" not in table.text
    await gm.tap("Post the ending")
    assert table.last.text == "The lights go out."
    assert "Mole" not in table.text + table.board.text


@pytest.mark.parametrize(
    "typed", ["secret Mole 6", "Secret: Mole 6", "Mole 6 secret every 12h", "Mole 6 (private)"]
)
async def test_a_clock_meant_to_be_secret_stays_so(table, typed):
    await table.gm.private.say(f"/clock {typed}")
    assert table.gm.private.last.text.startswith("⏱ Mole 0/6")
    assert "Mole" not in table.text


async def test_a_clock_started_in_private_is_shown_only_when_the_gm_says(table):
    await table.gm.private.say("/clock Mole 6")
    assert "Mole" not in table.text
    await table.gm.private.tap("Show the group")
    assert "Mole 0/6" in table.last.text


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_orders_about_a_running_clock(table):
    start = await table.gm.say("/clock Gaurds arrive 6")
    await table.gm.edit(start, "/clock Guards arrive 8")
    await table.gm.say("/clock Guards arrive +1 they heard a noise")
    await table.gm.say("/clock tick guards arrive")
    await table.gm.say("/clock guards +1")
    await table.gm.tap("Guards arrive")
    await table.gm.say("/clock Guards arrive pause")
    assert table.last.text == "⏱ Guards arrive 3/8 ●●●○○○○○ · paused"
    await table.gm.say("/clock delete Guards arrive")
    await table.gm.tap("Remove it")
    await table.gm.say("/clocks")
    assert "No clocks" in table.last.text


async def test_an_x_holds_clocks_and_scheduled_scenes(table):
    await table.gm.say("/clock Fuse 2 every 1h\nBoom")
    await table.gm.private.say("/scene The quay")
    await table.gm.private.tap("In 12 hours")
    await table.lucas.say("/x")
    await table.skip(hours=13)
    assert "Boom" not in table.text
    assert "The quay" not in table.text
    await table.gm.tap("Carry on")
    await table.skip(hours=13)
    assert "Boom" in table.text
    assert "The quay" in table.text


async def test_a_tick_changes_neither_secrecy_nor_the_ending(table):
    await table.gm.say("/clock Alarm 2\nThe vault floods")
    await table.gm.private.say("/clock Alrm +1")
    await table.gm.private.tap("Alarm")
    await table.gm.say("/clock Alarm +1\nThe guards hear a noise")
    assert "Alarm is full: 2/2\nThe vault floods" in table.text
