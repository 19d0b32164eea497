"""The practice page's HTTP routes. They answer only the page that they served."""

import asyncio
import secrets
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta, Struct

from core import languages
from core.i18n import _, using
from core.refusal import Refusal
from tgbot.practice.index import PAGE, index
from tgbot.practice.rehearsal import Rehearsal
from tgbot.practice.samples import samples
from tgbot.practice.server.files import MAX_UPLOAD, Kind
from tgbot.practice.server.http import LOOPBACK
from tgbot.practice.server.wire import Json, Upload
from tgbot.practice.view import version, view

TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
LONG_POLL = 25
MAX_SKIP = 7 * 24 * 3600


class Load(Struct, tag="load"):
    sample: str = ""  # by default the first
    language: str = ""  # by default as now


class Skip(Struct, tag="skip"):
    seconds: Annotated[int, Meta(gt=0, le=MAX_SKIP)]


class Promote(Struct, tag="promote"):
    admin: bool


class Move(Struct, kw_only=True):
    key: str  # the rehearsal's: another tab may have replaced it
    who: str
    private: bool = False
    message: int | None = None


class Say(Move, tag="say"):
    text: str
    name: str = ""
    kind: Kind = "document"
    data: bytes = b""


class Edit(Move, tag="edit"):
    text: str


class Delete(Move, tag="delete"):
    pass


class Press(Move, tag="tap"):
    data: str


class Site:
    """Holds the current rehearsal, each on a database of its own in the scratch folder."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.rehearsal = self._rehearsal("", "en")
        self.turn = asyncio.Lock()

    def app(self) -> web.Application:
        app = web.Application(middlewares=[_guard], client_max_size=2 * MAX_UPLOAD)
        app.add_routes(
            [
                web.get("/state", self._state),
                web.post("/do", self._do),
                web.get("/files/{id}", self._file),
                web.get("/", self._index),
                web.get(r"/{name:\w+\.(css|js|svg)}", _page),
            ]
        )
        return app

    async def open(self) -> None:
        async with self.turn:
            await self.rehearsal.open()

    async def close(self) -> None:
        await self.rehearsal.stage.close()

    def _rehearsal(self, sample: str, code: str) -> Rehearsal:
        if code not in languages.codes():
            raise Refusal(f"There is no such language. Choose from {', '.join(languages.codes())}.")
        offered = samples(code)
        if not (chosen := offered.get(sample or next(iter(offered)))):
            raise Refusal(f"There is no such sample. Choose from {', '.join(offered)}.")
        return Rehearsal(chosen, self.scratch / f"{secrets.token_hex(6)}.db", code)

    def _speaking(self) -> AbstractContextManager[None]:
        return using(languages.load(self.rehearsal.code))

    async def _index(self, _request: web.Request) -> web.Response:
        return web.Response(text=index(self.rehearsal.code), content_type="text/html")

    async def _state(self, request: web.Request) -> web.Response:
        if request.query.get("after") == version(self.rehearsal):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.rehearsal.server.changed(), LONG_POLL)
        async with self.turn:
            with self._speaking():
                return web.json_response(view(self.rehearsal))

    async def _do(self, request: web.Request) -> web.Response:
        try:
            kinds = Load | Skip | Promote | Say | Edit | Delete | Press
            action = msgspec.json.decode(await request.read(), type=kinds)
            # A tab that closes halfway must not leave half a sample behind.
            return web.json_response(await asyncio.shield(self._act(action)))
        except (Refusal, msgspec.MsgspecError) as error:
            return web.json_response({"error": str(error)}, status=400)

    async def _act(self, action: Load | Skip | Promote | Move) -> Json:
        async with self.turn:
            old, answer = self.rehearsal, {}
            if isinstance(action, Load):
                self.rehearsal = self._rehearsal(action.sample, action.language or old.code)
                await old.stage.close()
                await self.rehearsal.open()
            elif isinstance(action, Skip):
                await old.stage.skip(action.seconds)
            elif isinstance(action, Promote):
                old.group.add_bot(old.owner, admin=action.admin)
                await old.stage.settle()
            else:
                with self._speaking():
                    answer = await _move(old, action)
                await old.stage.settle()
            old.server.announce()
            return answer

    async def _file(self, request: web.Request) -> web.Response:
        if not (file := self.rehearsal.server.files.get(request.match_info["id"])):
            raise web.HTTPNotFound
        # Never a page of this origin. Browsers work out a picture's or a sound's format.
        kind = "application/octet-stream"
        saved = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(
            body=file.data, content_type=kind, headers={"Content-Disposition": saved}
        )


async def _move(rehearsal: Rehearsal, move: Move) -> Json:
    if move.key != rehearsal.key or move.who not in rehearsal.people:
        raise Refusal(_("This table has been replaced. Reload the page."))
    user = rehearsal.people[move.who]
    chat = rehearsal.chat(user, move.private)
    message = next((each for each in chat.seen_by(user) if each.order == move.message), None)
    if isinstance(move, Say):
        file = Upload(move.name, move.data) if move.name else None
        rehearsal.say(user, chat, move.text, message, file, move.kind)
    elif not message:
        raise Refusal(_("That message has been deleted."))
    elif isinstance(move, Edit):
        rehearsal.edit(user, chat, message, move.text)
    elif isinstance(move, Press):
        tap = chat.tap(user, message, move.data)
        try:
            return {"text": await tap.answer(), "alert": tap.alert, "url": tap.url}
        except TimeoutError:
            raise Refusal(_("The bot didn't answer that tap. The terminal may say why.")) from None
    else:
        rehearsal.delete(user, chat, message)
    return {}


async def _page(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    file = PAGE / name
    if not file.is_file():
        raise web.HTTPNotFound
    kind = TYPES[Path(name).suffix]
    return web.Response(body=file.read_bytes(), content_type=kind, charset="utf-8")


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site can aim a browser at this port, or at a name of its own that leads here."""
    ours = f"http://{request.host}"
    named_right = request.host.partition(":")[0] in (LOOPBACK, "localhost")
    if not named_right or request.headers.get("Origin", ours) != ours:
        raise web.HTTPForbidden(text="The practice table answers only its own page.")
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="The practice table takes only JSON.")
    response = await handler(request)
    response.headers.update(HEADERS)
    return response
