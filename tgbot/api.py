"""The Bot API: python-telegram-bot over aiohttp, which costs a third of its default transport."""

import re
import warnings
from datetime import timedelta
from functools import cache, partial
from http import HTTPStatus
from typing import Any, Self, cast

import aiohttp
import msgspec
from telegram import Bot, InputFile
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from tgbot.settings import CHECK_THE_URL, Settings

TIMEOUT = 20  # seconds
FILE_TIMEOUT = 120
CONNECT_TIMEOUT = 10
CHECK_THE_PROXY = "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY."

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


def _diagnosis(error: aiohttp.ClientError, proxied: bool) -> str:
    """Why no call could be made, in words that hold neither address."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"The proxy answered {error.status}. {CHECK_THE_PROXY}"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        why = getattr(error.certificate_error, "verify_message", "no reason given")
        return (
            f"The certificate can't be verified: {why}. Install the ca-certificates package, or "
            "set SSL_CERT_FILE to a file of trusted authorities, and check the date."
        )
    if isinstance(error, aiohttp.ClientSSLError):
        check = CHECK_THE_PROXY if proxied else CHECK_THE_URL
        return f"TLS failed, so that may be an http:// address. {check}"
    if proxied:
        return f"No connection could be made to the proxy. {CHECK_THE_PROXY}"
    return f"No connection could be made. Check the network. {CHECK_THE_URL}"


_json = partial(aiohttp.BytesPayload, content_type="application/json")


@cache
def _timeout(seconds: int) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds, connect=CONNECT_TIMEOUT)


class Transport(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy  # aiohttp's trust_env would look for one on every call, in a thread
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=256),
                cookie_jar=aiohttp.DummyCookieJar(),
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
            answer = _decode(text)
        except msgspec.DecodeError:
            answer = {}
        if "ok" not in answer:
            raise MaybeSent(f"The answer isn't a Bot API server's. {CHECK_THE_URL}")
        return answer

    async def post_json(self, url: str, parameters: object, seconds: int) -> Any:
        """The library reads Telegram's errors, and hands the body to `do_request` unread."""
        body = cast(RequestData, msgspec.json.encode(parameters))
        return await self.post(url, body, seconds)

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | bytes | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session
        body: aiohttp.Payload | aiohttp.FormData | None = None
        seconds = FILE_TIMEOUT
        if isinstance(request_data, bytes):
            body, seconds = _json(request_data), read_timeout
        elif request_data and request_data.contains_files:
            body = aiohttp.FormData(request_data.json_parameters)
            for field, (name, content, kind) in request_data.multipart_data.items():
                body.add_field(field, content, filename=name, content_type=kind)
        elif request_data:
            body, seconds = _json(msgspec.json.encode(request_data.parameters)), TIMEOUT
        # aiohttp's own errors hold the URL, and so the token. They are never passed on.
        try:
            async with self._session.request(
                method, url, data=body, timeout=_timeout(seconds), proxy=self._proxy
            ) as response:
                status, payload = response.status, await response.read()
        except _NEVER_SENT as error:
            raise NetworkError(_diagnosis(error, bool(self._proxy))) from None
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise MaybeSent(type(error).__name__) from None
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise NetworkError(f"The proxy wants a user and password. {CHECK_THE_PROXY}")
        if status == HTTPStatus.GATEWAY_TIMEOUT:
            raise TimedOut
        if status == HTTPStatus.NOT_FOUND and url.endswith("/getMe"):
            raise InvalidToken("Not Found")  # whatever the page says
        if status == HTTPStatus.NOT_FOUND:
            raise NetworkError("Not Found")  # a proxy's, since the address has worked
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("The file is too big")  # which the library takes for a passing fault
        if (
            HTTPStatus.BAD_REQUEST <= status < HTTPStatus.INTERNAL_SERVER_ERROR
            and b'"ok"' not in payload
        ):
            # Someone else's page, which mustn't pass for Telegram's word that a chat is closed.
            raise NetworkError(f"The answer, {status}, isn't a Bot API server's. {CHECK_THE_URL}")
        return status, payload


class Api:
    """`bot` has the library's typed methods. `call` is for the hot path, at half their cost."""

    def __init__(self, settings: Settings) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)
        warnings.filterwarnings("ignore", ".*`retry_after`", PTBUserWarning)
        self._transport = Transport(settings.proxy)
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
        """It takes and gives plain JSON, or takes a file. Parameters that are None are left out."""
        given = {name: value for name, value in parameters.items() if value is not None}
        if InputFile in map(type, given.values()):
            return await self.bot.do_api_request(method, given)
        wait = given.get("timeout")
        seconds = TIMEOUT + wait if isinstance(wait, int) else TIMEOUT
        return await self._transport.post_json(f"{self.bot.base_url}/{method}", given, seconds)


def is_not_found(error: InvalidToken) -> bool:
    """The library takes a 404 for a bad token too, but a well-formed token never causes one."""
    return "Not Found" in error.message


def retry_after(error: RetryAfter) -> float:
    wait = error.retry_after  # it is about to become a timedelta
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def back_off(tries: int) -> float:
    return float(min(0.25 * 2 ** min(tries, 10), 30))
