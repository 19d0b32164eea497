"""Logs say where and what kind, and never what anyone wrote."""

import asyncio
import logging
import sys

import pytest

from tests.operations.host import ending, until
from tgbot.hosting.logs import Discreet, Unrepeated

SECRET = "the butler did it"
BUGGY = f"""
from core.app import messages
from tgbot import cli, inbox

def heard(turn, said):
    try:
        raise ValueError(said)
    except ValueError as error:
        raise KeyError(said) from error

def crash(*given):
    raise RuntimeError({SECRET!r}, cli.from_environment().token)

messages.handle_message = heard
inbox.Inbox.pause = crash
cli.main()
"""


@pytest.fixture
def journal(caplog):
    """What the journal would be sent."""
    formatter = Discreet("42:hush-hush", journal=True)
    return lambda: "\n".join(map(formatter.format, caplog.records))


async def test_bugs_and_crashes_are_traced_without_words_or_token(host):
    host.command = (sys.executable, "-c", BUGGY)
    ada = host.server.user("Ada Lovelace")
    chat = host.server.private(ada)
    async with host.started("run") as bot:
        chat.say(ada, f"/whisper {SECRET}")
        await until(lambda: chat.messages[-1].from_bot)
        host.server.down = True
        status, log = await ending(bot)
    assert status == 1
    assert all(word in log for word in ("ValueError", "KeyError", "in heard", "in crash")), log
    assert not any(word in log for word in (SECRET, "Lovelace", host.server.token))


def test_every_line_has_its_priority_and_no_time(journal):
    try:
        raise ValueError(SECRET)
    except ValueError as error:
        logging.getLogger("core.app").exception("It failed: %s", error)
    lines = journal().splitlines()
    assert lines[0] == "<3>It failed: ValueError"
    assert len(lines) == 3 and all(line.startswith("<3>") for line in lines)


def test_what_a_server_repeats_is_left_out(journal):
    log = logging.getLogger("tgbot.outbox")
    log.warning("Chat %s: %s", 7, f'Can\'t parse entities: bad tag "{SECRET}" at byte 3')
    log.warning("Chat %s: %s", 7, "No route to /bot42%3Ahush-hush/getMe")
    assert journal().splitlines() == [
        "<4>Chat 7: Can't parse entities: bad tag … at byte 3",
        "<4>Chat 7: No route to /bot42%3A[token]/getMe",
    ]


async def test_a_library_is_named_but_not_quoted(journal):
    asyncio.get_running_loop().call_soon(int, SECRET)
    await asyncio.sleep(0)
    assert "asyncio reported trouble" in journal() and "ValueError" in journal()
    assert SECRET not in journal()


def test_the_same_complaint_is_made_once_a_minute():
    unrepeated = Unrepeated()
    records = [
        logging.makeLogRecord({"name": "tgbot", "msg": text, "created": at})
        for text, at in [("down", 0), ("down", 30), ("full", 31), ("down", 61)]
    ]
    assert [unrepeated.filter(record) for record in records] == [True, False, True, True]
