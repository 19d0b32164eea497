"""One letter as one call, and what each of Telegram's refusals means for it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from core.app import receipts
from core.app.delivery import OutgoingCall
from core.engine.events import Upgraded
from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats
from core.text import Mark
from tgbot import render
from tgbot.api import Api
from tgbot.tasks import breathe

log = logging.getLogger(__name__)

Receipt: TypeAlias = Callable[[UnitOfWork], object]

FORCE_REPLY = {"force_reply": True, "selective": True}
NO_PREVIEW = {"is_disabled": True}
PLAINER = "Telegram refused message %s (%s). Trying a plainer one."


async def send(api: Api, outgoing: OutgoingCall) -> Receipt:
    """Raises only what may pass by itself: a flood wait, a time-out, a server's error."""
    try:
        sent_id = await _call(api, outgoing)
    except ChatMigrated as moved:
        return partial(chats.upgraded, event=Upgraded(moved.new_chat_id, outgoing.message.chat))
    except (BadRequest, Forbidden) as error:
        return _refused(outgoing, error)
    return partial(receipts.delivered, outgoing=outgoing, sent_id=sent_id)


async def _call(api: Api, outgoing: OutgoingCall) -> int | None:
    message = outgoing.message
    which = {"chat_id": message.chat, "message_id": message.sent_id}
    if outgoing.call == "send":
        method, attached = await _attachment(outgoing) if outgoing.attached else ("sendMessage", {})
        markup = render.keyboard(outgoing.keys, api.username) if outgoing.keys else None
        reply = {"message_id": message.reply_to, "allow_sending_without_reply": True}
        sent = await api.call(
            method,
            chat_id=message.chat,
            message_thread_id=message.topic or None,
            reply_markup=FORCE_REPLY if outgoing.card.on_reply else markup,
            reply_parameters=reply if message.reply_to else None,
            disable_notification=outgoing.silent or None,
            **_words(outgoing),
            **attached,
        )
        return int(sent["message_id"])
    if outgoing.call == "edit":
        method = "editMessageCaption" if outgoing.attached else "editMessageText"
        markup, words = render.keyboard(outgoing.keys, api.username), _words(outgoing)
        await api.call(
            method if words else "editMessageReplyMarkup", **which, **words, reply_markup=markup
        )
    elif outgoing.call == "pin":
        await api.call("pinChatMessage", **which, disable_notification=True)
    else:
        await api.call("deleteMessage", **which)
    return None


def _words(outgoing: OutgoingCall) -> dict[str, Any]:
    if outgoing.attached and (media := outgoing.card.media) and not media.takes_caption:
        return {}
    if outgoing.attached:
        return {"caption": render.html(outgoing.text, render.CAPTION_LIMIT), "parse_mode": "HTML"}
    text = render.html(outgoing.text, unstyled=outgoing.message.bare and not outgoing.card.pictured)
    return {"text": text or "…", "parse_mode": "HTML", "link_preview_options": NO_PREVIEW}


async def _attachment(outgoing: OutgoingCall) -> tuple[str, dict[str, Any]]:
    card = outgoing.card
    if card.file:
        pieces = []
        for piece in card.file.write():
            pieces.append(piece)
            await breathe()
        return "sendDocument", {"document": InputFile(b"".join(pieces), card.file.name)}
    if card.media:
        kind = card.media.kind
        method = "send" + kind.title().replace("_", "")
        return method, {kind: card.media.file, "has_spoiler": card.media.spoiler or None}
    picture = await asyncio.to_thread(_draw, outgoing)
    return "sendPhoto", {"photo": InputFile(picture, "clocks.png")}


def _draw(outgoing: OutgoingCall) -> bytes:
    from tgbot import wheels  # Pillow and its font would slow every start

    return wheels.draw(outgoing.card.wheels)


def _refused(outgoing: OutgoingCall, error: TelegramError) -> Receipt:
    why, message = error.message.lower(), outgoing.message
    mend = partial(receipts.try_again, outgoing=outgoing)
    if isinstance(error, Forbidden) or "chat not found" in why:
        return partial(receipts.shut_out, outgoing=outgoing, for_good=True)
    if "can't be deleted" in why and message.delivery_mode != "removal":
        # Ours, but over two days old, so it loses its buttons instead.
        return partial(mend, status="retired", prompt=None, text=Mark("", []), bare=False)
    if (
        "not modified" in why
        or "in the message to edit" in why
        or outgoing.call in ("pin", "delete")
    ):
        return partial(receipts.delivered, outgoing=outgoing)
    if "to edit not found" in why or "can't be edited" in why or "message_id_invalid" in why:
        return partial(receipts.vanished, outgoing=outgoing)
    if ("thread not found" in why or "topic_deleted" in why) and message.topic:
        return partial(receipts.topic_gone, outgoing=outgoing)
    if "topic_closed" in why and message.topic:
        return partial(mend, topic=0, sent_id=None, reply_to=0)
    if "replied not found" in why and message.reply_to:
        return partial(mend, reply_to=0)
    muted = any(word in why for word in ("rights", "forbidden", "restricted"))
    if "topic_closed" in why or (muted and not outgoing.attached):
        return partial(receipts.shut_out, outgoing=outgoing)
    if not message.bare:
        log.log(logging.INFO if outgoing.attached else logging.ERROR, PLAINER, message.id, why)
        return partial(mend, bare=True)
    log.error("Telegram refused message %s for good: %s", message.id, why)
    return partial(receipts.give_up, outgoing=outgoing)
