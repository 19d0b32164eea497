"""An X pauses the votes that are open, and leaves the table free to start another."""


async def test_an_open_vote_waits_on_nobody_until_the_gm_carries_on(table):
    await table.gm.say("/vote Which way? roof, river")
    await table.lucas.private.say("/x")
    assert "Paused by an X" in table.card("Which way?").text
    rung = len(table.minerva.rings())
    await table.skip(days=3)
    assert len(table.minerva.rings()) == rung
    await table.gm.tap("Carry on")
    assert await table.minerva.tap("river") == "You voted: river"


async def test_a_vote_begun_under_an_x_is_live(table):
    await table.lucas.private.say("/x")
    await table.gm.say("/vote How do we go on? skip, rewind")
    assert await table.minerva.tap("rewind") == "You voted: rewind"
