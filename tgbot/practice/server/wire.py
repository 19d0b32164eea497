"""What a request carries in, and what a refusal carries out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from aiohttp import web

type Json = dict[str, Any]

# A form sends every value as a string, and these ones as JSON inside it.
TYPES: dict[str, type] = {
    name: kind
    for kind, names in {
        int: "chat_id message_id message_thread_id reply_to_message_id user_id offset limit "
        "timeout receiver_user_id ephemeral_message_id",
        bool: "disable_notification show_alert drop_pending_updates allow_sending_without_reply "
        "has_spoiler for_channels",
        dict: "reply_markup reply_parameters link_preview_options scope rights "
        "ephemeral_message_parameters",
        list: "entities caption_entities allowed_updates commands reaction",
    }.items()
    for name in names.split()
}


class Upload(NamedTuple):
    name: str
    data: bytes


class ApiError(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code, self.description, self.parameters = code, description, parameters

    def json(self) -> Json:
        return present(
            ok=False,
            error_code=self.code,
            description=self.description,
            parameters=self.parameters or None,
        )


def bad(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def flooded(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def present(**fields: object) -> Json:
    """Telegram leaves out what it has no value for, and never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


async def read_params(request: web.Request) -> Json:
    body: Mapping[str, object]
    try:
        if request.content_type == "application/json":
            body = msgspec.json.decode(await request.read() or b"{}", type=dict)
        else:
            body = await request.post()
    except ValueError:
        raise bad("can't parse the request's body") from None
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    given = {**request.query, **body}
    return {name: _typed(name, value) for name, value in given.items() if value is not None}


def _typed(name: str, value: object) -> object:
    if isinstance(value, web.FileField):
        with value.file as file:
            return Upload(value.filename, file.read())
    kind = TYPES.get(name, str)
    if kind is str:
        return str(value)
    if kind is bool:
        return str(value).lower() in ("true", "yes", "1")
    try:
        if isinstance(value, str):
            return msgspec.json.decode(value, type=kind)
        return msgspec.convert(value, kind)
    except msgspec.MsgspecError:
        raise bad("chat not found" if name == "chat_id" else f"can't parse {name}") from None
