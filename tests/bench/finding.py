"""/find in a long game among many."""

import json
import random
import time
from itertools import accumulate
from statistics import median
from string import ascii_lowercase

from core.features.search import index
from core.store.database import PRAGMAS
from core.store.models import db
from tests.bench.bots import Slowdice
from tests.bench.copies import copy_game, lengthen_journal
from tests.bench.figures import Figure, ms
from tests.bench.games import usual_game

GAMES, ENTRIES, REPEATS, TARGET = 10_000, 50_000, 21, 0.02
COMMON = ["the", "of", "and", "to", "a", "in", "is", "you", "that", "it"]
QUERIES = {
    "a common word": "the",
    "one letter": "t",
    "five common words": "the of and to a",
    "a rare word": "innkeeper",
    "no match": "the zzzzzzzzzzzz",
}


def _vary_posts(stored, chat):
    """Forty words each, from 20,000 whose use falls off as it does in a language."""
    dice = random.Random(1)
    made = ("".join(dice.choices(ascii_lowercase, k=dice.randint(3, 9))) for _ in range(20_000))
    words = [*COMMON, *made]
    words[5000] = "innkeeper"
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    posts = (
        "SELECT id FROM entry WHERE kind = 'post' AND game = (SELECT id FROM game WHERE chat = ?)"
    )
    for (id,) in stored.execute(posts, [chat]).fetchall():
        text = {"style": "", "parts": [" ".join(dice.choices(words, cum_weights=weights, k=40))]}
        stored.execute("UPDATE entry SET text = ? WHERE id = ?", [json.dumps(text), id])


def _index_all(path):
    """In the job's own slices, without its pauses. Returns each one's CPU seconds."""
    db.init(str(path), pragmas=PRAGMAS | {"synchronous": "off", "journal_mode": "memory"})
    took, more = [], True
    with db.connection_context():
        while more:
            began = time.process_time()
            with db.atomic():
                more = index.catch_up()
            took.append(time.process_time() - began)
    return took


async def _time(table, query):
    mark, began, cpu = table.mark(), table.server.now(), table.stage.cpu()
    await table.lucas.say(f"/find {query}")
    (answer,) = [call for call in table.server.calls[mark:] if "🔍" in str(call.params)]
    if ("Nothing matches" in answer.params["text"]) != (query == QUERIES["no match"]):
        raise RuntimeError(f"/find {query} gave: {answer.params['text']}")
    return answer.at - began, table.stage.cpu() - cpu


async def find(folder):
    async with Slowdice(folder, "find") as bot:
        table = await usual_game(bot)
        async with bot.stopped() as stored:
            copy_game(stored, [100_000 * n for n in range(1, GAMES)])
            lengthen_journal(stored, table.group.id, ENTRIES)
            _vary_posts(stored, table.group.id)
            stored.execute("UPDATE entry SET undone = undone")  # the triggers queue them all
            stored.commit()
            slices = _index_all(bot.db_path)
        runs = {k: [await _time(table, q) for _ in range(REPEATS)] for k, q in QUERIES.items()}
    took = {kind: median(seconds for seconds, _ in each) for kind, each in runs.items()}
    cpu = {kind: sum(used for _, used in each) / REPEATS for kind, each in runs.items()}
    return [
        Figure(
            f"`/find` in {ENTRIES:,} entries among {GAMES:,} games, the slowest of five queries",
            ms(max(took.values())),
            "",
            f"under {ms(TARGET)}",
            max(took.values()) < TARGET,
            "/find, from the update to the answer's arrival, median (and the bot's mean CPU): "
            + "; ".join(f"{kind} {ms(took[kind])} ({ms(cpu[kind])})" for kind in took)
            + f". Indexing took {sum(slices):.0f} s of CPU, at most {ms(max(slices))} at once.",
        )
    ]
