"""The `slowdice` command."""

import asyncio
import logging
import signal
from contextlib import suppress
from typing import Any

import click

from core.refusal import Refusal
from tgbot.service import Service
from tgbot.settings import Settings, from_environment


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(cls=Commands)
@click.version_option(package_name="slowdice")
def main() -> None:
    """A Telegram bot for tabletop games played by post."""


@main.command()
def run() -> None:
    """Run the bot, with settings from the SLOWDICE_ variables."""
    settings = from_environment()
    logging.basicConfig(format="%(levelname)s %(message)s")
    logging.getLogger("tgbot").setLevel(logging.INFO)
    asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    service = Service(settings)
    loop = asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(service.stop))
    await service.run()


@main.command("try")
@click.option("--port", type=click.IntRange(0, 65535), help="The page's port on this machine.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def practice(port: int | None, no_browser: bool) -> None:
    """Open a practice table in the browser. It needs no token."""
    from tgbot.practice.table import practise

    with suppress(KeyboardInterrupt):
        asyncio.run(practise(port, not no_browser))
