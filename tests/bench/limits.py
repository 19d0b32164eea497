"""The worst legal input for every command, in a game that is at every stated limit at once."""

import asyncio
import json

from tests.bench.bots import Slowdice
from tests.bench.copies import lengthen_journal
from tests.bench.figures import LONGEST_WAIT, Figure, markdown, ms
from tests.bench.games import Onlooker, usual_game
from tests.bench.sizes import Trial
from tests.table import Person

SEATED, SEATS, OPEN, CLOCKS, LINES, ITEMS, COUNTERS, ENTRIES = 50, 500, 200, 60, 50, 100, 30, 50_000
NOTES, FOES = 2000, 30
MOST_MEMORY = 250  # MB
PROSE = ("The tide turns. " * 260)[:4000]
RATINGS = {"actions.assault": 4, "stats.diplomacy": 20, "functions.exploit": 3}


def long(word, length=64):
    return f"{word} {'and so on ' * 400}"[:length].strip()


def _fill_the_sheets(db, chat):
    """Every seat's, and as many retired characters as a game holds."""
    game, numbered = db.execute("SELECT id, numbered FROM game WHERE chat = ?", [chat]).fetchone()
    retired = SEATS - db.execute("SELECT count(*) FROM seat WHERE game = ?", [game]).fetchone()[0]
    db.executemany(
        "INSERT INTO seat (game, number, name, gm, playing, gone, sheet, acted_at)"
        " VALUES (?, ?, ?, 0, 1, 'retired', '{}', 0)",
        [(game, numbered + n + 1, long(f"Old {n}")) for n in range(retired)],
    )
    db.execute("UPDATE game SET numbered = ? WHERE id = ?", [numbered + retired, game])
    sheet = {
        "ratings": RATINGS,
        "counters": {long(f"count{n}"): 10**9 for n in range(COUNTERS)} | {"help dice": 9},
        "notes": [{"kind": "item", "name": long(f"tool {n:02}")} for n in range(ITEMS - 1)],
    }
    db.execute("UPDATE seat SET sheet = ? WHERE game = ? AND playing", [json.dumps(sheet), game])


async def _grow(bot, table):
    server, gm = table.server, table.gm
    for n in range(SEATED - 4):
        user = server.user(f"Player {n}", username=f"player{n}")
        table.group.members.append(user)
        table.players.append(Person(table, user, table.group))
        table.group.say(user, f"/join {long(f'Hero{n}')}")
    for n in range(CLOCKS - 2):
        table.group.say(gm.user, f"/clock Front no{n} 24 every 12h\n{long('It ends', 800)}")
    for n in range(LINES - 1):
        for kind in ("line", "veil"):
            gm.private.chat.say(gm.user, f"/{kind} {long(f'No {n}', 100)}")
    await table.settle()
    async with bot.stopped() as db:
        lengthen_journal(db, table.group.id, ENTRIES)
        _fill_the_sheets(db, table.group.id)
    for n in range(NOTES - 2):
        table.group.say(gm.user, f"/npc {long(f'Clerk no{n}', 40)}: {PROSE[:3400]}")
    for n in range(OPEN - SEATED - 14):
        table.group.say(gm.user, f"/scene {long(f'Scene {n}', 300)}")
    await table.settle()
    for n, player in enumerate(table.players[3:]):
        player.private.chat.say(player.user, f"/me UTC+{n % 12}")
        await table.settle()
    await bot.restart()


def _commands(table):
    """Who sends what, and words that the answer must have."""
    gm, lucas, minerva = table.gm, table.lucas, table.minerva
    twenty = " ".join(f"@player{n}" for n in range(20))
    outcomes = "".join(f"\n- {long(f'Risk {n}', 120)} (harm 2, clock: Alarm)" for n in range(8))
    changes = ", ".join(f"Sneak {n % 5}" for n in range(60))
    bonuses = "+d20 " * 8
    foes = ", ".join(f'"{long(f"Foe {n}", 40)}" hp 9999 d20 armour 99' for n in range(FOES))
    return [
        *(
            (lucas, f"/{name}", "")
            for name in ["status", "sheet", "recap", "todo", "help", "lines", "clocks", "notes"]
        ),
        *((lucas.private, f"/{name}", "") for name in ["start", "me", "todo", "recap"]),
        *((gm, f"/{name}", "") for name in ["clock", "settings", "gm", "undo", "as", "fight"]),
        (lucas, "/roll " + "+".join(["33d1000000!kh20"] * 30), "🎲"),
        (lucas, "/r 1000d2!", "🎲"),
        (gm, "/call @all 12d20+4d6!+8d10kh4 vs 150/170", "to roll"),
        (lucas, f"/macro axe {'+'.join(['3d6!kh2'] * 20)}", ""),
        (lucas, f"/sheet {changes}", "Sneak"),
        (gm, f"/sheet @all {', '.join(f'Sneak {n % 5}' for n in range(6))}", "Sneak"),
        (lucas, f"/give @minerva {long('tool 07')}", "tool 07"),
        (gm, f"/note {long('Ledger')}: {PROSE[:3400]}", ""),
        (gm, f"/npc {long('Odalys', 40)} hp 999 d20: {PROSE[:3400]}", ""),
        (gm, f"/as {long('Odalys', 40)}: {PROSE[:3400]}", "The tide turns"),
        (lucas, "/find t", "Clerk"),
        (gm.private, f"/find {PROSE[:100]}", "Clerk"),
        (gm, f"/clock {long('Last')} 24 every 1h\n{long('It ends', 800)}", "0/24"),
        (gm, f"/check {twenty} Diplomacy sum dc 54 adv -999 {bonuses}", "Diplomacy d20"),
        (gm, f"/check {twenty} Diplomacy need 10 dc 999 adv {bonuses}", "Diplomacy d20"),
        (gm, f"/action @lucas Assault {long('Go', 1000)}{outcomes}\n+8d luck", "20d"),
        (gm, f"/encounter @lucas Exploit {long('Go', 900)} (2 assets, +1d, edge)", "6d"),
        (gm, "/organize @lucas Security", "Security"),
        (gm, "/downtime @lucas Exploit", "Exploit"),
        (
            gm,
            f"/vote {long('Why', 300)}" + "".join(f"\n{long(f'Way {n}')}" for n in range(10)),
            "🗳",
        ),
        (gm, f"/scene {PROSE}", "Waiting on"),
        (gm, f"/next {PROSE}", ""),
        (gm, f"/fight {foes}, roll order", "Foe 0"),
        (gm, "/language ru", "Мастер"),
        (gm, "/language en", "GM: Greta"),
        (gm.private, f"/whisper @all {PROSE[:3500]}", ""),
        (lucas.private, f"/line {long('Spiders', 100)}", "Spiders"),
        (lucas.private, f"/veil {long('Surgery', 100)}", "Surgery"),
        (minerva, "/away 3d", "away"),
        (minerva, "/back", "back"),
        (gm, "/pause", "paused"),
        (gm, "/resume", ""),
        (minerva, "/leave", "left"),
        (minerva, "/join", "Minerva"),
        (gm, "/export html", "sendDocument"),
        (gm.private, "/export json", "sendDocument"),
    ]


async def _run(trial):
    table = trial.table
    gm, greg = table.gm, table.greg.private
    for person, text, shows in _commands(table):
        await trial.say(person, text, shows)
    await trial.say(gm.private, "/import", "", "Import", document=gm.private.last.document)
    await trial.tap(table.lucas, "Pass", "", "A tap on a scene")
    await trial.say(table.lucas, "/x", "pause")
    await trial.tap(gm, "Carry on", "", "Carry on, after an X")
    await trial.say(gm, f"/newgame {long('The')}", "")
    trial.require_every_command()
    await trial.say(greg, "/forgetme", "Delete your data")
    await trial.tap(greg, "Delete my data", "", "`/forgetme`, confirmed")
    await trial.say(gm, "/endgame", "End ")
    await trial.tap(gm, "End the game", "ended", "`/endgame`, confirmed")
    await gm.tap("Delete its data")
    await trial.tap(gm, "Delete for good", "deleted", "Deleting an ended game")


async def limits(folder):
    async with Slowdice(folder, "limits") as bot:
        onlooker = await Onlooker(await usual_game(bot)).sit_down()
        trial = Trial(await usual_game(bot), onlooker, asyncio.Lock())
        await _grow(bot, trial.table)
        await _run(trial)
        memory = bot.peak_memory()
    rows = [
        (name, ms(took), ms(tap), str(calls)) for name, (took, tap, calls) in trial.results.items()
    ]
    worst = max(trial.results, key=lambda name: trial.results[name][1])
    wait = trial.results[worst][1]
    detail = markdown(("At every limit", "Time", "Worst tap elsewhere", "Calls"), rows)
    return [
        Figure(
            "Taps elsewhere, during each command's worst input at every limit",
            f"worst {ms(wait)} ({worst})",
            "",
            ms(LONGEST_WAIT),
            wait <= LONGEST_WAIT,
            detail,
        ),
        Figure(
            "Peak memory meanwhile",
            f"{memory:.0f} MB",
            "",
            f"{MOST_MEMORY} MB",
            memory <= MOST_MEMORY,
        ),
    ]
