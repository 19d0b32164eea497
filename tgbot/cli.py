"""The `slowdice` command. Each subcommand imports only what it needs."""

import asyncio
import gc
import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from core.refusal import Refusal
from tgbot.settings import Settings, database_path, from_environment, read_token
lazy from core.store import backups
lazy from core.store.backups import back_up
lazy from core.store.files import NotNow
lazy from tgbot.hosting.doctor import examine
lazy from tgbot.hosting.logs import start_logging
lazy from tgbot.hosting.systemd import Systemd
lazy from tgbot.hosting.trial import try_group
lazy from tgbot.practice.table import practise
lazy from tgbot.service import Service

SETTLING = 5  # seconds


class Misconfigured(click.ClickException):
    """Starting again won't help. The systemd unit knows this status, and stays stopped."""

    exit_code = 78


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

    try:
        settings = from_environment()
        start_logging(settings.token)
        asyncio.run(_serve(settings))
    except NotNow:
        raise
    except Refusal as refusal:
        raise Misconfigured(str(refusal)) from None


async def _serve(settings: Settings) -> None:
    service = Service(settings, systemd=Systemd(os.environ))
    loop = asyncio.get_running_loop()
    gc.freeze()  # or each full collection would walk every imported module, and hold up taps
    loop.call_later(SETTLING, gc.freeze)  # for the languages, which load in the background
    gc.set_threshold(10_000, 2)  # few collections in a burst of moves, and no long ones

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(service.stop)

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    await service.run()


@main.command("try")
@click.option("--port", type=click.IntRange(0, 65535), help="The page's port on this machine.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def practice(port: int | None, no_browser: bool) -> None:
    """Open a practice table in the browser. It needs no token."""

    with suppress(KeyboardInterrupt):
        asyncio.run(practise(port, not no_browser))


@main.command()
@click.option(
    "--group",
    type=click.IntRange(max=-1),
    metavar="ID",
    help="Also send, edit and delete test messages in this group. If links to its messages "
    "begin t.me/c/1234/, its id is -1001234.",
)
def doctor(group: int | None) -> None:
    """Check the token, Telegram and the database. A running bot isn't disturbed."""
    if not asyncio.run(_examine(group)):
        raise click.exceptions.Exit(1)


async def _examine(group: int | None) -> bool:
    """Print each finding as it is made. False if there is something to fix."""

    findings = await examine(os.environ, time.time())
    for finding in findings:
        click.echo(finding)
    if group:
        async for finding in try_group(from_environment(), group):
            click.echo(finding)
            findings.append(finding)
    return all(finding.verdict != "FIX" for finding in findings)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new FILE, even while the bot runs."""

    back_up(database_path(), file)
    click.echo(f"{database_path()} is backed up to {file}. It holds every game's secrets.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with the backup FILE, keeping the old one. Stop the bot first."""

    bot = None
    with suppress(Refusal):  # it needs no token, but heeds one
        bot = Settings(read_token(os.environ), database_path()).bot
    kept = backups.restore(database_path(), file, bot, time.time())
    click.echo(f"{database_path()} is restored from {file}.")
    if kept:
        click.echo(f"The database that it replaced is kept as {kept}")
