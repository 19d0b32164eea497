"""The unit, and the real process as systemd would meet it."""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from core.store.backups import folder
from tests.operations.host import CHECKOUT, PATIENCE, Host, ending, until
from tgbot.cli import Misconfigured
from tgbot.hosting.systemd import Systemd

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")

UNIT = (CHECKOUT / "systemd" / "slowdice.service").read_text()


class Manager:
    """A notification socket of the test's own."""

    def __init__(self, line):
        self.line, self.heard = line, []
        name = f"slowdice-test-{secrets.token_hex(8)}"
        line.bind(f"\0{name}")
        line.setblocking(False)
        self.env = {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "200000"}

    async def hears(self, state):
        async with asyncio.timeout(PATIENCE):
            while True:
                states = (await asyncio.get_running_loop().sock_recv(self.line, 4096)).decode()
                self.heard += states.splitlines()
                if state in states.splitlines():
                    return


@pytest.fixture
def manager():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        yield Manager(line)


@pytest.mark.parametrize("check", [["verify"], ["security", "--offline=true", "--threshold=20"]])
def test_the_unit_is_valid_and_its_exposure_is_at_most_2(check, tmp_path):
    if not shutil.which("systemd-analyze"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No systemd-analyze.")
    unit = tmp_path / "slowdice.service"
    unit.write_text(UNIT.replace("/opt/slowdice/bin/slowdice", sys.executable))
    done = subprocess.run(["systemd-analyze", *check, unit], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "slowdice.service" not in done.stderr


async def test_it_is_ready_feeds_the_watchdog_and_stops_cleanly(host, manager):
    async with host.started("run", **manager.env) as bot:
        await manager.hears("READY=1")
        assert "STATUS=Playing as @slowdice_bot" in manager.heard
        await manager.hears("WATCHDOG=1")
        ada = host.server.user("Ada")
        chat = host.server.private(ada)
        host.server.delay = 0.3  # so that the reply is under way at the signal
        chat.say(ada, "/roll 2d6")
        await until(lambda: any(call.method == "sendMessage" for call in host.server.calls))
        bot.send_signal(signal.SIGTERM)
        await manager.hears("STOPPING=1")
        status, log = await ending(bot)
    assert status == 0
    assert "ERROR" not in log
    assert not host.db.with_name("slowdice.db-wal").exists()
    host.server.delay = 0
    host.server.updates.end_poll()
    async with host.started("run"):
        await until(lambda: host.server.polling and not host.server.pending)
    assert len([message for message in chat.messages if message.from_bot]) == 1


async def test_an_outage_neither_fails_the_start_nor_starves_the_watchdog(host, manager):
    host.server.down = True
    async with host.started("run", **manager.env):
        await manager.hears("READY=1")
        assert "STATUS=Waiting for Telegram" in manager.heard
        for _ in range(5):
            await manager.hears("WATCHDOG=1")
        host.server.down = False
        await manager.hears("STATUS=Playing as @slowdice_bot")


async def test_a_rejected_token_is_explained_and_not_restarted(host, manager):
    wrong = "4242:not-the-right-one"
    status, said = await host.run("run", SLOWDICE_TOKEN=wrong, **manager.env)
    await manager.hears("STOPPING=1")
    assert "READY=1" not in manager.heard
    assert f"RestartPreventExitStatus={status}\n" in UNIT
    assert "rejected" in said and "@BotFather" in said
    assert "Traceback" not in said and wrong not in said
    async with host.started("run", **manager.env):  # the wrong bot hasn't claimed the database
        await manager.hears("READY=1")


async def test_a_missing_token_is_explained_and_nothing_is_made(host):
    status, said = await host.run("run", SLOWDICE_TOKEN="")
    assert status == Misconfigured.exit_code
    assert "@BotFather" in said and "slowdice try" in said and "Traceback" not in said
    assert not host.db.parent.exists() and not host.server.calls


async def test_a_second_process_is_turned_away_before_it_calls_telegram(stage, operator):
    calls = len(stage.server.calls)
    status, said = await operator.run("run")
    assert status == 1
    assert f"Another slowdice process is using {stage.db_path}" in said
    assert not [call for call in stage.server.calls[calls:] if call.method == "getMe"]


async def test_the_token_comes_from_a_file_and_the_bots_files_are_private(host, tmp_path):
    token = tmp_path / "token"
    token.write_text(host.server.token + "\n")
    async with host.started("run", SLOWDICE_TOKEN="", SLOWDICE_TOKEN_FILE=str(token)):
        await until(lambda: host.server.polling)
        made = [host.db.parent, *host.db.parent.rglob("*")]
        assert host.db.with_name("slowdice.db-wal") in made
        assert [each for each in made if each.stat().st_mode & 0o077] == []


def test_a_socket_may_be_a_path_and_a_missing_one_is_only_logged(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    systemd = Systemd({"NOTIFY_SOCKET": "notify"})
    systemd.tell("READY=1")
    assert "can't be notified" in caplog.text
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind("notify")
        systemd.tell("READY=1")
        assert line.recv(100) == b"READY=1"


async def test_a_start_on_a_full_disk_is_explained_and_worth_trying_again(host):
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (8192, 8192)); import tgbot.__main__"
    cramped = Host(host.server, host.db, (sys.executable, "-B", "-c", limit))
    status, said = await cramped.run("run")
    assert status == 1
    assert "Check its disk" in said and "raised through" not in said
    async with host.started("run"):
        await until(lambda: host.server.polling)


@pytest.mark.parametrize(("content", "why"), [(b"Dear diary" * 50, "damaged"), (b"", "is empty")])
async def test_a_refused_database_is_explained_and_not_restarted(host, content, why):
    folder(host.db).mkdir(parents=True)
    (folder(host.db) / "daily-2027-01-01.db").touch()
    host.db.write_bytes(content)
    status, said = await host.run("run")
    assert status == Misconfigured.exit_code
    assert why in said and "slowdice restore" in said and "crashed" not in said
    assert host.db.read_bytes() == content
