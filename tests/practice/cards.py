"""Cards as a 360 px phone shows them, drawn by the practice page's own code.

From a test or a script: `faults = await contact_sheet(messages, "cards.png")`.
For every kind of card that some tests show: `pytest -p tests.practice.cards --cards FOLDER TESTS`.
Install the Roboto font, or labels may come out wider than on a phone.
"""

import asyncio
import re
from copy import copy
from importlib.resources import files
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.practice.browser import blank_page
from tgbot.practice.server import Chat
from tgbot.practice.view import drawn

SCREEN, MAX_BUTTONS, PER_SHEET = 640, 5, 30
ADDRESS = "http://127.0.0.1/"  # never called: `_serve` answers every request
PAGE = """<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="table.css"><link rel="stylesheet" href="phone.css">
<link rel="stylesheet" href="messages.css">
<body style="display: block; height: auto; columns: 360px; column-gap: 0; background: #a9c795">"""
DRAW = """async (messages) => {
  const [{ el }, { state }, { drawMessage }, { gist }] = await Promise.all(
    ["dom", "state", "messages", "text"].map((name) => import(`./${name}.js`)));
  const measured = [];
  for (const { message, replied, inPrivate } of messages) {
    const table = { now: message.at, people: [{ id: 0, username: "" }] };
    Object.assign(state, { table, who: "", private: inPrivate, received: Date.now() });
    const quote = replied && { sender: replied.sender, words: gist(replied) };
    const card = drawMessage({ message, quote, first: true, last: true }, {});
    const style = "display: flex; height: auto; width: 360px; break-inside: avoid";
    document.body.append(el("div", { id: "log", style }, card));
    await Promise.allSettled([...card.querySelectorAll("img")].map((each) => each.decode()));
    const cut = [...card.querySelectorAll(".keys button")].filter((key) => {
      const words = new Range();
      words.selectNodeContents(key);
      return words.getBoundingClientRect().width > key.getBoundingClientRect().width - 8;
    });
    for (const key of cut) key.style.outline = "2px solid red";
    measured.push([card.offsetHeight, cut.map((key) => key.textContent)]);
  }
  return measured;
}"""


async def contact_sheet(messages, path):
    """Write one PNG, and give a line for each card that is too tall or has a clipped label."""
    async with blank_page(360 * min(len(messages), 5) or 360) as page:
        faults = await _draw(page, messages, path)
    return [f"{_name(message)}: {fault}" for message, fault in faults]


async def _draw(page, messages, path):
    stored = {message.file.id: message.file.data for message in messages if message.file}
    await page.route("**", lambda route: _serve(route, stored))
    await page.goto(ADDRESS)
    cards = [
        {
            "message": drawn(message),
            "replied": message.reply_to and drawn(message.reply_to),
            "inPrivate": message.place.get("type") == "private",
        }
        for message in messages
    ]
    faults = []
    for message, (height, cut) in zip(messages, await page.evaluate(DRAW, cards), strict=True):
        faults += [(message, f"{height} px tall")] * (height > SCREEN)
        faults += [(message, f"clips {label!r}") for label in cut]
    await page.locator("body").screenshot(path=path)
    return faults


async def _serve(route, stored):
    name = urlsplit(route.request.url).path.lstrip("/")
    if not name:
        await route.fulfill(body=PAGE, content_type="text/html")
    elif name.startswith("files/"):
        await route.fulfill(body=stored[name.removeprefix("files/")])
    else:
        await route.fulfill(path=str(files("tgbot.practice") / "page" / name))


def _name(message):
    return repr(message.text[:60])


def pytest_addoption(parser):
    parser.addoption("--cards", type=Path, required=True, help="a folder for contact sheets")


SHOWN = {}  # by shape: the first such card, and the test that showed it


@pytest.fixture(autouse=True)
def collect_cards(monkeypatch, request):
    def collecting(change):
        def changed(chat, message):
            result = change(chat, message)
            if message.from_bot and not message.service:
                SHOWN.setdefault(_shape(message), (copy(message), request.node.nodeid))
            return result

        return changed

    for name in ("post", "mark_edited"):
        monkeypatch.setattr(Chat, name, collecting(getattr(Chat, name)))


def _shape(message):
    """What cards of one kind have in common."""
    labels = " | ".join(button["text"] for button in message.buttons)
    kind = re.sub(r"[\d✓ ]+", "", labels or message.text[:12])
    return kind, len(message.text) // 300, message.only_for is None


def pytest_terminal_summary(terminalreporter, config):
    folder, tests = config.getoption("cards"), dict(SHOWN.values())
    folder.mkdir(parents=True, exist_ok=True)
    faults = asyncio.run(_draw_all(list(tests), folder))
    faults += [
        (message, f"{len(message.buttons)} buttons for the whole group")
        for message in tests
        if len(message.buttons) > MAX_BUTTONS
        and not message.only_for
        and message.place["type"] != "private"
    ]
    terminalreporter.section(f"{len(tests)} kinds of card, drawn in {folder}")
    for message, fault in faults:
        terminalreporter.line(f"{_name(message)}: {fault} ({tests[message]})")


async def _draw_all(messages, folder):
    faults = []
    async with blank_page(360 * 5) as page:
        for number, first in zip(count(1), range(0, len(messages), PER_SHEET), strict=False):
            some = messages[first : first + PER_SHEET]
            faults += await _draw(page, some, folder / f"cards-{number}.png")
    return faults
