import random

import pytest

from core.features.sheets.reading import Question, Rename, SheetReader, Write
from core.refusal import Refusal
from tests.features.clocks.test_journal import opened
from tests.table import labels

VALID = [
    *("Assault 1", "Sneak 2 dots", "Diplomacy d6", "stress 2", "xp +1", "+1 xp", "coin 1,000"),
    *("item: Rope", "harm 2: cut hand", "level 1 harm: bruise", "counter arrows 12", "name: Wick"),
    *("remove Lamp", "add xp 2", "lose 1 stress", "help dice +1", 'item: "Rope, long"'),
]
EXTRAS = ["+7", "-7", "d8", "3d8", "4 March", "2027-03-04", "tomorrow", "zebra", "7"]


def spoiler(words, hidden):
    return [{"type": "spoiler", "offset": words.index(hidden), "length": len(hidden)}]


async def test_whatever_is_added_is_used_asked_about_or_refused(table):
    await table.lucas.say("/sheet item: Lamp, stress 3")
    game = opened(table.lucas)
    reader, chance = SheetReader(game, game.actor.number), random.Random(11)

    def meanings(words):
        return [reader.read(piece) for piece in reader.split(words)]

    for _ in range(1500):
        pieces, extra = chance.sample(VALID, chance.randint(1, 3)), chance.choice(EXTRAS)
        words = chance.choice([", ", "\n", "; "]).join(pieces)
        assert not any(isinstance(each, Question) for each in meanings(words)), words
        at = chance.choice([0, len(words), *(n for n, c in enumerate(words) if c in " \n")])
        typed = f"{words[:at]}{chance.choice(' ,')} {extra} {words[at:]}".replace("  ", " ")
        try:
            found = meanings(" ".join(typed.split(" ")).replace("  ", " ").strip())
        except Refusal:
            continue
        names = [each.note.name for each in found if isinstance(each, Write)]
        names += [each.name for each in found if hasattr(each, "name")]
        asked = any(isinstance(each, Question) for each in found)
        assert asked or any(extra in name for name in names), (typed, found)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("coin 1,000, xp 2", "Coin: 1000\nStress: 3\nXp: 2"),
        ("item: 1,000 gold", "Items: 1,000 gold"),
        ('item: "rope, 50 ft"', "Items: rope, 50 ft"),
        ("item: Pack (rope, torch)", "Items: Pack (rope, torch)"),
        ("add stress 2", "Stress: 5"),
        ("lose 2 stress", "Stress: 1"),
        ("-1 stress", "Stress: 2"),
        ("stress 1 xp 4 item: map", "Items: map\nStress: 1\nXp: 4"),
        ("counter Slots L1", "Slots L1: 0"),
        ("counter Slots L1 3, Slots L1 -1", "Slots L1: 2"),
    ],
)
async def test_typed_forms(table, typed, line):
    await table.lucas.say("/sheet stress 3")
    await table.lucas.say(f"/sheet {typed}")
    assert "Leave it out" not in labels(table.lucas.last)
    assert set(line.split("\n")) <= set((await table.lucas.sheet()).split("\n"))


@pytest.mark.parametrize(
    ("typed", "answer", "notes"),
    [
        ("item: rope, 50 ft", "One name", ["rope, 50 ft"]),
        ("item: rope, torch, stress 1", "One for each", ["rope", "torch"]),
        ('item: "rope", "torch"', "One for each", ["rope", "torch"]),
        ("item: rope stress +1", "Separate changes", ["rope"]),
        ("stress d6", "Leave it out", []),
        ("Assault d2", "Leave it out", []),
        ("counter arrows 12 +3", "Leave it out", []),
    ],
)
async def test_what_reads_two_ways_is_asked_about(table, typed, answer, notes):
    await table.lucas.say(f"/sheet {typed}")
    assert opened(table.lucas).actor.seat.sheet.notes == []
    await table.lucas.tap(answer)
    assert [note.name for note in opened(table.lucas).actor.seat.sheet.notes] == notes


async def test_a_new_name_doesnt_swallow_the_change_after_it(table):
    game = opened(table.lucas)
    reader = SheetReader(game, game.actor.number)
    assert reader.read("name: Wick 2") == Rename("Wick 2")
    assert ["name: Wick", "Sneak 2"] in reader.read("name: Wick Sneak 2").answers.values()


@pytest.mark.parametrize(("name", "shown"), [("Slots L1", "Slots L1: 0"), ("Slots 1 d6", "called")])
async def test_a_counter_named_by_reply_is_always_answered(table, name, shown):
    await table.lucas.say("/sheet")
    await table.lucas.tap("Counters")
    await table.lucas.tap("New, or set one…")
    await table.lucas.answer(name)
    assert shown in table.lucas.last.text


async def test_a_rating_is_removed_even_after_its_trait_is_dropped(table):
    await table.lucas.say("/sheet Drive 2, Sneak 1, Grasp 1")
    await table.gm.say("/settings")
    for label in ("Traits", "Actions", "Drive", "Drop it", "Sneak", "Drop it"):
        await table.gm.tap(label, on=table.gm.last)
    await table.lucas.say("/sheet remove drive")
    await table.lucas.tap("The sheet")
    for label in ("Ratings", "Sneak", "Remove the rating"):
        await table.lucas.tap(label, on=table.lucas.last)
    assert opened(table.lucas).actor.seat.sheet.ratings == {"actions.grasp": 1}


async def test_a_spoiler_is_never_shown_bare(table):
    typed = "/sheet item: Zpoison"
    await table.lucas.say(typed, entities=spoiler(typed, "Zpoison"))
    assert "can't cover a spoiler" in table.lucas.last.text
    assert "Zpoison" not in table.shown + await table.lucas.sheet()


async def test_an_ended_games_sheets_are_read_but_not_changed(table):
    await table.lucas.say("/sheet item: rope")
    await table.gm.say("/endgame")
    await table.gm.tap("End the game")
    for lucas in (table.lucas, table.lucas.private):
        await lucas.say("/sheet item: lamp")
        assert "has ended" in lucas.last.text
        await lucas.say("/sheet")
        assert lucas.last.text == "Lucas\nItems: rope"
        assert labels(lucas.last)[-2:] == ["Other sheets", "Close"]
        assert set(labels(lucas.last)[:-2]) <= {"Show the table"}
