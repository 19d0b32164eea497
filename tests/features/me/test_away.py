import pytest

from tests.table import labels


async def test_someone_is_present_until_their_absence_starts(table):
    await table.lucas.say("/away Jan 8 - Jan 15, skiing")
    assert "from Fri 8 Jan, 00:00 UTC until Fri 15 Jan, 09:00 UTC." in table.last.text
    assert table.last.text.endswith("\nReason: skiing")
    await table.gm.say("/scene @lucas @minerva Night.")
    await table.minerva.tap("Posted")
    assert "The round is over" not in table.text
    await table.restart()
    await table.skip(days=3.6)
    assert "Lucas is away" in table.board.text
    assert "The round is over" in table.text
    await table.skip(days=7.4)
    assert "Lucas is away" not in table.board.text


async def test_a_weekday_that_isnt_the_date_is_asked_about(table):
    await table.lucas.say("/away Tuesday, 10 January (exams)")
    assert labels(table.lucas.last)[:3] == [
        "Until Tue 5 Jan, 09:00 UTC",
        "Until Sun 10 Jan, 09:00 UTC",
        "Until Tue 12 Jan, 09:00 UTC",
    ]
    await table.lucas.tap("Until Sun 10 Jan, 09:00 UTC")
    assert "Lucas is away until Sun 10 Jan" in table.last.text
    assert "Reason: exams" in table.last.text


async def test_two_possible_starts_are_asked_about(table):
    await table.lucas.say("/away from monday")
    await table.lucas.tap("From Mon 11 Jan, 00:00 UTC")
    assert "from Mon 11 Jan, 00:00 UTC until further notice" in table.last.text
    await table.lucas.say("/away monday - friday")
    await table.lucas.tap("Mon 11 Jan to Fri 15 Jan")
    assert "from Mon 11 Jan, 00:00 UTC until Fri 15 Jan" in table.last.text


async def test_a_reason_alone_asks_how_long(table):
    await table.lucas.say("/away flu")
    await table.lucas.tap("Another time…")
    await table.lucas.answer("2 days")
    assert "until Wed 6 Jan, 12:00" in table.last.text
    assert table.last.text.endswith("Reason: flu")


async def test_back_calls_off_an_absence_that_hasnt_begun(table):
    await table.lucas.say("/away friday to monday")
    await table.lucas.say("/back trip cancelled")
    assert table.last.text == "Lucas won't be away after all.\nLucas: trip cancelled"
    await table.skip(days=5)
    assert "away" not in table.board.text


async def test_back_with_a_day_asks_before_ending_the_absence(table):
    await table.lucas.say("/away 2 weeks")
    await table.lucas.say("/back on friday")
    assert labels(table.lucas.last)[:2] == ["Until Fri 8 Jan, 09:00 UTC", "I'm back now"]
    assert "Lucas is away" in table.board.text
    await table.lucas.tap("I'm back now")
    assert "away" not in table.board.text


async def test_back_now_is_back(table):
    await table.lucas.say("/away 2 weeks")
    await table.lucas.say("/back today")
    assert table.last.text.startswith("Welcome back, Lucas.")


@pytest.mark.parametrize("typed", ["3d", "tomorrow - wednesday"])
async def test_an_absence_that_ends_during_a_pause_is_over_everywhere(table, typed):
    await table.gm.say("/scene @lucas @minerva Night.")
    await table.lucas.say(f"/away {typed}")
    await table.gm.say("/pause")
    await table.skip(days=4)
    assert "is away" not in table.board.text
    await table.lucas.say("/back")
    assert "You aren't marked as away" in table.lucas.last.text
    await table.gm.say("/resume")
    await table.lucas.private.say("/todo")
    assert "Night: post" in table.lucas.private.last.text
