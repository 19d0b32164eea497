import pytest


@pytest.fixture
def system():
    return "checks"


@pytest.fixture
async def table(table):
    await table.lucas.say("/sheet Diplomacy d6, Research d20")
    await table.minerva.say("/sheet Diplomacy d8, Research d12")
    await table.greg.say("/sheet Diplomacy d4")
    return table
