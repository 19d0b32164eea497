"""Marked secrets of every kind are planted, and everyone else tries every command and button."""

import gzip
import logging
import re

import pytest

from core.app.features import REGISTRY
from core.store.models import db
from core.store.search import Indexed, SearchKey, Unindexed
from tests.features.archive.campaign import export, restore
from tests.table import KNIFE, Table

MARK = "zzsecret"
DIFFICULTY = "7919"
# These would end the search early, by taking the searcher out of the game.
LAST = ("leave", "forgetme", "x")
REMEMBERING = ("/notes", "/npc", f"/find {MARK[:3]}", "/export", "/export json")
NEVER_TAPPED = ("Delete my data", "Retire them", "Pause play now", "Close", "Done", "Cancel")


def unpacked(file):
    return gzip.decompress(file.data) if file.name.endswith(".gz") else file.data


def stored(stage):
    files = stage.db_path.parent.glob(f"{stage.db_path.name}*")
    return b"".join(file.read_bytes() for file in files if not file.name.endswith("shm"))


def documents():
    """How many FTS5 itself has terms for."""
    db.execute_sql(
        "CREATE VIRTUAL TABLE IF NOT EXISTS temp.v USING fts5vocab(main, search, instance)"
    )
    return db.execute_sql("SELECT count(DISTINCT doc) FROM v").fetchone()[0]


async def plant(table):
    gm = table.gm.private
    table.dice.free = True
    await table.lucas.say("/sheet Assault 1, Diplomacy d6")
    await gm.say(f"/clock {MARK}clock 4 every 2h secret\n{MARK} ending")
    await gm.say(f"/clock {MARK}slow 24 secret")
    await gm.say(f"/clock Open 24\n{MARK} public clock's ending")
    await gm.say(f"/scene {MARK} draft")
    await gm.say(f"/roll d20 {MARK} hidden")
    await gm.say(f"/whisper @minerva {MARK} whisper")
    await table.minerva.private.say(f"/whisper {MARK} answer")
    await gm.say(f"/check @minerva Diplomacy secret {DIFFICULTY} Scare the bouncer")
    await gm.say(f"/note {MARK}title: {MARK} plot", document=(f"{MARK}.txt", MARK.encode()))
    await gm.say(f"/npc {MARK}villain: {MARK} plans")
    await gm.say(f"/npc Stranger hp {DIFFICULTY[:3]}: {MARK} king", photo=MARK.encode())
    await gm.say(f"/note {MARK}removed")
    await gm.tap("Remove")
    await gm.say(f"/note {MARK}shared: {MARK} for one")
    await gm.tap("Reveal")
    await gm.tap("Minerva")
    await table.minerva.private.say(f"/note {MARK}diary: {MARK} suspicion")
    await table.gm.say("/scene Night.")
    await table.gm.say("/as Stranger Good evening.")
    for _ in range(2):
        await gm.say(f"/action @lucas Assault\n- Noise (clock: {MARK}slow)")
    table.dice.next(1, 1)
    await table.lucas.tap("Roll")
    await table.skip(hours=25)
    assert gm.text.count(MARK) > 5


async def explore(person, command, taps=14):
    """Send a command, then tap what it offers, each button once."""
    before = len(person.chat.messages)
    await person.say(command)
    tried, pop_ups = set(), []
    for _ in range(taps):
        fresh = [
            (message, each["callback_data"])
            for message in person.chat.messages[before:]
            for each in message.buttons
            if each.get("callback_data") not in {*tried, None}
            and not each["text"].startswith(NEVER_TAPPED)
        ]
        if not fresh:
            break
        tried.add(fresh[0][1])
        pop_ups.append(await person.press(*fresh[0]))
    return pop_ups


@pytest.mark.parametrize(  # with every menu in the open, the bystander taps other people's too
    ("who", "ephemeral"), [("lucas", "supports"), ("bystander", "ignores"), ("gm", "supports")]
)
async def test_no_secret_reaches_the_group_another_player_or_the_log(table, who, caplog):
    caplog.set_level(logging.INFO)
    await plant(table)
    person, pop_ups = getattr(table, who), []
    commands = [name for name in REGISTRY.commands if name not in LAST]
    if who == "gm":  # whose own commands in the group must keep them too
        commands = ["status", "recap", "todo", "clocks", "clock", "scene", "export", "undo"]
        commands += ["notes", "npc", "as", "as Hello there"]
    commands += [f"find {MARK[:3]}", "find stranger", "export md", "export json"]
    for name in [*commands, *(LAST if who != "gm" else ())]:
        for place in (person, person.private) if who != "gm" else (person,):
            pop_ups += await explore(place, f"/{name}", taps=3 if who == "gm" else 6)
    if who != "gm":
        for message in [*person.messages]:
            for each in message.buttons:
                if "callback_data" in each and not each["text"].startswith(NEVER_TAPPED):
                    pop_ups.append(await person.press(message, each["callback_data"]))
    in_the_know = (table.gm.id, table.minerva.id)
    sent = [
        str(call.params) for call in table.server.calls if call.chat_id not in (*in_the_know, None)
    ]
    files = [
        unpacked(m.file).decode(errors="replace")
        for m in (*table.messages, *(person.private.messages if who != "gm" else ()))
        if m.file
    ]
    for place, text in {
        "calls": sent,
        "pop-ups": pop_ups,
        "files": files,
        "log": [caplog.text],
    }.items():
        leaks = [each for each in text if MARK in each.lower() or f" {DIFFICULTY}" in each]
        assert not leaks, (place, leaks[0][:600])


async def read_everything(person):
    """All that someone is shown when they page through the story, in private and in the group."""
    for place in (person.private, person):
        for command in ("/recap", "/todo", "/status", "/sheet", "/sheet GM", "/undo", *REMEMBERING):
            yield " ".join(await explore(place, command, taps=5))
        yield place.shown
        yield " ".join(unpacked(m.file).decode(errors="replace") for m in place.messages if m.file)


async def leaks_to(person):
    return [text async for text in read_everything(person) if MARK in text.lower()]


async def test_a_claim_after_an_import_opens_no_secret(table, stage):
    await plant(table)
    data = await export(table.gm.private)
    assert f"{MARK} whisper".encode() in data
    there = await restore(stage, data)
    await there.bystander.tap("I'm Minerva")
    assert not await leaks_to(there.bystander)
    await there.gm.private.say("/whisper Minerva: A new one.")
    await there.bystander.private.say("/recap")
    assert "A new one." in there.bystander.private.last.text


async def test_what_a_gm_writes_on_their_own_sheet_is_theirs_alone(table):
    await table.gm.private.say(f"/sheet GM item: {MARK} is the informer")
    assert MARK in await table.gm.private.sheet("GM")
    assert not await leaks_to(table.lucas)


async def forget(person):
    await person.private.say("/forgetme")
    await person.private.tap("Delete my data")
    assert "has been deleted" in person.private.text


@pytest.mark.parametrize("forgotten", [False, True])
async def test_a_removed_player_stays_out_and_reads_no_more(table, forgotten):
    lucas = table.lucas
    await table.gm.say("/scene Night.")
    await lucas.private.say("/status")
    await lucas.private.tap("Night")
    await table.gm.say("/gm @lucas")
    await table.gm.tap("Remove from the game")
    if forgotten:
        await forget(lucas)
    await lucas.say("/join")
    assert "took you out" in table.last.text
    await table.minerva.say(f"/join {MARK}")
    await table.gm.say(f"/next {MARK}")
    for command in ("/recap", "/status", "/export md"):
        await explore(lucas.private, command, taps=3)
    assert MARK not in lucas.private.shown
    assert not [message for message in lucas.private.messages if message.file]

    await table.gm.say("/gm")
    await table.gm.tap("removed")
    await table.gm.tap("Let them /join again")
    await lucas.say("/join")
    assert "Lucas is in" in table.last.text


@pytest.mark.parametrize("cut_off", [False, True])
async def test_a_forgotten_person_is_in_no_export_and_no_byte_of_the_database(stage, cut_off):
    names = {
        "Greta": "greta",
        "Zzodalys": "zzhandle",
        "Minerva": "minerva",
        "Greg": None,
        "Bo": None,
    }
    users = [stage.server.user(name, username=handle) for name, handle in names.items()]
    table = await Table(stage, users=users).start()
    gm, them, table.dice.free = table.gm, table.people[1], True
    await gm.private.say("/start")
    await them.say(f"/sheet Assault 1, item: {MARK} locket")
    await gm.say("/scene Night.")
    post = await them.say(f"{MARK} post", reply_to=table.card("🎬"))
    await gm.say("/note Quote", reply_to=post)
    await them.say(f"/note {MARK}title: {MARK} note")
    await them.private.say(f"/npc {MARK}friend")
    await gm.private.say("/note Aside: ask @zzhandle")
    await gm.private.tap("Reveal")
    await gm.private.tap("Zzodalys")
    await table.minerva.say("Ask @zzhandle. Kept words.", reply_to=table.card("🎬"))
    await them.tap("Ask GM")
    await them.answer(f"{MARK} question?")
    await gm.private.say("/status")
    await gm.private.tap(MARK)
    await gm.private.say("/resume now", reply_to=gm.private.last)  # asked about, and left open
    await them.say(f"/roll d20 {MARK}")
    await gm.say(KNIFE.replace("@lucas", "@zzhandle"))
    table.dice.next(3, 1, 5)
    await them.tap("Roll")
    await them.tap("A")
    await gm.say("/check @zzhandle Diplomacy d6 4")
    await gm.say("/vote Roof or cellar?")
    await them.tap("Roof")
    await table.skip(hours=30)
    await them.private.say(f"/whisper {MARK} as a player")
    await gm.private.say(f"/whisper @zzhandle {MARK} to them")
    await them.say("/join Zzwick")
    await gm.say("/gm @zzhandle")
    await gm.tap("Make co-GM")
    await them.private.say(f"/whisper @minerva {MARK} as a co-GM, held")
    await them.private.say(f"/scene {MARK} draft")
    if cut_off:
        await them.private.say("/status")
        await them.private.tap("Night")
        table.group.remove_bot(gm.user)
        await them.private.say(f"{MARK} held post", reply_to=them.private.card("🎬"))

    await gm.private.say(f"/find {MARK[:3]}")
    assert "matches" in gm.private.last.text
    key = SearchKey.get().key.encode()
    traces = [MARK.encode(), b"zzodalys", b"zzwick", b"zzhandle", key]
    assert all(trace in stored(stage).lower() for trace in traces)
    await forget(them)
    data = await export(gm.private)
    kept = [stored(stage), data, await export(gm.private, "html"), await export(gm.private, "md")]
    for each in kept:
        assert not re.findall(b".{0,80}(?:%b).{0,40}" % b"|".join(traces), each.lower())
        assert b"Kept words." in each
        assert b"Take the knife" in each
    await gm.private.say("/find kept")
    assert "1 match" in gm.private.last.text
    assert documents() == Indexed.select().count()
    await restore(stage, data)


async def test_a_deleted_game_leaves_nothing_in_the_index(table, stage):
    await plant(table)
    await table.gm.private.say(f"/find {MARK}")
    key = SearchKey.get().key.encode()
    assert documents()
    await table.gm.say("/endgame")
    for label in ("End the game", "Delete its data…", "Delete for good"):
        await table.gm.tap(label)
    assert (documents(), Indexed.select().count(), Unindexed.select().count()) == (0, 0, 0)
    # The GM's hidden roll is their own, and no part of a game.
    assert not re.findall(b"%b(?! hidden).{0,40}|%b" % (MARK.encode(), key), stored(stage))


async def test_private_notes_stay_with_their_author_through_a_hand_over_and_an_import(table, stage):
    gm = table.gm.private
    await gm.say(f"/npc {MARK}villain: plans")
    await table.minerva.private.say("/note Diary: suspicion")
    data = await export(gm)
    assert b"suspicion" not in data
    there = await restore(stage, data)
    await there.gm.private.say("/find plans")
    assert MARK in there.gm.private.last.text
    await table.gm.say("/gm @lucas")
    await table.gm.tap("Hand the game over…")
    await table.gm.tap("Hand it over")
    assert "now runs the game" in table.text
    assert not await leaks_to(table.lucas)


GM_ONLY = ["/scene Night.", "/next", "/clock Alarm +1", "/settings", "/pause", "/endgame"]
GM_ONLY += ["/action @minerva Sneak\n+ Hide", "/sheet Minerva Sneak 4", "/undo", "/as Tom: Hello."]
SEATED = ["/sheet", "/recap", "/vote Go? yes, no", "/action Sneak\n+ Hide", "/line spiders"]
SEATED += ["/note Inn", "/npc Ada", "/notes", "/find inn"]
ANYONE = ["/status", "/clocks", "/lines", "/roll 1d6", "/help", "/me"]
REFUSALS = ("Only the GM", "Only its player", "aren't in this game", "Ask the GM")


@pytest.mark.parametrize("who", ["gm", "player", "bystander", "member of another game"])
async def test_who_may_do_what(table, who):
    table.dice.free = True
    person = {"gm": table.gm, "player": table.lucas}.get(who, table.bystander)
    if who == "member of another game":
        await Table(table.stage, users=[each.user for each in reversed(table.people)]).start()
    await table.gm.say("/scene @greg Dusk.")
    await table.greg.tap("Pass")
    await table.gm.say("/clock Alarm 8")
    await table.gm.say("/clock Alarm +1")
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    allowed = {"gm": GM_ONLY + SEATED + ANYONE, "player": SEATED + ANYONE}.get(who, ANYONE)
    for label, whose in {"+1": ["gm"], "Roll": [], "Next round": ["gm"]}.items():
        if who != "player" or label != "Roll":
            pop_up = await person.tap(label)
            assert ("is for" in pop_up or "aren't in" in pop_up) != (who in whose), label
    for command in GM_ONLY + SEATED + ANYONE:
        mark = table.mark()
        await person.say(command)
        said = str([call.params for call in table.calls_since(mark)]).replace("\\'", "'")
        assert any(words in said for words in REFUSALS) != (command in allowed), command
