"""The practice table's routes and command, with the real bot behind them."""

import asyncio
import socket
from base64 import b64encode

import aiohttp
import pytest

from core.refusal import Refusal
from tgbot.practice import table as command
from tgbot.practice.rehearsal import Rehearsal
from tgbot.practice.samples import samples


@pytest.fixture
async def web():
    async with command.practice_table(0) as url, aiohttp.ClientSession(url) as session:
        yield session


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


async def state(web, after=""):
    return await (await web.get("/state", params={"after": after})).json()


async def do(web, type, **fields):
    move = {"type": type, "key": (await state(web))["key"], "who": "lucas"} | fields
    return await (await web.post("/do", json=move)).json()


@pytest.mark.parametrize("name", [name for name, sample in samples().items() if sample.steps])
async def test_a_sample_ends_with_a_roll_waiting_for_whoever_it_opens_as(name, tmp_path):
    rehearsal = Rehearsal(samples()[name], tmp_path / "scratch.db")
    try:
        await rehearsal.open()
    finally:
        await rehearsal.stage.close()
    card = rehearsal.group.messages[-1]
    assert any("Roll" in button["text"] for button in card.buttons)
    assert rehearsal.people[rehearsal.sample.opens_as].id in card.rang
    assert rehearsal.group.pinned.text.startswith("📌")
    said = [step.say for step in rehearsal.sample.steps]
    [npc] = [each.removeprefix("/npc ").partition(":")[0] for each in said if "/npc " in each]
    assert any(each.text.startswith(f"{npc}: ") for each in rehearsal.group.messages)


async def test_only_its_own_page_is_answered(web):
    before = await state(web)
    load = {"type": "load", "sample": "empty"}
    for header in [{"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Host": "a.invalid"}]:
        assert (await web.post("/do", json=load, headers=header)).status == 403
        assert (await web.get("/state", headers=header)).status == 403
    assert (await web.post("/do", data='{"type": "load", "sample": "empty"}')).status == 415
    assert (await web.get("/routes.py")).status == 404
    assert "default-src 'self'" in (await web.get("/")).headers["Content-Security-Policy"]
    assert (await state(web))["key"] == before["key"]


async def test_a_move_that_can_not_be_made_says_why(web):
    theirs = (await state(web))["group"]["messages"][-1]["id"]
    assert "4096 characters" in (await do(web, "say", text="x" * 4097))["error"]
    assert "Only Slowdice" in (await do(web, "edit", message=theirs, text="Mine"))["error"]
    assert "admin" in (await do(web, "delete", message=theirs))["error"]
    assert "deleted" in (await do(web, "tap", message=9999, data="a"))["error"]
    assert "Reload" in (await do(web, "say", text="Hi", key="old"))["error"]
    assert "no such sample" in (await do(web, "load", sample="chess"))["error"]
    assert "seconds" in (await do(web, "skip", seconds=-1))["error"]


async def test_a_file_is_only_ever_saved_and_never_shown_as_a_page(web):
    await do(web, "say", text="", name="é.html", data=b64encode(b"<h1>Hi").decode())
    [file] = [each["file"] for each in (await state(web))["group"]["messages"] if each["file"]]
    response = await web.get(f"/files/{file['id']}")
    assert (await response.read(), response.content_type) == (b"<h1>Hi", "application/octet-stream")
    assert response.content_disposition.filename == "é.html"


async def test_a_waiting_page_hears_of_a_new_table_and_of_skipped_time(web):
    old = await state(web)
    waiting = asyncio.create_task(state(web, after=old["version"]))
    await do(web, "load", sample="empty")
    new = await waiting
    assert (new["opensAs"], new["group"]["title"]) == ("mara", "Game night")
    await do(web, "skip", seconds=3600)
    assert (await state(web))["now"] >= new["now"] + 3600


async def test_a_busy_port_is_refused_only_if_it_was_asked_for(busy_port, monkeypatch, tmp_path):
    with pytest.raises(Refusal, match=f"Port {busy_port} is in use"):
        await command.practise(busy_port, open_browser=False)
    monkeypatch.setattr(command, "USUAL_PORT", busy_port)
    monkeypatch.setenv("SLOWDICE_DB", str(tmp_path / "real.db"))
    async with command.practice_table(None) as url:
        assert f":{busy_port}/" not in url
    assert not list(tmp_path.iterdir())


def test_a_missing_browser_gets_the_address_to_open(monkeypatch, capsys):
    monkeypatch.setattr("webbrowser.open", lambda url: False)
    command.show("http://127.0.0.1:8642/")
    assert "Open http://127.0.0.1:8642/ in one" in capsys.readouterr().out


async def test_seat_labels_follow_a_hand_over(web):
    async def roles():
        return [person["role"] for person in (await state(web))["people"]]

    assert await roles() == ["GM", "player", "player", "player"]
    await do(web, "say", who="mara", text="/gm @lucas")
    for label in ("Hand the game over…", "Hand it over"):
        menu = (await state(web))["group"]["messages"][-1]
        [key] = [key for row in menu["keyboard"] for key in row if key["text"] == label]
        await do(web, "tap", who="mara", message=menu["id"], data=key["callback_data"])
    assert await roles() == ["no seat", "GM", "player", "player"]
    await do(web, "load", sample="empty")
    assert await roles() == ["no seat"] * 4
