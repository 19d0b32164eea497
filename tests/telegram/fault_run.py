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
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from core.app import delivery
from core.app.features import REGISTRY
from core.dice import Dice
from core.engine.unit_of_work import Host, UnitOfWork
from core.store.database import open_database
from core.store.models import Entry, Message, db
from core.text import plain
from tests.table import Table, button, malformed
from tgbot import render
from tgbot.practice.server.markup import parse_html
from tgbot.practice.stage import Stage

ROOT = Path(__file__).parents[2]
PATIENCE = 140  # seconds; after 150 Telegram would itself have dropped a tap
NAME = re.compile(r"(?:Prize|Toss) \d+\b")
DICE = re.compile(r"🎲 (\[\d+\]|[1-6 ]+[1-6])")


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
        self.made = []  # the name of every roll
        self.taps = []  # with the name of the roll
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
                for table in tables:
                    players.create_task(self.play(table))
                for _ in range(kills):
                    await self.start_bot()
                    await asyncio.sleep(self.random.uniform(0, 0.02 * games + 0.05))
                    self.bot.kill()
                    await self.bot.wait()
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
        for table in tables:
            await table.start()
            await table.lucas.say("/sheet Assault 1")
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

    async def play(self, table):
        while self.killing:
            number = next(self.serial)
            prize, toss = f"Prize {number}", f"Toss {number}"
            self.made += [prize, toss]
            table.group.say(table.gm.user, f"/action @lucas Assault\n+ Take {prize}\n- Get cut")
            table.group.say(table.minerva.user, f"/roll d1000 {toss}")
            await self.tap(table.lucas, prize, "Roll 3d")
            await self.tap(table.lucas, prize, "A", unless="Narrated")  # dice may be equal
            await self.tap(table.gm, prize, "Narrated")

    async def tap(self, person, name, label, unless=None):
        def card():
            for message in reversed(person.chat.messages[-12:]):
                offered = button(message, label) or (unless and button(message, unless))
                if offered and name in NAME.findall(message.text):
                    return message
            return None

        message = await until(card, PATIENCE)
        if key := button(message, label):
            self.taps.append((name, person.chat.tap(person.user, message, key["callback_data"])))

    def figures(self):
        calls = self.server.calls
        return {
            "commands": len(self.made),
            "taps": len(self.taps),
            "taps answered": sum(tap.answered for _, tap in self.taps),
            "calls": len(calls),
            "calls that failed": sum(bool(call.error) for call in calls),
            "cards compared": len(self.cards()),
        }

    def faults(self):
        stored = [plain(e.text) for e in Entry.select().where(Entry.kind.in_(["result", "roll"]))]
        times = Counter(NAME.search(text)[0] for text in stored)
        sent = [parse_html(call.params.get("text", ""))[0] for call in self.server.calls]
        faces = defaultdict(set)
        for text in (*stored, *sent, *(f"{name} {tap.text}" for name, tap in self.taps)):
            if (name := NAME.search(text)) and (dice := DICE.search(text)):
                faces[name[0]].add(tuple(sorted(dice[1].split())))
        shown = {name for text in sent if DICE.search(text) for name in NAME.findall(text)}
        return [
            *(f"{name} was applied {times[name]} times" for name in self.made if times[name] != 1),
            *(f"{name} was never shown" for name in self.made if name not in shown),
            *(f"{name} showed {faces[name]}" for name in self.made if len(faces[name]) != 1),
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
