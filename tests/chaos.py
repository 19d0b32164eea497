"""People type, tap and wait at random, across every feature.

The suite plays a few short games. For long ones: python -m tests.chaos SEEDS STEPS
"""

import asyncio
import logging
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from core.app.features import REGISTRY
from core.i18n import _
from core.store.models import Game, PromptRow, Seat
from core.systems import SYSTEMS
from tests.locales.pseudo import revealed
from tests.table import KNIFE, MONDAY_NOON, ScriptedDice, Table, labels, malformed
from tgbot.practice.stage import Stage

WHO = ["", "@lucas", "@minerva", "Greg", "@lucas @minerva", "@all", "@nobody", "Bo"]
TYPED = [
    KNIFE,
    "/action {who} Sneak (forced)\n+ In (auto)\n- Seen (optional, clock: Alarm)\n-1d {word}",
    "/action {who} Sneak\n= Story\n+ In\n- Seen",
    "/action {who} {word}\n{word}\n+ A (great, clock {word})\n- B (limited, harm 1, clock: Alarm)",
    "/check {who} Diplomacy {n} advantage {word}",
    "/check {who} Research",
    "/check {who} Anomaly secret {n}",
    "/check {who} Procedure vs {word} d8",
    "/encounter {who} Exploit {word} (risk high, clock: Alarm)",
    "/organize {who} Security {word}",
    "/downtime {who} Compile (clock: {word})",
    "/scene {who} {word}",
    "/next {who} {word}",
    "/clock Alarm {n} every 12h",
    "/clock Alarm +{n}",
    "/clock {word} 2 every 5h (repeats, down, secret)\n{word}",
    "/sheet {who} Assault 1, Sneak 2, Diplomacy d6, Research d4, Exploit 3, Security 2",
    "/sheet {who} help dice +2, tokens +1, ability: {word}, asset: {word}, harm 2: {word}",
    "/sheet {who} {word} {n}",
    "/vote {word}? a, b, {word}",
    "/whisper {who} {word}",
    "/roll {n}d6! {word}",
    "/me Sydney",
    "/away {n}h",
    "/join {word}",
    "/line {word}",
    "/call {who} d20+Juggling vs {n} {word}",
    "/fight Docker x2 hp {n} d6, {word} armour 4",
    "/note {word}: {word}",
    "/npc Odalys: {word}",
    "/as Odalys {word} [[d6+{n}]]",
    "/find {word}",
    "/give {who} {word}",
    "/sheet {who} item: {word}, Juggling +{n}",
    "/macro axe d12+{n}",
    "/r axe",
    "/away {who} {n}d",
    "/pause {n}h",
]
WORDS = [
    "Vex",
    "<3",
    "</b>",
    "a_b*",
    "خطر",
    "🎲🎲",
    "2",
    "-1d",
    "+2d x",
    "friday 9pm",
    "every 2h",
    "12h",
]
WORDS += [
    "Berlin",
    "stress 2",
    "Alarm",
    "x" * 70,
    "😀" * 60,
    "long " * 80,
    "(",
    '""',
    "23-7",
    "03/04",
    "a\nb",
]
TRAIT = re.compile("Assault|Sneak|Diplomacy|Research|Anomaly|Procedure|Exploit|Security|Compile")
RARELY = ("Delete", "End the game", "Remove from", "Hand it over", "Retire them")
# Seconds that a step takes on any machine, so that a seed gives one game. No multiple of it is
# near the end of a window, such as that of a double tap.
STEP = 1.4


class SeededDice(ScriptedDice):
    def __init__(self, chance):
        super().__init__()
        self.chance = chance

    def roll(self, sides):
        return self.chance.randint(1, sides)


class Chaos:
    def __init__(self, table, chance):
        self.table, self.chance = table, chance
        self.old_buttons, self.commands = [], []

    def someone(self, chat=None):
        person = self.chance.choices(self.table.people, [5, 3, 2, 2, 1])[0]
        private = self.chance.random() < 0.2 if chat is None else chat is not self.table.group
        return person.private if private else person

    def typed(self):
        chance = self.chance
        if chance.random() < 0.3:
            name = chance.choice(
                [name for name in REGISTRY.commands if name != "leave" or chance.random() < 0.3]
            )
            return f"/{name} {chance.choice(['', '', '', chance.choice(WORDS)])}"
        fill = {"who": chance.choice(WHO), "word": chance.choice(WORDS), "n": chance.randint(1, 14)}
        typed = chance.choice(TYPED).format(**fill)
        return TRAIT.sub(lambda trait: _(trait[0]), typed)

    async def type(self):
        person = self.someone()
        self.commands.append((person, await person.say(self.typed())))

    async def edit(self):
        for person, message in self.commands[-self.chance.randint(1, 3) :][:1]:
            if not message.deleted:
                await person.edit(message, self.typed())

    async def tap(self):
        person, chance = self.someone(), self.chance
        cards = [message for message in person.messages if message.buttons]
        if not cards:
            return
        message = cards[-1 - min(int(chance.expovariate(0.5)), len(cards) - 1)]
        button = chance.choice(message.buttons)
        if "callback_data" not in button or (
            revealed(button["text"]).startswith(RARELY) and chance.random() < 0.9
        ):
            return
        self.old_buttons.append((person, message, button["callback_data"]))
        # Whoever is turned away, someone else may be let in.
        others = chance.sample(self.table.people, 5) if person.chat is self.table.group else []
        for each in (person, *([] if message.only_for else others)):
            pop_up = await each.press(message, button["callback_data"])
            if not any(
                words in revealed(pop_up) for words in ("is for", "someone else's", "aren't in")
            ):
                break
        if chance.random() < 0.1:
            await each.press(message, button["callback_data"])

    async def tap_stale(self):
        if self.old_buttons:
            person, message, data = self.chance.choice(self.old_buttons[-60:])
            await person.press(message, data)

    async def reply(self):
        person = self.someone()
        questions = [message for message in person.messages if message.force_reply]
        target = questions[-1] if questions else next(iter(person.messages[-1:]), None)
        if questions and person.chat is self.table.group and not target.only_for:
            person = next(
                (each for each in self.table.people if each.id in target.mentions), person
            )
        await person.say(self.chance.choice(WORDS), reply_to=target)

    async def delete(self):
        self.table.group.delete(self.chance.choice(self.table.messages[-5:]))

    async def wait(self):
        await self.table.skip(hours=self.chance.choice([0.1, 1, 13, 25, 80]))

    async def step(self):
        moves = {self.type: 22, self.tap: 55, self.reply: 12, self.tap_stale: 5, self.wait: 3}
        moves |= {self.edit: 2, self.delete: 0.5, self.table.restart: 0.3}
        await self.chance.choices(list(moves), list(moves.values()))[0]()


def check_every_open_prompt_can_move(table):
    for row in PromptRow.select().where(
        PromptRow.open, PromptRow.number.is_null(False), PromptRow.kind != "draft"
    ):
        game = Game.get_by_id(row.game)
        seated = {
            seat.number for seat in Seat.select().where(Seat.game == game.id, Seat.gone == "")
        }
        assert row.waits or game.halts, (row.kind, row.state)
        assert set(row.waits) <= seated, (row.kind, row.waits, row.state)
    for seat in Seat.select():
        assert min(seat.sheet.counters.values(), default=0) >= 0


async def play(stage, seed, steps):
    chance = random.Random(seed)
    stage.dice = SeededDice(chance)
    await stage.stop_bot()
    await stage.start_bot()
    table = await Table(stage).start(chance.choice(list(SYSTEMS)))
    chaos = Chaos(table, chance)
    table.said = []  # what cards said before they were edited
    for step in range(steps):
        began = time.monotonic()
        await chaos.step()
        stage.offset += STEP - (time.monotonic() - began)
        table.said += [line for m in table.messages[-3:] for line in (m.text, *labels(m))]
        if step % 10 == 0:
            check_every_open_prompt_can_move(table)
    return table


async def main(seeds, steps, first=100):
    logging.basicConfig(level=logging.ERROR)
    for seed in range(first, first + seeds):
        with tempfile.TemporaryDirectory() as folder:
            stage = Stage(Path(folder) / "chaos.db", start=MONDAY_NOON)
            await stage.open()
            try:
                await play(stage, seed, steps)
            finally:
                await stage.close()
            server = stage.server
            print(f"seed {seed}: {len(server.calls)} calls, malformed: {malformed(server)}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
