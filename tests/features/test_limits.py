"""A game filled to each limit. The stage fails any message that Telegram would refuse."""

import pytest

from core.engine.changes import MOST_COUNTERS, MOST_NOTES
from core.engine.clocks import MOST_CLOCKS
from core.engine.pages import MOST_ROWS
from core.engine.prompts import MOST_OPEN
from core.features.clocks.editor import ENDING_LIMIT
from core.features.safety.lines import MOST_LINES
from core.features.seats.seating import MOST_SEATED
from core.features.talk.ballots import MOST_OPTIONS
from core.features.talk.recap import MOST_ENTRIES
from core.features.talk.whispers import WHISPER_LIMIT
from core.sheets import TEXT_LIMIT
from core.typed import NAME_LIMIT, PHRASE_LIMIT
from tests.table import KNIFE, button, labels


def name(number, size=NAME_LIMIT):
    """As long as may be, and told from the others by its start."""
    return f"N{number:03} {'Ælfwine🐉' * size}"[:size]


def names(count, size=NAME_LIMIT):
    return [name(number, size) for number in range(count)]


async def say_all(person, texts):
    """In one batch, which is much quicker than waiting for each answer."""
    for text in texts:
        person.chat.say(person.user, text)
    await person.table.settle()


async def leaf_through(person):
    """Every label of the newest card, on all its leaves."""
    card, leaves = person.last, []
    while labels(card) not in leaves:
        assert len(card.keyboard) <= MOST_ROWS
        leaves.append(labels(card))
        if button(card, "›"):
            await person.tap("›", on=card)
            card = person.last
    return [label for leaf in leaves for label in leaf]


async def read_through(person):
    """The text of the newest card, on all its leaves."""
    card, leaves = person.last, []
    while card.text not in leaves:
        leaves.append(card.text)
        await person.tap("›", on=card)
        card = person.last
    return leaves


def missing(wanted, shown):
    return [each[:4] for each in wanted if not any(each[:4] in text for text in shown)]


async def test_a_full_table_turns_one_more_away_and_everyone_can_be_picked(table):
    newcomers = names(MOST_SEATED - len(table.players) - 1)
    for each in newcomers:
        user = table.server.user(each)
        table.group.members.append(user)
        table.group.say(user, "/join")
    await table.bystander.say("/join")
    assert f"full: {MOST_SEATED} people" in table.last.text
    assert "Ask the GM" in table.last.text
    await table.gm.say("/scene The docks")
    assert not missing(newcomers, [table.last.text])
    await table.gm.tap("More")
    assert not missing(newcomers, await leaf_through(table.gm))
    for command in ("/gm", "/scene", "/action", "/whisper"):
        gm = table.gm.private if command == "/whisper" else table.gm
        await gm.say(command)
        assert not missing(newcomers, await leaf_through(gm))
    await table.gm.say("/status")
    for text in (table.last.text, table.board.text):
        assert "Waiting on Lucas, Minerva, Greg" in text
    assert "… to post" in table.last.text
    await table.greg.say("/leave")
    await table.bystander.say("/join")
    assert "Bo is in" in table.last.text


async def test_with_the_most_prompts_open_one_more_is_refused_and_the_lists_shorten(table):
    await table.gm.say(KNIFE)
    roll = table.last
    questions = names(30, PHRASE_LIMIT)
    await say_all(table.gm, [f"/vote {each}" for each in questions])
    # Prepared scenes count too, and are quicker to open.
    await say_all(table.gm.private, ["/scene Later"] * (MOST_OPEN - len(questions) - 1))
    for command in ("/scene The docks", "/vote Rest?", KNIFE):
        await table.gm.say(command)
        assert "which is the limit. Finish some: see /status" in table.last.text
    assert "more: /status" in table.board.text
    lucas = table.lucas.private
    await lucas.say("/status")
    assert not missing(questions, await leaf_through(lucas))
    for command in ("/todo", "/recap"):
        await lucas.say(command)
        assert "Waiting on you\n• Lucas · Assault · Take the knife: roll" in lucas.last.text
        assert len(lucas.last.keyboard) <= MOST_ROWS
    await table.gm.tap("More", on=roll)
    await table.gm.tap("Cancel roll")
    await table.gm.say("/scene The docks")
    assert "🎬 The docks" in table.last.text


async def test_with_the_most_clocks_one_more_is_refused_and_each_can_be_picked(table):
    await table.gm.say(KNIFE)
    clocks = names(MOST_CLOCKS)
    await say_all(table.gm, [f'/clock "{each}" 24 every 1d 12h repeating' for each in clocks])
    await table.gm.say("/clock Alarm 4")
    assert f"holds {MOST_CLOCKS} clocks. Remove one" in table.last.text
    await table.lucas.say("/status")
    assert "Waiting on Lucas to roll" in table.last.text
    assert table.last.text.endswith("48 more clocks: /clocks")
    assert "Waiting on Lucas" in table.board.text
    assert table.board.text.endswith("48 more clocks: /clocks")
    await table.gm.say("/clock")
    assert not missing(clocks, await leaf_through(table.gm))


async def test_a_full_sheet_refuses_more_and_each_thing_can_be_picked(table):
    lucas, items, counters = table.lucas, names(MOST_NOTES), names(MOST_COUNTERS)
    pieces = [f"item: {each}" for each in items] + [f"counter {each} 9" for each in counters]
    for first in range(0, len(pieces), 40):
        await lucas.say("/sheet " + "\n".join(pieces[first : first + 40]))
    await lucas.say("/sheet item: rope")
    assert f"holds {MOST_NOTES} things. Remove one" in table.last.text
    await lucas.say("/sheet counter grit 1")
    assert f"holds {MOST_COUNTERS} counters. Remove one" in table.last.text
    await lucas.say("/sheet")
    assert not missing(items, await read_through(lucas))
    for page, listed in (("Heal or remove", items), ("Counters", counters)):
        await lucas.say("/sheet")
        await lucas.tap(page)
        assert not missing(listed, await leaf_through(lucas))


async def test_with_the_most_lines_one_more_is_refused_and_each_can_be_removed(table):
    lines = names(MOST_LINES, 100)
    await say_all(table.lucas.private, [f"/line {each}" for each in [*lines, "spiders"]])
    assert f"holds {MOST_LINES} lines. The GM can remove one" in table.lucas.private.last.text
    await table.gm.say("/lines")
    assert not missing(lines, await read_through(table.gm))
    await table.gm.tap("Remove…")
    assert not missing(lines, await leaf_through(table.gm))


async def test_a_recap_of_long_posts_keeps_the_latest_and_leads_with_what_is_owed(table):
    await table.gm.say(f"/scene {name(0, 200)}")
    await table.minerva.say(f"/sheet name: {name(999)}")
    posts = names(MOST_ENTRIES + 1, 3500)
    await say_all(table.minerva, posts)
    await table.lucas.say("/recap")
    owed, story = table.last.text.split("The story since you last read")
    assert "more under Earlier" in story
    assert not missing(posts[1:], await read_through(table.lucas))
    assert ": post" in owed
    await table.lucas.tap("Earlier")
    assert not missing(posts[:1], [table.last.text])


async def test_text_is_taken_whole_at_its_limit_and_refused_with_advice_past_it(table):
    gm = table.gm.private
    for typed, limit in (
        ("/sheet @lucas name: {}", NAME_LIMIT),
        ("/sheet @lucas item: {}", TEXT_LIMIT),
        ("/clock {} 4", NAME_LIMIT),
        ("/vote {}", PHRASE_LIMIT),
        ("/vote Which?\n{}\nNeither", NAME_LIMIT),
        ("/veil {}", 100),
        ("/clock Fuse 2/2 public\n{}", ENDING_LIMIT),
    ):
        await gm.say(typed.format(name(0, limit + 1)))
        assert f"the limit is {limit}. Shorten it" in gm.last.text
        await gm.say(typed.format(name(0, limit)))
        assert "Shorten it" not in gm.last.text
    assert name(0, ENDING_LIMIT) in table.text


async def test_the_longest_whisper_arrives_whole(table):
    gm, lucas = table.gm.private, table.lucas.private
    await gm.say("/start")
    words = name(0, WHISPER_LIMIT + 1)
    await lucas.say(f"/whisper {words}")
    assert "".join(m.text.partition("\n")[2] for m in gm.messages[-2:]) == words


@pytest.mark.parametrize("extra", [0, 1])
async def test_a_vote_takes_so_many_options(table, extra):
    options = names(MOST_OPTIONS + extra)
    await table.gm.say("\n".join(["/vote Which?", *options]))
    if extra:
        assert f"2 to {MOST_OPTIONS} options" in table.last.text
    else:
        assert not missing(options, labels(table.last))
