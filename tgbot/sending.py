"""One letter as one call, and what each of Telegram's refusals means for it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from core.table import chats, receipts
from core.table.delivery import Letter
from core.table.events import Upgraded
from core.table.turn import Turn
from core.text import Mark
from tgbot import render
from tgbot.api import Api
from tgbot.tasks import breathe

log = logging.getLogger(__name__)

Receipt: TypeAlias = Callable[[Turn], object]

FORCE_REPLY = {"force_reply": True, "selective": True}
NO_PREVIEW = {"is_disabled": True}
PLAINER = "Telegram refused message %s (%s). Trying a plainer one."


async def send(api: Api, letter: Letter) -> Receipt:
    """Raises only what may pass by itself: a flood wait, a time-out, a server's error."""
    try:
        sent_id = await _call(api, letter)
    except ChatMigrated as moved:
        return partial(chats.upgraded, event=Upgraded(moved.new_chat_id, letter.message.chat))
    except (BadRequest, Forbidden) as error:
        return _refused(letter, error)
    return partial(receipts.delivered, letter=letter, sent_id=sent_id)


async def _call(api: Api, letter: Letter) -> int | None:
    message = letter.message
    which = {"chat_id": message.chat, "message_id": message.sent_id}
    if letter.call == "send":
        method, attached = await _attachment(letter) if letter.captioned else ("sendMessage", {})
        markup = render.keyboard(letter.keys, api.username) if letter.keys else None
        reply = {"message_id": message.reply_to, "allow_sending_without_reply": True}
        sent = await api.call(
            method,
            chat_id=message.chat,
            message_thread_id=message.topic or None,
            reply_markup=FORCE_REPLY if letter.card.on_reply else markup,
            reply_parameters=reply if message.reply_to else None,
            disable_notification=letter.silent or None,
            **_words(letter),
            **attached,
        )
        return int(sent["message_id"])
    if letter.call == "edit":
        method = "editMessageCaption" if letter.captioned else "editMessageText"
        markup = render.keyboard(letter.keys, api.username)
        await api.call(method, **which, **_words(letter), reply_markup=markup)
    elif letter.call == "pin":
        await api.call("pinChatMessage", **which, disable_notification=True)
    else:
        await api.call("deleteMessage", **which)
    return None


def _words(letter: Letter) -> dict[str, Any]:
    if letter.captioned:
        return {"caption": render.html(letter.text, render.CAPTION_LIMIT), "parse_mode": "HTML"}
    text = render.html(letter.text, unstyled=letter.message.bare and not letter.card.pictured)
    return {"text": text or "…", "parse_mode": "HTML", "link_preview_options": NO_PREVIEW}


async def _attachment(letter: Letter) -> tuple[str, dict[str, Any]]:
    card = letter.card
    if card.file:
        pieces = []
        for piece in card.file.write():
            pieces.append(piece)
            await breathe()
        return "sendDocument", {"document": InputFile(b"".join(pieces), card.file.name)}
    if card.photo:
        return "sendPhoto", {"photo": card.photo}
    picture = await asyncio.to_thread(_draw, letter)
    return "sendPhoto", {"photo": InputFile(picture, "clocks.png")}


def _draw(letter: Letter) -> bytes:
    from tgbot import wheels  # Pillow and its font would slow every start

    return wheels.draw(letter.card.wheels)


def _refused(letter: Letter, error: TelegramError) -> Receipt:
    why, message = error.message.lower(), letter.message
    mend = partial(receipts.try_again, letter=letter)
    if isinstance(error, Forbidden) or "chat not found" in why:
        return partial(receipts.shut_out, letter=letter, for_good=True)
    if "can't be deleted" in why:  # it is over two days old, so it loses its buttons instead
        return partial(mend, fate="retired", prompt=None, text=Mark("", []), bare=False)
    if "not modified" in why or "in the message to edit" in why or letter.call in ("pin", "delete"):
        return partial(receipts.delivered, letter=letter)
    if "to edit not found" in why or "can't be edited" in why or "message_id_invalid" in why:
        return partial(receipts.vanished, letter=letter)
    if ("thread not found" in why or "topic_deleted" in why) and message.topic:
        return partial(receipts.topic_gone, letter=letter)
    if "topic_closed" in why and message.topic:
        return partial(mend, topic=0, sent_id=None, reply_to=0)
    if "replied not found" in why and message.reply_to:
        return partial(mend, reply_to=0)
    muted = any(word in why for word in ("rights", "forbidden", "restricted"))
    if "topic_closed" in why or (muted and not letter.captioned):
        return partial(receipts.shut_out, letter=letter)
    if not message.bare:
        log.log(logging.INFO if letter.captioned else logging.ERROR, PLAINER, message.id, why)
        return partial(mend, bare=True)
    log.error("Telegram refused message %s for good: %s", message.id, why)
    return partial(receipts.give_up, letter=letter)
