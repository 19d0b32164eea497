"""The play that the rows share."""

import asyncio
import time

from tests.bench.bots import PATIENCE
from tests.table import KNIFE, Table, button

PROSE = (
    "The customs house is dark but for one lamp upstairs. Rain runs off the coal chute, the "
    "night clerk is counting something twice, and the tide will turn within the hour."
)
PAUSE = 0.01  # between an onlooker's taps, so the longest stall is seen to within this


async def timed_tap(person, message, data):
    """Seconds from queueing a tap to the server's having its answer."""
    tap = person.chat.tap(person.user, message, data)
    await tap.answer()
    if tap.alert:
        raise RuntimeError(f"A tap was refused: {tap.text}")
    return tap.answered_at - tap.at


async def play_roll(table):
    """One roll from call to narration. Returns how long each of the player's taps took."""
    await table.gm.say(KNIFE)
    card, took = table.card("Take the knife"), []
    for label in ("Roll", "A"):
        took.append(await timed_tap(table.lucas, card, button(card, label)["callback_data"]))
        await table.settle()
    await table.gm.tap("Narrated")
    return took


async def usual_game(bot):
    """A GM and three players, some way into a scene that waits on all three."""
    table = await Table(bot).start()
    for person in (table.gm, *table.players):
        person.private.chat.say(person.user, "/start")
    await table.lucas.say("/sheet Assault 1, Sneak 2")
    await table.gm.say("/clock Alarm 12 every 12h")
    await table.gm.say(f"/scene {PROSE}")
    for _ in range(2):
        scene = table.with_button("Pass")
        for player in table.players:
            player.chat.say(player.user, PROSE, reply_to=scene)
        await table.lucas.say("/roll 2d6+1")
        await play_roll(table)
        await table.lucas.say("/sheet heal cut hand")
        await table.gm.say("/next")
    return table


class Onlooker:
    """A GM in another group who keeps moving a clock. Each tap is a stored move."""

    def __init__(self, table):
        self.table = table

    async def sit_down(self):
        gm = self.table.gm
        await gm.say("/clock Watch 6")
        self.card = self.table.card("Watch 0/6")
        self.moves = []
        for label in ("+1", "−1"):
            self.moves.append(button(self.card, label)["callback_data"])
            await gm.press(self.card, self.moves[-1])
        return self

    async def tap_through(self, since=0):
        """Tap at once, and again until the bot has no other work. Returns each tap's seconds."""
        took, give_up = [], time.time() + PATIENCE
        while time.time() < give_up:
            took.append(await timed_tap(self.table.gm, self.card, self.moves[0]))
            self.moves.reverse()
            await asyncio.sleep(PAUSE)
            if time.time() > since and not self.table.stage.has_work(self.table.group.id):
                return took
        raise TimeoutError(f"The bot still has work after {PATIENCE} s.")
