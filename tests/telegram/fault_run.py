"""Many games at once against a real `slowdice run`, which is killed again and again.

Nobody repeats a move, so one that is lost stalls its game. Run it in full with
`python -m tests.telegram.fault_run`.
"""

import asyncio
import os
import re
import sys
import time
from collections import Counter, defaultdict
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from core.app import delivery
from core.app.features import REGISTRY
from core.dice import Dice
from core.engine.unit_of_work import Host, UnitOfWork
from core.store.database import open_database
from core.store.files import beside
from core.store.models import Entry, Message, db
from core.store.notebook import NoteRow
from core.text import plain
from tests.table import Table, button, malformed
from tgbot import render
from tgbot.practice.server.markup import parse_html
from tgbot.practice.stage import Stage

ROOT = Path(__file__).parents[2]
PATIENCE = 140  # seconds; after 150 Telegram would itself have dropped a tap
NAME = re.compile(r"(?:Prize|Toss|Line|Place) \d+\b")
DICE = re.compile(r"🎲 (\[\d+\]|[\d+]+ =|[1-6 ]+[1-6])")
SYSTEMS = ("outcomes", "checks", "any")
COINS = 100_000


def names(message):
    return NAME.findall(message.text)


async def until(find, seconds=10):
    async with asyncio.timeout(seconds):
        while not (found := find()):
            await asyncio.sleep(0.02)
    return found


class FaultRun:
    def __init__(self, folder, seed):
        self.stage = Stage(folder / "slowdice.db")
        self.server, self.log = self.stage.server, folder / "log"
        self.random, self.server.random = Random(seed), Random(seed)
        self.serial = count(1)
        self.rolls, self.lines, self.notes = [], [], []  # the name of each
        self.taps = []  # with the name of the roll or note
        self.killing = True
        self.bot = None

    async def run(self, games, kills, fault_rate):
        """Returns the figures, and the faults found."""
        await self.stage.open()
        try:
            tables = await self.seat(games)
            await self.stage.stop_bot()
            self.server.fault_rate = fault_rate
            async with asyncio.TaskGroup() as players:
                for table, system in zip(tables, cycle(SYSTEMS)):
                    players.create_task(self.play(table, system))
                for _ in range(kills):
                    await self.start_bot()
                    await self.let_it_work(self.random.randrange(12 * games))
                    self.bot.kill()
                    await self.bot.wait()
                    # Kills come so soon after a start that two can hit one update, which
                    # would then be given up as their cause.
                    beside(self.stage.db_path, "kills").unlink()
                self.killing = False
                await self.start_bot()
            self.server.fault_rate = 0
            open_database(self.stage.db_path)
            owed = Message.select().where(Message.due.is_null(False))
            await until(lambda: self.server.polling and not owed.exists(), PATIENCE)
            return self.figures(), self.faults()
        finally:
            if self.bot and self.bot.returncode is None:
                self.bot.kill()
                await self.bot.wait()
            db.close()
            await self.stage.close()

    async def seat(self, games):
        first = Table(self.stage)
        users = [person.user for person in first.people]
        tables = [first, *(Table(self.stage, users=users) for _ in range(games - 1))]
        for table, system in zip(tables, cycle(SYSTEMS)):
            await table.start(system)
            rating = "Containment d12" if system == "checks" else "Assault 1"
            await table.lucas.say(f"/sheet {rating}")
            await table.minerva.say(f"/sheet coin {COINS}")
        return tables

    async def start_bot(self):
        """Returns once it polls."""
        server, seen = self.server, len(self.server.calls)
        settings = {
            "SLOWDICE_API_URL": server.url,
            "SLOWDICE_TOKEN": server.token,
            "SLOWDICE_DB": str(self.stage.db_path),
            "SLOWDICE_RATE_LIMIT": "off",
            "SLOWDICE_ALLOWED_CHATS": "",
            "NOTIFY_SOCKET": "",
        }
        with self.log.open("a") as log:
            self.bot = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tgbot", "run"),
                cwd=ROOT,
                env=os.environ | settings,
                stderr=log,
            )

        def polls():
            assert self.bot.returncode is None, self.log.read_text()
            methods = [call.method for call in server.calls[seen:]]
            return "getMe" in methods and "getUpdates" in methods[methods.index("getMe") :]

        await until(polls, PATIENCE)

    async def let_it_work(self, calls):
        """Counted in calls to chats, so that the games move on however slow the machine is."""
        seen = len(self.server.calls)
        await until(
            lambda: sum(bool(c.chat_id) for c in self.server.calls[seen:]) >= calls, PATIENCE
        )
        await asyncio.sleep(self.random.uniform(0, 0.1))

    async def play(self, table, system):
        roll = {"outcomes": self.act, "checks": self.fight, "any": self.call}[system]
        while self.killing:
            number = next(self.serial)
            prize, toss, line = f"Prize {number}", f"Toss {number}", f"Line {number}"
            self.rolls += [prize, toss]
            self.lines.append(line)
            self.notes += [f"Note {number}", f"Place {number}"]
            table.group.say(table.minerva.user, f"/roll d1000 {toss}")
            table.group.say(table.gm.user, f"/as Tom: {line}")
            table.group.say(table.minerva.user, f"/note Note {number}: typed")
            table.group.say(table.minerva.user, "/give @lucas 1 coin")
            await asyncio.gather(roll(table, prize), self.keep(table.greg, f"Place {number}"))

    async def act(self, table, prize):
        table.group.say(table.gm.user, f"/action @lucas Assault\n+ Take {prize}\n- Get cut")
        await self.tap(table.lucas, prize, "Roll 3d")
        await self.tap(table.lucas, prize, "A", unless="Narrated")  # dice may be equal
        await self.tap(table.gm, prize, "Narrated")

    async def call(self, table, prize):
        table.group.say(table.gm.user, f"/call @lucas d1000 vs 500 {prize}")
        await self.tap(table.lucas, prize, "Roll")
        await self.tap(table.gm, prize, "Narrated")

    async def fight(self, table, foe):
        table.group.say(table.gm.user, f'/fight @lucas "{foe}" hp 900 d6')
        await self.tap(table.lucas, foe, "Attack")
        await self.tap(table.lucas, foe, "Roll d12")
        rolled = await self.find(table.lucas, lambda m: foe in names(m) and "🎲" in m.text)
        self.press(table.lucas, foe, rolled, "Accept")  # once he has earned a help die
        await self.tap(table.gm, foe, "More", next_to="Next round")
        await self.tap(table.gm, foe, "End fight")

    async def keep(self, person, title):
        """A note by an ephemeral menu, its question, and an answer."""

        async def comes(wanted):
            return await self.find(person, lambda m: m.order > command.order and wanted(m))

        command = person.chat.say(person.user, "/note")
        menu = await comes(lambda m: m.only_for and button(m, "Places"))
        self.press(person, title, menu, "Places")
        question = await comes(lambda message: message.force_reply)
        person.chat.say(person.user, f"{title}: by buttons", reply_to=question)
        asked = await comes(lambda m: title in names(m) or button(m, "Yes, use it"))
        self.press(person, title, asked, "Yes, use it")  # if they answered a doubled question
        await self.tap(person, title, "Done")

    async def find(self, person, wanted):
        def newest():
            return next((m for m in reversed(person.messages[-30:]) if wanted(m)), None)

        try:
            return await until(newest, PATIENCE)
        except TimeoutError:
            raise TimeoutError(f"{person.user.name} is stuck:\n{person.text[-2000:]}") from None

    async def tap(self, person, name, label, unless=None, next_to=None):
        def offers(message):
            labels = filter(None, (next_to or label, unless))
            return name in names(message) and any(button(message, each) for each in labels)

        self.press(person, name, await self.find(person, offers), label)

    def press(self, person, name, message, label):
        if key := button(message, label):
            self.taps.append((name, person.chat.tap(person.user, message, key["callback_data"])))

    def figures(self):
        calls = self.server.calls
        return {
            "rolls": len(self.rolls),
            "notes": len(self.notes),
            "NPC lines, and gifts": len(self.lines),
            "taps": len(self.taps),
            "taps answered": sum(tap.answered for _, tap in self.taps),
            "calls": len(calls),
            "calls that failed": sum(bool(call.error) for call in calls),
            "cards compared": len(self.cards()),
        }

    def faults(self):
        kept = Entry.select().where(Entry.kind.in_(["result", "roll", "post"]))
        stored = [plain(entry.text) for entry in kept]
        times = Counter(NAME.search(text)[0] for text in stored)
        times.update(note.title for note in NoteRow.select())
        made = [*self.rolls, *self.lines, *self.notes]
        gifts = sum("🎁" in plain(entry.text) for entry in Entry.select())
        sent = [parse_html(call.params.get("text", ""))[0] for call in self.server.calls]
        faces = defaultdict(set)
        for text in (*stored, *sent, *(f"{name} {tap.text}" for name, tap in self.taps)):
            if (name := NAME.search(text)) and (dice := DICE.search(text)):
                faces[name[0]].add(tuple(sorted(dice[1].split())))
        shown = {name for text in sent if DICE.search(text) for name in NAME.findall(text)}
        shown |= {text.removeprefix("Tom: ") for text in sent}
        return [
            *[f"{gifts} gifts were made, not {len(self.lines)}"] * (gifts != len(self.lines)),
            *(f"{name} was applied {times[name]} times" for name in made if times[name] != 1),
            *(f"{name} was never shown" for name in self.rolls + self.lines if name not in shown),
            *(f"{name} showed {faces[name]}" for name in self.rolls if len(faces[name]) != 1),
            *(f"A tap for {name} was refused: {tap.text}" for name, tap in self.taps if tap.alert),
            *(f"The chat has {has}, not {drawn}" for has, drawn in self.cards() if has != drawn),
            *(f"A malformed call: {call}" for call in malformed(self.server)),
            *re.findall(r".*(?:ERROR|Traceback).*", self.log.read_text()),
        ]

    def cards(self):
        """Every card that the bot knows it sent: as the chat has it, and as it would be drawn."""
        pairs = []
        for row in Message.select().where(Message.sent_id > 0):
            letter = delivery.draw(
                UnitOfWork(Host(REGISTRY, Dice(), paced=False), time.time()), row
            )
            keys = render.keyboard(letter.keys, self.server.username)["inline_keyboard"]
            message = self.server.chats[row.chat].timeline[row.sent_id]
            pairs.append(((message.text, message.keyboard), (plain(letter.text).strip(), keys)))
        return pairs


@click.command()
@click.option("--games", default=50)
@click.option("--kills", default=200)
@click.option("--fault-rate", default=0.1, help="The share of calls that fail.")
@click.option("--seed", default=1)
def main(games, kills, fault_rate, seed):
    """Play through kills and failing calls, and check that nothing was lost or doubled."""
    began = time.monotonic()
    with TemporaryDirectory() as folder:
        figures, faults = asyncio.run(FaultRun(Path(folder), seed).run(games, kills, fault_rate))
    click.echo(f"{games} games, {kills} kills, {time.monotonic() - began:.0f} s")
    for line in (*(f"{name}: {n}" for name, n in figures.items()), *faults):
        click.echo(line)
    click.echo(f"faults: {len(faults)}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
