"""Every command, in a game of the usual size and in one ten times as large."""

import asyncio
from statistics import median
from string import ascii_lowercase
from textwrap import shorten

from core.app.features import REGISTRY
from tests.bench.bots import Slowdice
from tests.bench.copies import lengthen_journal
from tests.bench.figures import LONGEST_WAIT, Figure, markdown, ms
from tests.bench.games import PROSE, Onlooker, usual_game
from tests.table import KNIFE, Person, Table, button

PLAYERS, OPEN, CLOCKS, ITEMS, NOTES, FOES, ENTRIES = 4, 5, 5, 8, 40, 3, 2000
TENFOLD, REPEATS = 10, 3
LAST = {"x", "forgetme", "endgame", "newgame"}  # these stop play


async def _grow(table, scale):
    """Bring a usual game to its size, by play. It has 3 players, a clock and a scene already."""
    server, gm = table.server, table.gm
    for n in range(PLAYERS * scale - 3):
        user = server.user(f"Player {n}")
        table.group.members.append(user)
        table.players.append(Person(table, user, table.group))
        table.group.say(user, "/join")
    for player in table.players:
        for lot in range(scale):
            items = ", ".join(f"item: tool {lot} {letter}" for letter in ascii_lowercase[:ITEMS])
            table.group.say(player.user, f"/sheet {items}")
    for n in range(CLOCKS * scale - 1):
        table.group.say(gm.user, f"/clock Front no{n} 8")
    for _ in range(OPEN * scale - 1):
        table.group.say(gm.user, KNIFE)
    for n in range(NOTES * scale):
        table.group.say(gm.user, f"/{'note' if n % 2 else 'npc'} Clerk no{n}: {PROSE}")
    await table.settle()


class Trial:
    """One game's run through the commands, while an onlooker taps in another group."""

    def __init__(self, table, onlooker, floor):
        self.table, self.onlooker, self.floor = table, onlooker, floor
        self.tried, self.results = set(), {}

    async def say(self, person, text, shows, name=None, **how):
        self.tried.add(text.partition(" ")[0].removeprefix("/"))
        name = name or f"`{shorten(text.splitlines()[0], 24, placeholder='…')}`"
        await self._time(name, shows, lambda: person.chat.say(person.user, text, **how))

    async def tap(self, person, label, shows, name):
        card = person.with_button(label)
        data = button(card, label)["callback_data"]
        await self._time(name, shows, lambda: person.chat.tap(person.user, card, data))

    def require_every_command(self):
        if untried := REGISTRY.commands.keys() - self.tried - LAST:
            raise RuntimeError(f"Add these commands to the benchmark: {sorted(untried)}")

    async def _time(self, name, shows, act):
        """From the update to the last call that it causes. One of them must say `shows`."""
        table, other = self.table, self.onlooker.table.group.id
        async with self.floor:
            mark, began = table.mark(), table.server.now()
            act()
            taps = await self.onlooker.tap_through()
            await table.settle()
        calls = [c for c in table.server.calls[mark:] if c.chat_id not in (None, other)]
        said = [f"{c.method} {c.params.get('text') or c.params.get('caption')}" for c in calls]
        if not any(shows in each for each in said):
            raise RuntimeError(f"{name} should have shown “{shows}”, and gave: {str(said)[:500]}")
        self.results[name] = calls[-1].at - began, max(taps), len(calls)


async def _look(trial):
    """What leaves the game as it is."""
    table = trial.table
    gm, lucas = table.gm, table.lucas
    for person, text, shows in (
        (lucas, "/status", "Waiting on"),
        (lucas, "/sheet", "tool 0 a"),
        (table.minerva, "/recap", "what you missed"),
        (lucas.private, "/todo", "Assault"),
        (lucas.private, "/me", "Time zone"),
        (lucas.private, "/start", "Slowdice"),
        (lucas, "/help", "Slowdice"),
        (lucas, "/help whisper", "whisper"),
        (lucas, "/lines", "Veils"),
        (lucas, "/notes", "notes"),
        (lucas, "/find customs lamp", "Clerk"),
        (lucas, "/r 6x 4d6r1kh3", "🎲"),
        (lucas, "/roll 3d6", "🎲"),
        (lucas, "/r d20", "🎲"),
        (gm, "/clock", "Start a clock"),
        (gm, "/settings", "Nudges"),
        (gm, "/gm", "Pick someone"),
    ):
        await trial.say(person, text, shows)
    await trial.say(lucas, "/clocks", "sendPhoto", "`/clocks`, as pictures")


async def _export_and_import(trial):
    gm = trial.table.gm
    for person, form in ((gm, "html"), (gm, "markdown"), (gm.private, "json")):
        await trial.say(person, f"/export {form}", "sendDocument")
    file = gm.private.last.document
    there = Table(trial.table.stage)
    async with trial.floor:
        await there.add_bot()
    await trial.say(there.gm.private, "", "is ready", "Import: the file", document=file)
    await trial.say(there.gm, "/import", "sendMessage")
    await trial.tap(there.gm, "Start it here", "Take the knife", "Import: Start it here")


async def _move(trial):
    table = trial.table
    gm, lucas, minerva = table.gm, table.lucas, table.minerva
    for person, text, shows in (
        (lucas, "/sheet Sneak 3", "Sneak 3"),
        (gm, "/sheet @all xp +1", "xp +1"),
        (lucas, "/give @minerva tool 0 b", "tool 0 b"),
        (lucas, "/macro axe 2d6+1", ""),
        (gm, f"/note The ledger: {PROSE}", ""),
        (gm.private, f"/npc Odalys hp 15 d6: {PROSE}", "Odalys"),
        (gm, "/as Odalys: You are late.", "You are late."),
        (gm, "/clock Alarm +1", "Alarm 1/12"),
        (gm, "/undo", "Undo"),
        (gm.private, "/whisper @lucas Run", "Whispered"),
        (lucas.private, "/line Spiders", "Spiders"),
        (lucas.private, "/veil Surgery", "Surgery"),
        (minerva, "/away 3d", "away"),
        (minerva, "/back", "back"),
        (gm, "/pause", "paused"),
        (gm, "/resume", "sendMessage"),
        (gm, "/next", "round 4"),
        (gm, KNIFE, "Take the knife"),
        (gm, "/vote Way in? Roof, cellar", "Way in?"),
        (gm, f"/scene {PROSE}", "Waiting on"),
        (minerva, "/leave", "left"),
        (minerva, "/join", "is in"),
        (gm, "/check @lucas Diplomacy d8 12", "Difficulty 12"),
        (gm, "/encounter @lucas Exploit Crack it", "Crack it"),
        (gm, "/organize @lucas Security", "Security"),
        (gm, "/downtime @lucas Exploit", "Exploit"),
        (gm, "/call @all 2d6+1 vs 7/10 Hold fast", "Hold fast"),
    ):
        await trial.say(person, text, shows)
    foes = FOES * len(table.players) // PLAYERS
    await trial.say(gm, f"/fight Docker x{foes} hp 15 d6", "Docker", "`/fight`")
    await trial.tap(lucas, "Attack", "Whom", "Attack, in a fight")
    await trial.say(gm, "/language ru", "Мастер")
    await trial.say(gm, "/language en", "GM: Greta")
    trial.require_every_command()


async def _finish(trial):
    table = trial.table
    gm, greg = table.gm, table.greg.private
    await trial.say(table.lucas, "/x", "pause")
    await trial.tap(gm, "Carry on", "editMessageText", "Carry on, after an X")
    await trial.say(greg, "/forgetme", "Delete your data")
    await trial.tap(greg, "Delete my data", "", "`/forgetme`, confirmed")
    await trial.say(gm, "/endgame", "End ")
    await trial.tap(gm, "End the game", "ended", "`/endgame`, confirmed")
    await gm.tap("Delete its data")
    await trial.tap(gm, "Delete for good", "deleted", "Deleting an ended game")
    await trial.say(gm, "/newgame", "GM: Greta")


async def _prepare(bot, scale, floor):
    onlooker = await Onlooker(await usual_game(bot)).sit_down()
    tables = [await usual_game(bot) for _ in range(REPEATS)]
    async with bot.stopped() as db:
        for table in tables:
            lengthen_journal(db, table.group.id, ENTRIES * scale)
    for table in tables:
        await _grow(table, scale)
    await bot.restart()
    return [Trial(table, onlooker, floor) for table in tables]


async def _run(trials):
    """By name: the median seconds, the worst tap meanwhile, and the most calls made."""
    for trial in trials:
        for part in (_look, _export_and_import, _move, _finish):
            await part(trial)
    results = {}
    for name in trials[0].results:
        seconds, taps, calls = zip(*(trial.results[name] for trial in trials), strict=True)
        results[name] = median(seconds), max(taps), max(calls)
    return results


async def commands(folder):
    floor = asyncio.Lock()  # the sizes take turns, so that the machine's moods fall on both
    async with Slowdice(folder, "usual") as small, Slowdice(folder, "tenfold") as big:
        sizes = await _prepare(small, 1, floor), await _prepare(big, TENFOLD, floor)
        async with asyncio.TaskGroup() as group:
            runs = [group.create_task(_run(trials)) for trials in sizes]
    usual, large = (run.result() for run in runs)
    growth = {name: large[name][0] / usual[name][0] for name in usual}
    waits = {name: max(usual[name][1], large[name][1]) for name in usual}
    rows = [
        (
            name,
            ms(usual[name][0]),
            ms(large[name][0]),
            f"{growth[name]:.1f}×",
            f"{usual[name][2]}, {large[name][2]}",
            f"{ms(usual[name][1])}, {ms(large[name][1])}",
            "met" if growth[name] <= TENFOLD and waits[name] <= LONGEST_WAIT else "missed",
        )
        for name in usual
    ]
    heading = "Command", "Usual", "Tenfold", "Growth", "Calls", "Worst tap elsewhere", ""
    legend = (
        f"A usual game has {PLAYERS} players with {ITEMS} items each, {OPEN} open prompts, "
        f"{CLOCKS} clocks, {NOTES} notes, {FOES} foes and {ENTRIES:,} journal entries. "
        "A time runs to the last call caused."
    )
    steepest, longest = max(growth, key=growth.get), max(waits, key=waits.get)
    return [
        Figure(
            "Each command at ten times the usual size: the steepest growth",
            f"{growth[steepest]:.1f}× ({steepest})",
            "",
            f"{TENFOLD}× or less",
            growth[steepest] <= TENFOLD,
        ),
        Figure(
            "Taps in another group meanwhile",
            f"worst {ms(waits[longest])} ({longest})",
            "",
            ms(LONGEST_WAIT),
            waits[longest] <= LONGEST_WAIT,
            f"{legend}\n\n{markdown(heading, rows)}",
        ),
    ]
