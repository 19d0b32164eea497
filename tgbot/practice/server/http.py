"""The server's HTTP face: it takes calls, records them, and makes them slow or fail."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from aiohttp import web

from tgbot.practice.server.chats import Chat
from tgbot.practice.server.faults import BY_CHANCE, OUTAGE, Fault
from tgbot.practice.server.files import MAX_DOWNLOAD, MAX_UPLOAD, MB
from tgbot.practice.server.methods import METHODS
from tgbot.practice.server.wire import ApiError, Json, read_params
from tgbot.practice.server.world import World

LOOPBACK = "127.0.0.1"
SPELLINGS = {name.lower(): name for name in METHODS}
DROPPED = "Connection dropped"


@dataclass(slots=True)
class Call:
    method: str
    params: Json
    chat_id: int | None
    error: str | None
    at: float


async def serve(app: web.Application, port: int) -> web.AppRunner:
    """Listen on loopback. A request whose client has gone is cancelled, as a long poll must be."""
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port, backlog=1024).start()
    except OSError, OverflowError:
        await runner.cleanup()
        raise
    return runner


class Server(World):
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        super().__init__(now)
        self.token = f"{self.bot.id}:{secrets.token_urlsafe(26)}"
        self.url = ""
        self.calls: list[Call] = []
        self.delay = 0.0  # seconds for a round trip
        self.fault_rate = 0.0
        self.random = Random(0)
        self.faults: list[Fault] = []
        self._outage: Fault | None = None
        self._runner: web.AppRunner | None = None

    async def start(self, port: int = 0) -> None:
        app = web.Application(client_max_size=MAX_UPLOAD + MB)
        app.router.add_route("*", "/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/{folder}/{id}", self._download)
        self._runner = await serve(app, port)
        self.url = f"http://{LOOPBACK}:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        if runner := self._runner:
            self._runner = None
            self.updates.end_poll(OUTAGE.error())
            await runner.cleanup()

    @property
    def down(self) -> bool:
        """In an outage every call gets a 502."""
        return self._outage is not None

    @down.setter
    def down(self, down: bool) -> None:
        self.refuse_all(OUTAGE.code if down else None)

    def refuse_all(self, code: int | None) -> None:
        """Give every call this status, such as 401, and the waiting poll too. None ends it."""
        self._outage = Fault(code=code) if code else None
        if self._outage:
            self.updates.end_poll(self._outage.error())

    def fail(
        self,
        method: str,
        code: int = 500,
        description: str | None = None,
        times: float = 1,
        chat: Chat | int | None = None,
        after: bool = False,
        retry_after: int | None = None,
    ) -> None:
        """Fail the next calls of a method, or of "download". `faults.clear()` ends it early."""
        if method not in (*METHODS, "download"):
            raise ValueError(f"The local server has no method {method}.")
        chat_id = chat.id if isinstance(chat, Chat) else chat
        self.faults.append(Fault(method, code, description, times, chat_id, after, retry_after))

    async def _call(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        return await self._answer(request, SPELLINGS.get(name.lower(), name), self._run)

    async def _download(self, request: web.Request) -> web.Response:
        def read(call: Call) -> bytes:
            file = self.files.get(request.match_info["id"])
            if not file or self.local_folder or len(file.data) > MAX_DOWNLOAD:
                raise ApiError(404, "Not Found")
            return file.data

        return await self._answer(request, "download", read)

    def _run(self, call: Call) -> object:
        if call.method not in METHODS:
            raise ApiError(404, "Not Found")
        return METHODS[call.method](self, call.params)

    async def _answer(
        self, request: web.Request, method: str, work: Callable[[Call], object]
    ) -> web.Response:
        call, fault = Call(method, {}, None, None, self.now()), None
        try:
            await self._arrive(request, call)
            if (fault := self._fault(call)) and not fault.after:
                raise fault.error()
            result = work(call)
            if asyncio.iscoroutine(result):
                result = await result
            if isinstance(result, bytes):
                response = web.Response(body=result)
            else:
                response = _json(200, {"ok": True, "result": result})
        except ApiError as error:
            call.error = error.description
            response = _json(error.code, error.json())
        if fault and fault.after and request.transport:
            call.error = call.error or DROPPED
            request.transport.abort()
        self.announce()
        if self.delay:
            await asyncio.sleep(self.delay / 2)
        return response

    async def _arrive(self, request: web.Request, call: Call) -> None:
        try:
            call.params = await read_params(request)
            call.chat_id = call.params.get("chat_id")
            if self.delay:
                await asyncio.sleep(self.delay / 2)
        except ApiError:
            self.calls.append(call)
            raise
        call.at = self.now()
        self.calls.append(call)
        token = request.match_info["token"]
        if token != self.token:
            raise ApiError(401, "Unauthorized") if ":" in token else ApiError(404, "Not Found")

    def _fault(self, call: Call) -> Fault | None:
        if self._outage:
            return self._outage
        for fault in self.faults:
            if fault.strikes(call.method, call.chat_id):
                fault.times -= 1
                if fault.times <= 0:
                    self.faults.remove(fault)
                return fault
        if self.fault_rate and self.random.random() < self.fault_rate:
            return self.random.choice(BY_CHANCE)
        return None


def _json(status: int, body: Json) -> web.Response:
    encoded = json.dumps(body).encode()  # with everything but ASCII escaped, as Telegram does
    return web.Response(status=status, body=encoded, content_type="application/json")
