"""Random play under a pseudo-locale.

For long games: python -m tests.locales.test_pseudo SEEDS STEPS
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest

from core.app.features import REGISTRY
from core.i18n import ENGLISH, using
from core.store.models import Clock, Entry, Seat
from core.text import plain
from tests import chaos
from tests.locales.pseudo import pseudo
from tests.table import MONDAY_NOON, labels, malformed
from tgbot.practice.stage import Stage

WORD = re.compile(r"[A-Za-z]{2,}")
LINK = re.compile(r"https://\S+|[A-Z][a-z]+/[A-Za-z_/]+|(?<=:\d\d )[A-Z]{3,4}\b")  # or a zone
SAME_EVERYWHERE = "Slowdice English UTC AEDT AEST CET CEST adv dis kh kl dF json gz"


async def run(path, language, seed, steps):
    """All that the bot showed, all that people typed, and what became of the game."""
    no_other = patch.multiple("core.languages", codes=lambda: ["en"], load=lambda code: language)
    with using(language), no_other:
        stage = Stage(path, start=MONDAY_NOON)
        await stage.open()
        try:
            table = await chaos.play(stage, seed, steps)
            game = (
                [(s.number, s.gone, s.sheet.ratings, len(s.sheet.notes)) for s in Seat.select()],
                [(clock.number, clock.filled, clock.size) for clock in Clock.select()],
                [(entry.kind, entry.seat, entry.prompt) for entry in Entry.select()],
            )
            shown = [plain(entry.text) for entry in Entry.select()]
        finally:
            await stage.close()
    assert not malformed(stage.server)
    for call in stage.server.calls:
        if call.method == "answerCallbackQuery":
            shown.append(call.params.get("text", ""))
        shown += [command["description"] for command in call.params.get("commands", [])]
    typed = [table.group.title, *(f"{p.user.name} {p.user.username}" for p in table.people)]
    for chat in (table.group, *(person.private.chat for person in table.people)):
        for message in chat.timeline.values():
            (shown if message.from_bot else typed).extend([message.text, *labels(message)])
    return shown + table.said, typed, game


async def check(folder, seed, steps):
    *_, in_english = await run(folder / "english.db", ENGLISH, seed, steps)
    shown, typed, game = await run(folder / "pseudo.db", pseudo(), seed, steps)
    theirs = " ".join([*typed, *chaos.TYPED, *chaos.WORDS, *REGISTRY.commands, SAME_EVERYWHERE])
    allowed = {word.lower() for word in WORD.findall(theirs)}
    untranslated = {
        word: line
        for text in shown
        for line in text.splitlines()
        for word in WORD.findall(re.sub(r"\w+…", "", LINK.sub("", line)))
        if word.lower() not in allowed and len(set(word)) > 1
    }
    assert not untranslated, "\n".join(sorted(set(untranslated.values())))
    assert game == in_english


@pytest.mark.parametrize("seed", [7, 8])
async def test_no_word_is_left_untranslated_and_play_is_the_same(tmp_path, seed):
    await check(tmp_path, seed, 200)


async def main(seeds, steps):
    for seed in range(100, 100 + seeds):
        with tempfile.TemporaryDirectory() as folder:
            await check(Path(folder), seed, steps)
        print(f"seed {seed}: all translated, and the same game")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
