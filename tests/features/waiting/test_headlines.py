import pytest


@pytest.mark.parametrize(("ending", "listed"), [(".", ""), ("...", "..."), ("?", "?")])
async def test_a_card_is_listed_without_its_full_stop(table, ending, listed):
    await table.gm.say(f"/scene The docks, past midnight{ending}")
    await table.lucas.private.say("/todo")
    assert f"past midnight{listed}: post" in table.lucas.private.last.text
