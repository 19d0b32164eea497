import pytest


async def test_the_gm_benches_a_player_for_a_time(table):
    await table.gm.say("/away @lucas 2 days, no phone")
    assert "Play goes on without Lucas until Wed 6 Jan, 12:00 UTC" in table.last.text
    assert "Reason: no phone" in table.last.text
    assert "Lucas is away" in table.board.text
    assert "Greta is away" not in table.board.text
    await table.skip(days=2.1)
    assert "is away" not in table.board.text


@pytest.mark.parametrize(("who", "typed"), [("gm", "/back @greg"), ("greg", "/back")])
async def test_back_ends_a_benching(table, who, typed):
    await table.gm.say("/away @greg")
    assert "Greg is away" in table.board.text
    await getattr(table, who).say(typed)
    assert "is away" not in table.board.text
    assert "aren't marked" not in table.shown


async def test_benching_by_buttons(table):
    for label in ("Minerva", "Minerva is back"):
        await table.gm.say("/away")
        await table.gm.tap("Someone else…")
        await table.gm.tap(label)
        assert ("Minerva is away" in table.board.text) == (label == "Minerva")


async def test_an_unclear_end_is_asked_about_for_the_player(table):
    await table.gm.say("/away @lucas until 03/04")
    await table.gm.tap("Until Thu 4 Mar, 09:00 UTC")
    assert "Lucas is away · back Thu 4 Mar" in table.board.text


@pytest.mark.parametrize(
    ("who", "typed", "why"),
    [
        ("lucas", "/away @minerva 3d", "Only a GM"),
        ("lucas", "/back @minerva", "Only a GM"),
        ("gm", "/away @nobody 3d", "not a player"),
        ("gm", "/away Greg until friday", "write @Greg"),
        ("gm", "/away @lucas Jan 8 - Jan 15", "Give just its end"),
        ("gm", "/back @lucas", "their own /back"),
    ],
)
async def test_refusals(table, who, typed, why):
    await getattr(table, who).say(typed)
    assert why in getattr(table, who).last.text
    assert "is away" not in table.board.text


async def test_naming_oneself_is_ones_own_absence(table):
    await table.lucas.say("/away @lucas 3d")
    assert table.last.text.startswith("Lucas is away until Thu 7 Jan")
