import pytest

from tests.table import labels


async def test_a_zone_and_quiet_hours_in_one_command(table):
    me = table.lucas.private
    await me.say("/me Berlin, quiet 23:30 - 7am")
    assert "Time zone: Berlin (Mon 4 Jan, 13:00 CET)\nQuiet hours: 23:30 to 07:00" in me.last.text


async def test_quiet_alone_opens_the_quiet_hours(table):
    await table.lucas.private.say("/me quiet")
    assert "22:00 to 08:00" in labels(table.lucas.private.last)


@pytest.mark.parametrize("typed", ["Berlin quiet 23-7 weekdays", "Berlin +2", "quiet 23-7 Berlin"])
async def test_nothing_is_set_from_part_of_a_command(table, typed):
    me = table.lucas.private
    await me.say("/me")
    before = me.last.text
    await me.say(f"/me {typed}")
    await me.say("/me")
    assert me.last.text == before


async def table_zone(table):
    await table.gm.say("/settings")
    return table.gm.last.text.partition("Time zone: ")[2].partition("\n")[0]


async def test_the_table_follows_its_gms_zone_until_it_is_set_apart(table):
    for city in ("Berlin", "Tokyo"):
        await table.gm.private.say(f"/me {city}")
        assert await table_zone(table) == city
    await table.lucas.private.say("/me Tokyo")
    await table.lucas.private.say("/me Lima")
    assert await table_zone(table) == "Tokyo"
    await table.gm.tap("Time zone")
    await table.gm.tap("Type a city…")
    await table.gm.answer("Paris")
    await table.gm.private.say("/me Sydney")
    assert await table_zone(table) == "Paris"


async def test_a_new_daily_clock_first_ticks_in_the_corrected_zone(table):
    await table.gm.say("/clock Tide 8 daily at 9am")
    await table.gm.private.say("/me Tokyo")
    for hours, count in (11.9, 0), (0.2, 1), (23.8, 1), (0.2, 2):
        await table.skip(hours=hours)
        assert f"Tide {count}/8" in table.board.text


async def test_a_running_daily_clock_doesnt_tick_again_early(table):
    await table.gm.say("/clock Tide 8 daily at 9am")
    await table.skip(hours=21.5)
    await table.gm.private.say("/me Tokyo")
    for hours, count in (38.4, 1), (0.2, 2):
        await table.skip(hours=hours)
        assert f"Tide {count}/8" in table.board.text
