"""One tap: on its own, beside a large database, and among a mass of due timers."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median

from core.store.database import PRAGMAS
from tests.bench.bots import Baseline, Slowdice
from tests.bench.copies import copy_game, copy_tables, lengthen_journal
from tests.bench.figures import LONGEST_WAIT, Figure, ms, p99
from tests.bench.games import PAUSE, Onlooker, play_roll, usual_game
from tests.bench.rolls import roll, tables_without_games

ROLLS = 100  # of two timed taps each
GAMES, ENTRIES, STARTS = 10_000, 1_000_000, 5
TIMERS = 10_000
LEAD = 5  # seconds, for the bot to be up and tapped before the timers fall due


def _commit(db):
    began = time.perf_counter()
    with db:
        db.execute("INSERT INTO moves VALUES (?)", ["a move"])
    return time.perf_counter() - began


async def _clean_roll(table):
    took = await play_roll(table)
    await table.lucas.say("/sheet heal cut hand")  # or harm would pile up, and change the roll
    return took


async def tap(folder):
    taps, replies, commits = [], [], []
    async with Slowdice(folder, "tap") as bot, Baseline(folder, "tap-baseline") as plain:
        table, group = await usual_game(bot), tables_without_games(plain, 1)
        with closing(sqlite3.connect(folder / "commits.db")) as db:
            db.executescript("".join(f"PRAGMA {name} = {to};" for name, to in PRAGMAS.items()))
            db.execute("CREATE TABLE moves (move)")
            # In turns, so that whatever else the machine does falls on all three alike.
            for _ in range(ROLLS):
                taps += await _clean_roll(table)
                for _ in range(2):
                    replies.append(await roll(plain, group, 1))
                    commits.append(_commit(db))
                    await asyncio.sleep(PAUSE / 2)
    allowed = median(replies) + median(commits)
    parts = f"{ms(median(replies))} reply + {ms(median(commits))} commit"
    work = "One tap in a real roll, to its answer"
    return [
        Figure(
            f"{work}: {name}", ms(took), parts, f"{ms(times * allowed)}", took <= times * allowed
        )
        for name, took, times in (("median", median(taps), 1), ("p99", p99(taps), 10))
    ]


async def stored(folder):
    async with (
        Slowdice(folder, "empty") as empty,
        Slowdice(folder, "stored") as full,
        Baseline(folder, "stored-baseline") as plain,
    ):
        tables = {bot: await usual_game(bot) for bot in (empty, full)}
        async with full.stopped() as db:
            lengthen_journal(db, tables[full].group.id, ENTRIES // GAMES)
            copy_game(db, [n * 100_000 for n in range(1, GAMES)])
            games, entries = (
                db.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
                for name in ("game", "entry")
            )
        starts = [(await full.restart(), await plain.restart()) for _ in range(STARTS)]
        await empty.restart()
        taps, group = {empty: [], full: []}, tables_without_games(plain, 1)
        for _ in range(ROLLS // 2):
            for bot, table in tables.items():
                taps[bot] += await _clean_roll(table)
            await roll(plain, group, 1)
        memory = full.peak_memory(), plain.peak_memory()
        size = full.db_path.stat().st_size / 2**20
    work = f"A tap with {games:,} games and {entries:,} entries stored"
    tapped = _within(work, median(taps[full]), median(taps[empty]), 1.2, ms)
    tapped.baseline += " (empty database)"
    tapped.detail = (
        f"Stored games: the database is in the page cache. The worst tap took "
        f"{ms(max(taps[full]))}, and {ms(max(taps[empty]))} with the empty one. "
        "The day's backup starts among these taps."
    )
    return [
        tapped,
        _within(
            f"Start to first poll, with that database ({size:,.0f} MB)",
            *map(median, zip(*starts, strict=True)),
            3,
            ms,
        ),
        _within("Peak memory, with that database", *memory, 2, "{:.0f} MB".format),
    ]


def _within(work, figure, base, times, say):
    ratio = f"{say(figure)} ({figure / base:.2f}×)"
    return Figure(work, ratio, say(base), f"{times}× or less", figure <= times * base)


async def timers(folder):
    async with Slowdice(folder, "timers") as bot:
        table = await usual_game(bot)
        onlooker = await Onlooker(table).sit_down()
        async with bot.stopped() as db:
            kinds = "what IN ('nudge', 'tick')"
            each, last = db.execute(f"SELECT sum({kinds}), max(id) FROM timer").fetchone()
            copy_tables(db, table, -(-TIMERS // each))
            due = time.time() + LEAD
            query = f"UPDATE timer SET due = ? WHERE {kinds} AND id > ?"
            count = db.execute(query, [due, last]).rowcount
        await asyncio.sleep(due - time.time() - 0.1)
        cpu = bot.cpu()
        taps = await onlooker.tap_through(since=due)
        await asyncio.sleep(0.2)  # a nudge is struck off before it is sent
        cpu = bot.cpu() - cpu
        sent = [
            call
            for call in bot.server.calls
            if call.at >= due and call.method == "sendMessage" and not call.error
        ]
    if len(sent) != count:
        raise RuntimeError(f"{count} timers fell due, and {len(sent)} messages were sent.")
    return [
        Figure(
            f"Taps while {count:,} nudges and ticks fall due together",
            f"worst {ms(max(taps))}",
            "",
            ms(LONGEST_WAIT),
            max(taps) <= LONGEST_WAIT,
            f"Timers: all were sent in {sent[-1].at - due:.1f} s, on {cpu:.1f} s of the bot's CPU. "
            f"Of {len(taps):,} taps, the median took {ms(median(taps))} and p99 {ms(p99(taps))}.",
        )
    ]
