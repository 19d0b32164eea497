"""Marked secrets of every kind are planted, and everyone else tries every command and button."""

import gzip
import logging

import pytest

from core.app.features import REGISTRY
from tests.table import KNIFE, Table

MARK = "zzsecret"
DIFFICULTY = "7919"
# These would end the search early, by taking the searcher out of the game.
LAST = ("leave", "forgetme", "x")
NEVER_TAPPED = ("Delete my data", "Retire them", "Pause play now", "Close", "Done", "Cancel")


def unpacked(file):
    return gzip.decompress(file.data) if file.name.endswith(".gz") else file.data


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
    await table.gm.say("/scene Night.")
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


@pytest.mark.parametrize("who", ["lucas", "bystander", "gm"])
async def test_no_secret_reaches_the_group_another_player_or_the_log(table, who, caplog):
    caplog.set_level(logging.INFO)
    await plant(table)
    person, pop_ups = getattr(table, who), []
    commands = [name for name in REGISTRY.commands if name not in LAST]
    if who == "gm":  # whose own commands in the group must keep them too
        commands = ["status", "recap", "todo", "clocks", "clock", "scene", "export", "undo"]
    for name in [*commands, *(LAST if who != "gm" else ())]:
        for place in (person, person.private) if who != "gm" else (person,):
            pop_ups += await explore(place, f"/{name}", taps=3 if who == "gm" else 6)
    if who != "gm":
        for message in [*table.messages]:
            for each in message.buttons:
                if "callback_data" in each and not each["text"].startswith(NEVER_TAPPED):
                    pop_ups.append(await person.press(message, each["callback_data"]))
    in_the_know = (table.gm.id, table.minerva.id)
    sent = [
        str(call.params) for call in table.server.calls if call.chat_id not in (*in_the_know, None)
    ]
    files = [
        unpacked(m.file).decode() for m in (*table.messages, *person.private.messages) if m.file
    ]
    for place, text in {
        "calls": sent,
        "pop-ups": pop_ups,
        "files": files,
        "log": [caplog.text],
    }.items():
        leaks = [each for each in text if MARK in each.lower() or f" {DIFFICULTY}" in each]
        assert not leaks, (place, leaks[0][:600])


GM_ONLY = ["/scene Night.", "/next", "/clock Alarm +1", "/settings", "/pause", "/endgame"]
GM_ONLY += ["/action @minerva Sneak\n+ Hide", "/sheet Minerva Sneak 4", "/undo"]
SEATED = ["/sheet", "/recap", "/vote Go? yes, no", "/action Sneak\n+ Hide", "/line spiders"]
ANYONE = ["/status", "/clocks", "/lines", "/roll 1d6", "/help", "/me"]
REFUSALS = ("Only the GM", "Only its player", "aren't in this game", "Ask the GM")


@pytest.mark.parametrize("who", ["gm", "player", "bystander", "member of another game"])
async def test_who_may_do_what(table, who):
    table.dice.free = True
    person = {"gm": table.gm, "player": table.lucas}.get(who, table.bystander)
    if who == "member of another game":
        await Table(table.stage, users=[each.user for each in reversed(table.people)]).start()
    await table.gm.say("/clock Alarm 8")
    await table.gm.say("/clock Alarm +1")
    await table.gm.say(KNIFE)
    allowed = {"gm": GM_ONLY + SEATED + ANYONE, "player": SEATED + ANYONE}.get(who, ANYONE)
    for label, whose in {"+1": ["gm"], "Back out": [], "Checks": ["gm"]}.items():
        if who != "player" or label != "Back out":
            pop_up = await person.tap(label)
            assert ("is for" in pop_up or "aren't in" in pop_up) != (who in whose), label
    for command in GM_ONLY + SEATED + ANYONE:
        mark = table.mark()
        await person.say(command)
        said = str([call.params for call in table.calls_since(mark)]).replace("\\'", "'")
        assert any(words in said for words in REFUSALS) != (command in allowed), command
