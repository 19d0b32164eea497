"""The pinned board."""


async def test_a_busy_board_stays_short_and_status_has_the_rest(table):
    for number in range(8):
        await table.gm.say(f"/scene Dock {number}")
        await table.gm.say(f'/clock "Alarm {number}" 6')
    assert len(table.board.text.splitlines()) <= 20
    assert "…and 4 more: /status" in table.board.text
    await table.lucas.say("/status")
    assert "Alarm 7" in table.lucas.last.text
