"""Tests of the built package. `run` names the WHEEL, and the command INSTALLED from it."""

import asyncio
import os
import re
import subprocess
from zipfile import ZipFile

import aiohttp
import pytest

from tests.operations.host import CHECKOUT, PATIENCE, Host, ending, until
from tests.table import KNIFE, button
from tgbot.practice.server import Server


@pytest.fixture
async def host(tmp_path):
    server = Server()
    await server.start()
    yield Host(server, tmp_path / "slowdice.db", [os.environ["INSTALLED"]], folder=tmp_path)
    await server.stop()


def test_the_wheel_holds_all_the_code_and_data_and_nothing_else():
    listing = ["git", "ls-files", "core", "tgbot", "data"]
    tracked = subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines()
    with ZipFile(os.environ["WHEEL"]) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        assert not [name for name in packed if wheel.read(name).startswith(b"SQLite format")]
    assert packed == {re.sub("^data/", "slowdice_data/", name) for name in tracked}


async def test_the_practice_table_opens_with_a_roll_waiting(host):
    async with host.started("try", "--no-browser", "--port", "0") as table:
        line = (await asyncio.wait_for(table.stdout.readline(), PATIENCE)).decode()
        address = re.search(r"http://127\.0\.0\.1:\d+/", line)
        assert address, line
        async with aiohttp.ClientSession(address[0], raise_for_status=True) as web:
            assert "main.js" in await (await web.get("/")).text()
            assert await (await web.get("/main.js")).text()
            state = await (await web.get("/state")).json()
        assert "Roll" in str(state["group"]["messages"][-1]["keyboard"])
        table.terminate()
        assert (await ending(table))[0] == 0
    assert not host.db.exists() and not host.server.calls


async def test_the_bot_plays_the_knife(host):
    server = host.server
    gm, lucas = server.user("Greta", "greta"), server.user("Lucas", "lucas")
    group = server.group("The Heist", [lucas], owner=gm)

    def offer(*labels):
        found = ((m, button(m, label)) for m in reversed(group.messages) for label in labels)
        return next(((card, each["callback_data"]) for card, each in found if each), None)

    def result():
        return [m.text for m in group.messages if re.search(r"\(\d\) Take the knife", m.text)]

    async with host.started("run") as bot:
        group.add_bot(gm, admin=True)
        group.say(gm, "/newgame outcomes")
        await group.tap(lucas, *await until(lambda: offer("Join"))).answer()
        group.say(lucas, "/sheet Assault 1")
        group.say(gm, KNIFE)
        faces = await group.tap(lucas, *await until(lambda: offer("Roll 3d"))).answer()
        assert re.fullmatch("🎲 [1-6] [1-6] [1-6]", faces)
        # The dice are real, so there may be no choice to make.
        await until(lambda: result() or offer("A"))
        if not result():
            await group.tap(lucas, *offer("A")).answer()
        [text] = await until(result)
        assert faces in text and re.search(r"\(\d\) Get cut", text)
        bot.terminate()
        status, log = await ending(bot)
    assert status == 0 and "ERROR" not in log, log
