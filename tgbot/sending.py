"""One letter as one call, and what each of Telegram's refusals means for it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from core.table import chats, delivery
from core.table.delivery import Letter
from core.table.events import Upgraded
from core.table.turn import Turn
from tgbot import render
from tgbot.api import Api
from tgbot.tasks import breathe

log = logging.getLogger(__name__)

Receipt: TypeAlias = Callable[[Turn], object]


async def send(api: Api, letter: Letter) -> Receipt:
    """Raises only what may pass by itself: a flood wait, a time-out, a server's error."""
    try:
        sent_id = await _call(api, letter)
    except ChatMigrated as moved:
        return partial(chats.upgraded, event=Upgraded(moved.new_chat_id, letter.message.chat))
    except (BadRequest, Forbidden) as error:
        return _refused(letter, error)
    return partial(delivery.delivered, letter=letter, sent_id=sent_id)


async def _call(api: Api, letter: Letter) -> int | None:
    message = letter.message
    which = {"chat_id": message.chat, "message_id": message.sent_id}
    if letter.call == "send":
        method, content = await _content(letter)
        markup = render.keyboard(letter.keys, api.username) if letter.keys else None
        reply = {"message_id": message.reply_to, "allow_sending_without_reply": True}
        sent = await api.call(
            method,
            chat_id=message.chat,
            message_thread_id=message.topic or None,
            parse_mode="HTML",
            reply_markup={"force_reply": True, "selective": True}
            if letter.card.on_reply
            else markup,
            reply_parameters=reply if message.reply_to else None,
            disable_notification=letter.silent or None,
            **content,
        )
        return int(sent["message_id"])
    if letter.call == "edit":
        markup = render.keyboard(letter.keys, api.username)
        await api.call(
            "editMessageText", **which, **_text(letter), parse_mode="HTML", reply_markup=markup
        )
    elif letter.call == "pin":
        await api.call("pinChatMessage", **which, disable_notification=True)
    else:
        await api.call("deleteMessage", **which)
    return None


def _text(letter: Letter) -> dict[str, Any]:
    text = render.html(letter.text)
    return {"text": text, "link_preview_options": {"is_disabled": True} if "http" in text else None}


async def _content(letter: Letter) -> tuple[str, dict[str, Any]]:
    card = letter.card
    if letter.message.bare or not (card.file or card.pictured):
        return "sendMessage", _text(letter)
    caption = {"caption": render.html(letter.text, render.CAPTION_LIMIT)}
    if card.file:
        pieces = []
        for piece in card.file.write():
            pieces.append(piece)
            await breathe()
        return "sendDocument", caption | {"document": InputFile(b"".join(pieces), card.file.name)}
    if card.photo:
        return "sendPhoto", caption | {"photo": card.photo}
    picture = await asyncio.to_thread(_draw, letter)
    return "sendPhoto", caption | {"photo": InputFile(picture, "clocks.png")}


def _draw(letter: Letter) -> bytes:
    from tgbot import wheels  # Pillow and its font would slow every start

    return wheels.draw(letter.card.wheels)


def _refused(letter: Letter, error: TelegramError) -> Receipt:
    why, message = error.message.lower(), letter.message

    def mend(**mends: object) -> Receipt:
        return lambda turn: delivery.try_again(turn, letter, turn.now, True, **mends)

    if "not modified" in why or letter.call in ("pin", "delete"):
        return partial(delivery.delivered, letter=letter)
    if "to edit not found" in why or "can't be edited" in why:
        return partial(delivery.vanished, letter=letter)
    if "thread not found" in why and message.topic:
        return partial(delivery.topic_gone, letter=letter)
    if "topic_closed" in why and message.topic:
        return mend(topic=0, sent_id=None)
    if "replied not found" in why and message.reply_to:
        return mend(reply_to=0)
    closed = isinstance(error, Forbidden) or "chat not found" in why or "topic_closed" in why
    if not closed and not message.bare and (letter.card.pictured or letter.card.file):
        return mend(bare=True)
    if closed or "rights" in why:
        return partial(delivery.shut_out, letter=letter)
    log.error("Telegram refused message %s for good: %s", message.id, error.message)
    return partial(delivery.give_up, letter=letter)
