"""A bot in a process of its own, with a local server of its own in this one."""

import asyncio
import os
import re
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from core.store.models import Job, Message, Timer
from tgbot.practice.server import Server

ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds for any one wait
GLANCE = 0.005


async def until(done, what):
    give_up = time.monotonic() + PATIENCE
    while not done():
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}.")
        await asyncio.sleep(GLANCE)


class Bot:
    """Stands in for the Stage of a tests.table.Table. Nothing here can rig its dice."""

    dice = None
    command = ()
    profiles = None  # a folder for cProfile's files

    def __init__(self, folder, name):
        self.name, self.server, self.process = name, Server(), None
        self.db_path, self.log = folder / name / "slowdice.db", folder / f"{name}.log"

    async def __aenter__(self):
        await self.server.start()
        try:
            await self.start_bot()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error):
        try:
            await self.stop_bot()
        finally:
            await self.server.stop()

    async def start_bot(self):
        """Returns the seconds from starting the process to its first poll."""
        server = self.server
        env = {name: value for name, value in os.environ.items() if "SLOWDICE_" not in name}
        env |= {
            "SLOWDICE_TOKEN": server.token,
            "SLOWDICE_API_URL": server.url,
            "SLOWDICE_DB": str(self.db_path),
            "SLOWDICE_RATE_LIMIT": "off",
            "no_proxy": "127.0.0.1",
        }
        profile = (
            ("-m", "cProfile", "-o", self.profiles / f"{self.name}.prof") if self.profiles else ()
        )
        mark, began = len(server.calls), server.now()
        with self.log.open("w") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, *profile, *self.command, cwd=ROOT, env=env, stdout=log, stderr=log
            )
        await self.settle()
        return next(call.at for call in server.calls[mark:] if call.method == "getUpdates") - began

    async def stop_bot(self):
        process, self.process = self.process, None
        if process is None:
            return
        if process.returncode is None:
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), 15)
            except TimeoutError:
                process.kill()
                await process.wait()
        self.server.updates.end_poll()
        log = self.log.read_text()
        if process.returncode or "ERROR" in log or "Traceback" in log:
            raise RuntimeError(f"The {self.name} bot failed ({process.returncode}):\n{log[-3000:]}")

    async def restart(self):
        await self.stop_bot()
        return await self.start_bot()

    async def settle(self):
        await self.until(self.at_rest, "the bot to come to rest")

    async def until(self, done, what):
        await until(lambda: self.process.returncode is not None or done(), what)
        if self.process.returncode is not None:
            raise RuntimeError(f"The {self.name} bot stopped:\n{self.log.read_text()[-3000:]}")

    def at_rest(self):
        return self.server.polling and not self.server.pending

    def peak_memory(self):
        """Resident, in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    def cpu(self):
        """Seconds so far, in all its threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Baseline(Bot):
    command = ("-m", "tests.bench.baseline")


class Slowdice(Bot):
    command = ("-m", "tgbot", "run")
    _reader = None

    def at_rest(self):
        return super().at_rest() and not self.has_work()

    def has_work(self, apart_from=0):
        """The database is read only to learn when to stop waiting. Times are the server's."""
        self._reader = self._reader or sqlite3.connect(f"file:{self.db_path}?mode=ro", uri=True)
        job, message, timer = (model._meta.table_name for model in (Job, Message, Timer))
        query = f"""SELECT EXISTS (SELECT 1 FROM {job})
            OR EXISTS (SELECT 1 FROM {timer} WHERE due <= :now)
            OR EXISTS (SELECT 1 FROM {message} WHERE due <= :now AND chat != :chat)"""
        return self._reader.execute(query, {"now": time.time(), "chat": apart_from}).fetchone()[0]

    async def stop_bot(self):
        if self._reader:
            self._reader.close()
            self._reader = None
        await super().stop_bot()

    @asynccontextmanager
    async def stopped(self):
        """The database, to be filled in one transaction while the bot is off."""
        await self.stop_bot()
        with closing(sqlite3.connect(self.db_path)) as db:
            # For this connection alone: it saves writing every page twice.
            db.executescript("PRAGMA journal_mode = off; PRAGMA cache_size = -400000")
            with db:
                yield db
            db.execute("PRAGMA journal_mode = wal")
        await self.start_bot()
