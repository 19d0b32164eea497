import pytest

RELAY = "/encounter @lucas Exploit Crack the relay"


@pytest.fixture
def system():
    return "glitch"


@pytest.fixture
async def table(table):
    await table.lucas.say("/sheet Exploit 2, Ghost 1, Compile 3")
    return table


@pytest.fixture
def roll(table):
    """The GM types a call, and Lucas rolls these dice. Gives the result's text."""

    async def roll(*dice, call=RELAY, notes=""):
        await table.gm.say(f"{call} ({notes})" if notes else call)
        table.dice.next(*dice)
        await table.lucas.tap(f"Roll {len(dice)}d")
        return table.last.text

    return roll
