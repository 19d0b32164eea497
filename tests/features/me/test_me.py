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
