"""The manual's typed examples are understood, its commands are all there, and its links work."""

import json
import re
from pathlib import Path

import pytest

from core import languages
from core.app.features import REGISTRY
from core.store.models import Message, PromptRow
from core.systems import ROLLS, SYSTEMS
from tests.table import Table

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))
FENCE = re.compile(r"^ *```(\w*)\n(.*?)\n *```$", re.M | re.S)
SPAN = re.compile(r"`([^`]+)`")
COMMAND = re.compile(r"/[a-z]+(\s|$)")

# A table under one of these first headings lists parts of a command, which go in its {}.
PARTS = {
    ("checks.md", "Typed"): "/check @lucas Diplomacy {}",
    ("checks.md", "Kind"): "/check @lucas @minerva Diplomacy {}",
    ("glitch.md", "Note in brackets"): "/encounter @lucas Exploit ({})",
    ("outcomes.md", "Line"): "/action @lucas Assault\n+ Get in\n{}",
    ("outcomes.md", "Note on an outcome"): "/action @lucas Assault\n+ Get in ({})",
    ("outcomes.md", "Note on the first line"): "/action @lucas Assault ({})\n+ Get in",
    ("commands.md", "Change"): "/sheet @minerva {}",
    ("dice.md", "Dice"): "/roll {}",
    ("commands.md", "Absence"): "/away {}",
    ("commands.md", "Time"): "/away {}",
    ("commands.md", "Schedule"): "/clock Alarm {}",
    ("fights.md", "In the list"): "/fight Bouncer, {}",
}
# What a page's examples take for granted.
GIVEN = {
    "commands.md": [
        "/clock Alarm 8",
        "/sheet @lucas item: Rope, coin 20",
        "/sheet party item: Boat",
    ],
    "dice.md": ["/sheet @lucas Assault 1, Sneak 2, stress 1"],
    "notes.md": ["/npc Odalys: keeps a tab"],
    "glitch.md": ["/clock name 8", "/sheet @lucas asset: Deck, consequence 1: Injury"],
    "outcomes.md": ["/clock Alarm 8"],
}
# The menus, by kind and page, with which the bot refuses a command or asks what it meant.
PUZZLED = {(kind, "") for kind in ("refused", "which game", "who rolls", "away", "whispering")}
PUZZLED |= {("export", ""), ("help", ""), ("clocks", "which"), ("me", "zone/which")}
WHICH = re.compile(r"Which (action|stat|function|aspect|kind)")
EACH_PICKS = "/downtime @all"  # whose point is that each player is asked
BOTFATHERS = {"newbot", "revoke"}


@pytest.fixture
def ephemeral():
    """Hidden commands have no ids to find their prompts by."""
    return "ignores"


def read(page):
    return page.read_text("utf-8")


def prose(page):
    return FENCE.sub("", read(page))


def commands(page):
    """In the order that a reader meets them."""
    for found in re.finditer(f"{FENCE.pattern}|{SPAN.pattern}", read(page), FENCE.flags):
        language, block, span = found.groups()
        if not language:
            yield from filter(COMMAND.match, re.split(r"\n(?=/)", block or span))


def examples(page):
    return list(dict.fromkeys(words for words in commands(page) if " " in words))


def parts(page):
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.M):
        if form := PARTS.get((page.name, table.split("|")[1].strip())):
            yield from ((form, part) for part in SPAN.findall(table))


def whole(form, part):
    if part.startswith("vs "):
        form = form.replace(" @minerva", "")
    if part.startswith("trouble:"):
        form = "/organize @lucas Security ({})"
    if part.startswith("recover:"):
        form = "/downtime @lucas Compile ({})"
    return form.format(part)


async def seated(stage, system="outcomes"):
    names = ("Greta", "Lucas", "Minerva", "Nadia", "Bo")
    users = [stage.server.user(name, username=name.lower()) for name in names]
    stage.dice.free = True
    return await Table(stage, users=users).start(system)


async def speaker(table, words):
    """Whoever an example is written for, where they would send it."""
    name = words.split()[0][1:]
    if name == "newgame":
        table = Table(table.stage, users=[table.stage.server.user(n) for n in "ABCDE"])
        await table.add_bot()
    own = name in ("give", "macro", "r", "leave") and "from @" not in words
    own |= name in (*ROLLS, "sheet", "whisper", "roll") and "@" not in words
    person = table.lucas if own else table.bystander if name == "join" else table.gm
    secret = name == "whisper" or (name == "clock" and "secret" in words)
    return person.private if secret else person


async def understood(table, words):
    """Send it, and return the states of the prompts that it opened."""
    person = await speaker(table, words)
    mark = table.mark()
    sent = await person.say(words)
    said = f"{words!r} got {person.last.text!r}"
    assert any(call.method.startswith("send") for call in table.server.calls[mark:]), said

    opened = PromptRow.select().where(PromptRow.chat == person.chat.id, PromptRow.source == sent.id)
    states = []
    for row in opened:
        pages = {copy.page for copy in Message.select().where(Message.prompt == row.id)}
        drafted = json.loads(row.state).get("roll")  # a GM's draft, once it is known who rolls
        assert drafted or not PUZZLED & {(row.kind, page) for page in pages}, said
        state = json.loads(row.state)
        states.append(state := state.get("roll", state))
        assert not state.get("unclear") and (row.kind == "fight" or not state.get("typed")), said
        assert words == EACH_PICKS or not WHICH.search(person.last.text), said
    return states


# test_friction.py plays its page's examples to the end, and the languages' need their own tables.
ELSEWHERE = ("friction.md", "languages.md")
PLAYED = [p for p in PAGES if (examples(p) or any(parts(p))) and p.name not in ELSEWHERE]


@pytest.mark.parametrize("page", PLAYED, ids=lambda page: page.name)
async def test_every_typed_example_is_understood(stage, page):
    table = await seated(stage, page.stem if page.stem in SYSTEMS else "outcomes")
    for words in (*GIVEN.get(page.name, []), *examples(page)):
        await understood(table, words)

    for form, part in parts(page):
        for state in await understood(table, whole(form, part)):
            # What the bot doesn't know as an option, it keeps as text.
            quoted = part.strip('"') if part.startswith('"') else ""
            assert state.get("description", "") == quoted, part
            assert not any("(" in each["name"] for each in state.get("outcomes", [])), part


@pytest.mark.parametrize("code", languages.codes()[1:])
async def test_each_languages_example_is_understood_at_its_table(stage, code):
    row = re.search(rf"^\| `{code}` \|.*`(/.+)`", read(ROOT / "docs" / "languages.md"), re.M)
    table = await seated(stage)
    await table.gm.say(f"/language {code}")
    await understood(table, row[1])


@pytest.mark.parametrize("ephemeral", ["supports"])
@pytest.mark.parametrize("admin", [True, False])
async def test_the_first_session_plays_as_the_guide_says(stage, admin):
    table = Table(stage)
    gm, lucas = table.gm, table.lucas
    stage.dice.free = True
    await table.add_bot(admin)
    await gm.tap("Checks")
    for player in (lucas, table.minerva):
        await player.tap("Join")
    for person in (gm, lucas, table.minerva):
        await person.private.say("/start")
    for label in ("More", "Round length", "1 week", "Set a scene"):
        await gm.tap(label)
    await gm.answer("The docks, past midnight.")
    await lucas.say("I ask the way.", reply_to=table.with_button("Act"))
    for label in ("Call a roll", "Lucas", "Diplomacy", "8 average"):
        await gm.tap(label)
    await lucas.tap("d6")
    await lucas.tap("Roll d6")
    await gm.say("He points.", reply_to=table.with_button("Narrated"))
    await table.minerva.tap("Pass")
    await gm.say("/next The lamp goes out.")
    await lucas.say("I stand still.", reply_to=table.with_button("Act"))
    await table.skip(days=6.9)
    assert "Waiting on Minerva" in table.with_button("Act").text
    await table.skip(days=0.2)
    await gm.private.tap("Go on without them")
    await gm.tap("Next round")
    assert "Waiting on Lucas to post" in table.with_button("Act").text


def test_every_listed_table_of_parts_is_in_the_manual():
    for name, heading in PARTS:
        assert f"\n| {heading} |" in read(ROOT / "docs" / name)


async def test_what_is_refused_or_asked_about_is_not_understood(table):
    unclear = ("/roll 2d6x2", "/clock Alarm", "/sheet Asault 1", "/action Asault + Get in")
    for words in (*unclear, "/check Research 3 old ledgers", "/away 03/04", "/away friday at 7"):
        with pytest.raises(AssertionError, match=" got "):
            await understood(table, words)


def test_the_manual_lists_every_command_and_names_no_other():
    def named(typed):
        return {words.split()[0][1:] for words in typed}

    first_cells = re.findall(r"^\| (.+?) \|", read(ROOT / "docs" / "commands.md"), re.M)
    listed = [span for span in SPAN.findall(" ".join(first_cells)) if re.fullmatch(r"/\w+", span)]
    assert named(listed) == set(REGISTRY.commands)
    for page in PAGES:
        assert named(commands(page)) <= {*REGISTRY.commands, *BOTFATHERS}, page.name


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_relative_links_resolve():
    broken = []
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES):
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken
