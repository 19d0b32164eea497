"""Runs the rows and prints their table."""

import asyncio
import gc
import os
import platform
import re
import sqlite3
import subprocess
import tempfile
import time
import traceback
from pathlib import Path

import click
from platformdirs import user_cache_path

from tests.bench import finding, limits, rolls, sizes, taps
from tests.bench.bots import Slowdice
from tests.bench.figures import markdown

ROWS = {
    "rolls": rolls.loopback,
    "distant": rolls.distant,
    "tap": taps.tap,
    "stored": taps.stored,
    "timers": taps.timers,
    "commands": sizes.commands,
    "find": finding.find,
    "limits": limits.limits,
}
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


def file_system(folder):
    listed = subprocess.check_output(["df", "--output=fstype", folder], text=True)
    return listed.split()[-1]


def hardware(disk):
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{memory:.0f} GB, {disk}, Linux {platform.release()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}. Load before the run: {os.getloadavg()[0]:.1f}."
    )


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--scratch", type=FOLDER, help="A folder on the disk to measure.")
@click.option("--profile", type=FOLDER, help="Keep cProfile's files here. It slows the bot.")
def main(rows, scratch, profile):
    """Measure `slowdice run` against the local server: the rows named, or else all."""
    scratch = scratch or user_cache_path("slowdice")
    for folder in filter(None, (scratch, profile)):
        folder.mkdir(parents=True, exist_ok=True)
    if (disk := file_system(scratch)) in ("tmpfs", "ramfs"):
        raise click.UsageError(f"{scratch} is in memory. Give --scratch a folder on a disk.")
    Slowdice.profiles, machine, figures, failed = profile, hardware(disk), [], []
    gc.disable()  # or the server's pauses would be counted as the bot's
    for name in rows or ROWS:
        began = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="bench-", dir=scratch) as folder:
            try:
                figures += asyncio.run(ROWS[name](Path(folder)))
            except Exception:  # the other rows are still worth having
                traceback.print_exc()
                failed.append(name)
        gc.collect()
        click.echo(f"{name}: {time.monotonic() - began:.0f} s", err=True)
    table = markdown(("Work", "Slowdice", "Baseline", "Target", ""), [f.cells() for f in figures])
    profiled = "The bot ran under the profiler, so these figures are too slow." * bool(profile)
    click.echo("\n\n".join(filter(None, [table, machine, profiled, *(f.detail for f in figures)])))
    if failed:
        raise click.ClickException(f"These rows couldn't be measured: {', '.join(failed)}.")


main()
