"""Rolls a second, over many groups."""

import time
from statistics import median

from tests.bench.bots import Baseline, Slowdice
from tests.bench.copies import copy_tables
from tests.bench.figures import Figure, ms
from tests.bench.games import usual_game
from tests.table import Table

ROLLS, GROUPS, REPEATS = 2000, 500, 7
ROUND_TRIP = 0.05
# It sends one reply at a time, so its rate is steady, and all 2,000 would take it 100 s.
SLOW_BASELINE_ROLLS = 200


def tables_without_games(bot, count):
    tables = [Table(bot) for _ in range(count)]
    for table in tables:
        table.group.bot_status = "administrator"
    return tables


async def roll(bot, tables, count):
    """Queue them all at once. Returns the seconds until the server has the last reply."""
    server, mark = bot.server, len(bot.server.calls)
    for n in range(count):
        table = tables[n % len(tables)]
        table.group.say(table.players[n // len(tables) % 3].user, "/roll 3d6")
    began, replies = server.now(), []  # nothing could be fetched before this: there was no await

    def all_answered():
        nonlocal mark
        fresh, mark = server.calls[mark:], len(server.calls)
        replies.extend(c for c in fresh if c.method == "sendMessage" and "🎲" in c.params["text"])
        return len(replies) >= count

    await bot.until(all_answered, f"{count} rolls")
    await bot.settle()
    if errors := {call.error for call in replies if call.error}:
        raise RuntimeError(f"The server refused a reply: {errors}")
    return replies[-1].at - began


async def _rate(bot, tables, count):
    """Rolls a second, and the CPU seconds that each cost the bot and the server."""
    its, ours = bot.cpu(), time.process_time()
    seconds = await roll(bot, tables, count)
    return count / seconds, (bot.cpu() - its) / count, (time.process_time() - ours) / count


async def _compare(folder, name, delay, times):
    async with Slowdice(folder, name) as bot, Baseline(folder, f"{name}-baseline") as plain:
        first = await usual_game(bot)
        async with bot.stopped() as db:
            playing = [first, *copy_tables(db, first, GROUPS - 1)]
        bot.server.delay = plain.server.delay = delay
        groups = {
            "a game in each": (bot, playing),
            "no games": (bot, tables_without_games(bot, GROUPS)),
            "baseline": (plain, tables_without_games(plain, GROUPS)),
        }
        runs = {kind: [] for kind in groups}
        for repeat in range(REPEATS):
            for kind, (who, tables) in groups.items():
                slow = delay and who is plain
                if not (slow and repeat):
                    runs[kind].append(
                        await _rate(who, tables, SLOW_BASELINE_ROLLS if slow else ROLLS)
                    )
    medians = {kind: [*map(median, zip(*each, strict=True))] for kind, each in runs.items()}
    base, base_cpu, _ = medians.pop("baseline")
    link = f"{ms(delay)} round trip" if delay else "loopback"
    sample = f" over {SLOW_BASELINE_ROLLS} rolls" if delay else ""
    return [
        Figure(
            f"{ROLLS:,} `/roll 3d6` over {GROUPS} groups, {link}, {kind}",
            f"{rate:,.0f}/s ({rate / base:.1f}×)",
            f"{base:,.0f}/s{sample}",
            f"{times}× or more",
            rate >= times * base,
            f"Rolls, {link}, {kind}: each took {ms(cpu)} of the bot's CPU and {ms(server)} of "
            f"the server's. The baseline used {ms(base_cpu)}.",
        )
        for kind, (rate, cpu, server) in medians.items()
    ]


async def loopback(folder):
    return await _compare(folder, "rolls", 0, 2)


async def distant(folder):
    return await _compare(folder, "distant", ROUND_TRIP, 20)
