"""The `slowdice` command as a real process, on a scratch database and the local server."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 60
NOT_INHERITED = ("SLOWDICE_", "NOTIFY_SOCKET", "WATCHDOG_", "JOURNAL_STREAM", "PYTHONPATH")


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


class Host:
    def __init__(self, server, db, command=(sys.executable, "-m", "tgbot"), folder=CHECKOUT):
        self.server, self.db, self.command, self.folder = server, db, command, folder

    def environment(self, **extra):
        return (
            {name: v for name, v in os.environ.items() if not name.startswith(NOT_INHERITED)}
            | {"SLOWDICE_TOKEN": self.server.token, "SLOWDICE_RATE_LIMIT": "off"}
            | extra
            | {"SLOWDICE_API_URL": self.server.url, "SLOWDICE_DB": str(self.db)}
        )

    @asynccontextmanager
    async def started(self, *words, **extra):
        assert self.server.url, "start the local server first"
        process = await asyncio.create_subprocess_exec(
            *self.command,
            *words,
            env=self.environment(**extra),
            cwd=self.folder,
            stdout=PIPE,
            stderr=STDOUT,
            umask=0,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
                await process.communicate()

    async def run(self, *words, **extra):
        async with self.started(*words, **extra) as process:
            return await ending(process)


async def ending(process):
    """Its exit status, and all that it printed."""
    output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, output.decode()
