"""The Bot API: python-telegram-bot over aiohttp, which costs a third of its default transport."""

import re
import warnings
from datetime import timedelta
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import msgspec
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from tgbot.settings import Settings

TIMEOUT = 20  # seconds
FILE_TIMEOUT = 120
CONNECT_TIMEOUT = 10

# Half of a surrogate pair, which no parser or database takes, unless it is one of these.
_HALF_PAIR = re.compile(r"\\(?:(\\|ud[89ab]..\\ud[c-f]..)|ud[89a-f]..)", re.IGNORECASE)
_decode = msgspec.json.Decoder(dict[str, Any]).decode
_NEVER_SENT = (
    aiohttp.ClientConnectorError,
    aiohttp.ClientHttpProxyError,
    aiohttp.ConnectionTimeoutError,
)


class MaybeSent(NetworkError):
    """The connection broke during the call, which may or may not have had its effect."""


def _proxy(root: str) -> str | None:
    """Read once: aiohttp's trust_env would read the proxy variables, in a thread, on every call."""
    url = urlsplit(root)
    local = url.hostname in ("localhost", "127.0.0.1", "::1")
    return None if local or proxy_bypass(url.netloc) else getproxies().get(url.scheme)


class Transport(BaseRequest):
    def __init__(self, root: str) -> None:
        self._root = root
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=256),
                cookie_jar=aiohttp.DummyCookieJar(),
                proxy=_proxy(self._root),
            )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        text = payload.decode(errors="replace")
        text = _HALF_PAIR.sub(lambda escape: escape[0] if escape[1] else "\ufffd", text)
        try:
            return _decode(text)
        except ValueError:
            raise MaybeSent("The server's answer isn't JSON") from None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session
        body: bytes | aiohttp.FormData | None = None
        headers, seconds = None, FILE_TIMEOUT
        if request_data and request_data.contains_files:
            body = aiohttp.FormData(request_data.json_parameters)
            for field, (name, content, kind) in request_data.multipart_data.items():
                body.add_field(field, content, filename=name, content_type=kind)
        elif request_data:
            body = msgspec.json.encode(request_data.parameters)
            headers = {"Content-Type": "application/json"}
            seconds = read_timeout if isinstance(read_timeout, int) else TIMEOUT
        timeout = aiohttp.ClientTimeout(total=seconds, connect=CONNECT_TIMEOUT)
        # aiohttp's own errors hold the URL, and so the token. Only their names are passed on.
        try:
            async with self._session.request(
                method, url, data=body, headers=headers, timeout=timeout
            ) as response:
                status, payload = response.status, await response.read()
        except _NEVER_SENT as error:
            raise NetworkError(type(error).__name__) from None
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise MaybeSent(type(error).__name__) from None
        if status == HTTPStatus.GATEWAY_TIMEOUT:
            raise TimedOut
        if status == HTTPStatus.NOT_FOUND and url.endswith("/getUpdates"):
            raise NetworkError("Not Found")  # a proxy's, since the token has worked
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("The file is too big")  # which the library takes for a passing fault
        return status, payload


class Api:
    """Calls take and give plain JSON: building the library's objects would double their cost."""

    def __init__(self, settings: Settings) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)
        warnings.filterwarnings("ignore", ".*`retry_after`", PTBUserWarning)
        self._transport = Transport(settings.api_url)
        self.bot = Bot(
            settings.token,
            base_url=f"{settings.api_url}/bot",
            base_file_url=f"{settings.api_url}/file/bot",
            request=self._transport,
            get_updates_request=self._transport,
        )
        self.username = ""

    async def __aenter__(self) -> Self:
        await self._transport.initialize()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._transport.shutdown()

    async def call(self, method: str, **parameters: object) -> Any:
        """Parameters that are None are left out."""
        wait = parameters.get("timeout")
        seconds = TIMEOUT + wait if isinstance(wait, int) else TIMEOUT
        return await self.bot.do_api_request(method, parameters, read_timeout=seconds)


def retry_after(error: RetryAfter) -> float:
    wait = error.retry_after  # it is about to become a timedelta
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def back_off(tries: int) -> float:
    return float(min(0.25 * 2 ** min(tries, 10), 30))
