"""`slowdice try`: the real bot on a scratch database, behind a page that plays Telegram."""

import asyncio
import errno
import os
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from aiohttp import web

from core.refusal import Refusal
from tgbot.practice.routes import Site
from tgbot.practice.server.http import LOOPBACK, serve

USUAL_PORT = 8642


async def practise(port: int | None, open_browser: bool) -> None:
    """Serve the page until Ctrl+C, SIGTERM or the closing of its terminal."""
    stopped = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGHUP) if os.name == "posix" else ():
        asyncio.get_running_loop().add_signal_handler(each, stopped.set)
    async with practice_table(port) as url:
        print(f"The practice table is at {url}", flush=True)
        print("Nothing here reaches Telegram, and nothing is kept. Ctrl+C ends it.", flush=True)
        if open_browser:
            # Some browsers don't return until they are closed.
            Thread(target=show, args=[url], daemon=True).start()
        await stopped.wait()


def show(url: str) -> None:
    if not webbrowser.open(url):
        print(f"No browser could be started. Open {url} in one on this computer.", flush=True)


@asynccontextmanager
async def practice_table(port: int | None) -> AsyncIterator[str]:
    """The table's address, while it is served."""
    async with AsyncExitStack() as stack:
        site = Site(Path(stack.enter_context(TemporaryDirectory(prefix="slowdice-"))))
        stack.push_async_callback(site.close)
        runner = await _listen(site, port)
        stack.push_async_callback(runner.cleanup)
        await site.open()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"


async def _listen(site: Site, port: int | None) -> web.AppRunner:
    try:
        return await serve(site.app(), USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return await serve(site.app(), 0)
        busy = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        trouble = "is in use" if busy else "can't be opened"
        raise Refusal(
            f"Port {port} {trouble}. Choose another with --port, or leave that out to get a "
            "free one."
        ) from None
