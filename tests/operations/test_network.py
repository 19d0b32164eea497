"""Proxies, certificates and addresses. Every server here is the test's own, on loopback."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import NetworkError

from core.refusal import Refusal
from tgbot.api import Api
from tgbot.hosting.doctor import examine
from tgbot.settings import Settings, proxy_for

REMOTE = "https://bots.example"  # only ever parsed


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@asynccontextmanager
async def serving(handler, **how):
    server = RawTestServer(handler, host="127.0.0.1")
    await server.start_server(**how)
    try:
        yield str(server.make_url("")).rstrip("/")
    finally:
        await server.close()


@pytest.fixture
def closed_port():
    with socket.socket() as held:  # bound, so that it is nobody else's, but not listening
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def get_me(host, proxy):
    async with Api(Settings(host.server.token, host.db, host.server.url, proxy=proxy)) as api:
        return (await api.bot.get_me()).username


async def complaint(host, url):
    findings = await examine(host.environment() | {"SLOWDICE_API_URL": url}, 0)
    [found] = [each for each in findings if each.verdict == "FIX"]
    assert found.subject == "Telegram" and "token" not in found.text
    return found.text


@pytest.mark.parametrize(
    ("variables", "proxy"),
    [
        ({}, None),
        ({"ALL_PROXY": "http://127.0.0.1:3128"}, "http://127.0.0.1:3128"),
        ({"https_proxy": "127.0.0.1:3128"}, "http://127.0.0.1:3128"),
        ({"ALL_PROXY": "socks5://127.0.0.1:1", "HTTPS_PROXY": "localhost:2"}, "http://localhost:2"),
        ({"ALL_PROXY": "socks5://127.0.0.1:1", "NO_PROXY": "bots.example"}, None),
    ],
)
def test_the_usual_variables_choose_the_proxy(monkeypatch, variables, proxy):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(REMOTE) == proxy
    assert proxy_for("http://127.0.0.1:8081") is None


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("ALL_PROXY", "socks5h://me:hunter2@127.0.0.1:1080", "ALL_PROXY names a SOCKS proxy"),
        ("HTTPS_PROXY", "me:hunter2@127.0.0.1:port", "HTTPS_PROXY must be an address"),
    ],
)
def test_a_proxy_that_cant_be_used_is_refused_by_name(monkeypatch, name, value, why):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=why) as refused:
        proxy_for(REMOTE)
    assert "hunter2" not in str(refused.value)


async def test_calls_go_through_the_proxy(host):
    passed = []

    async def forward(request):
        passed.append(request.path)
        async with aiohttp.request("POST", host.server.url + request.path) as answer:
            return web.Response(body=await answer.read())

    async with serving(forward) as proxy:
        assert await get_me(host, proxy) == "slowdice_bot"
    assert len(passed) == 1


async def test_a_proxy_that_is_down_or_wants_a_password_is_blamed(host, closed_port):
    async def refuse(request):
        return web.Response(status=407)

    with pytest.raises(NetworkError, match="made to the proxy"):
        await get_me(host, closed_port)
    async with serving(refuse) as proxy:
        with pytest.raises(NetworkError, match="proxy wants a user and password"):
            await get_me(host, proxy)
    assert not host.server.calls


@pytest.mark.parametrize(
    ("status", "page"), [(404, "<h1>Gone</h1>"), (200, "<h1>Hi</h1>"), (200, "{}"), (403, "No")]
)
async def test_a_server_of_another_kind_is_blamed_on_the_address(host, status, page):
    async def answer(request):
        return web.Response(status=status, text=page)

    async with serving(answer) as url:
        assert "SLOWDICE_API_URL" in await complaint(host, url)


async def test_a_wrong_port_path_or_scheme_is_blamed_on_the_address(host, closed_port):
    right = host.server.url
    for url in (closed_port, f"{right}/api", right.replace("http:", "https:")):
        assert "SLOWDICE_API_URL" in await complaint(host, url)


@pytest.mark.skipif(not shutil.which("openssl") and not os.environ.get("CI"), reason="no openssl")
async def test_a_certificate_that_nothing_vouches_for_is_blamed_on_the_store(host, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    async with serving(None, ssl=context) as url:
        said = await complaint(host, url)
    assert "ca-certificates" in said and "SLOWDICE_API_URL" not in said
