"""Making one call for a message, and what each of Telegram's refusals means for it."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from telegram import InputFile
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from core.app import receipts
from core.app.batch import UnitOfWork, guarded
from core.app.delivery import OutgoingCall, is_removal
from core.embedded import Embedded
from core.text import joined
from tgbot import embedding, render
from tgbot.api import Api
from tgbot.tasks import breathe

log = logging.getLogger(__name__)

Receipt: TypeAlias = Callable[[UnitOfWork], object]

FORCE_REPLY = {"force_reply": True, "selective": True}
NO_PREVIEW = {"is_disabled": True}
_GONE = re.compile("chat not found|channel_private")
_MUTED = re.compile("rights|forbidden|restricted")
_BAD_CONTENT = re.compile(
    "pars|entit|too long|too_long|too big|too much|empty|utf-8|markup|button|url"
    "|file|media|photo|image|video|sticker|document"
)


async def send(api: Api, outgoing: OutgoingCall) -> tuple[Receipt, bool]:
    """The receipt, and whether Telegram accepted the call.

    Raises only what may pass by itself: a flood wait, an outage, or a refusal that we don't know.
    """
    try:
        sent_id = await _call(api, outgoing)
    except ChatMigrated as moved:
        return partial(receipts.upgraded, outgoing=outgoing, new_chat=moved.new_chat_id), False
    except (BadRequest, Forbidden) as error:
        if receipt := _refused(outgoing, error):
            return receipt, False
        raise
    return partial(receipts.delivered, outgoing=outgoing, sent_id=sent_id), True


async def _call(api: Api, outgoing: OutgoingCall) -> int | None:
    message = outgoing.message
    which = {"chat_id": message.chat, "message_id": message.sent_id}
    if outgoing.call == "send":
        method, attached = (
            await _attachment(api, outgoing) if outgoing.attached else ("sendMessage", {})
        )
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
        file = outgoing.card.file
        caption = joined("\n", [outgoing.text, file.afterword() if file else ""])
        return {"caption": render.html(caption, render.CAPTION_LIMIT), "parse_mode": ParseMode.HTML}
    text = render.html(outgoing.text, unstyled=outgoing.message.bare and not outgoing.card.pictured)
    return {"text": text or "…", "parse_mode": ParseMode.HTML, "link_preview_options": NO_PREVIEW}


async def _attachment(api: Api, outgoing: OutgoingCall) -> tuple[str, dict[str, Any]]:
    card = outgoing.card
    if card.file:
        pieces = []
        written = card.file.write()
        while (piece := _next_piece(outgoing, written)) is not None:
            pieces.append(piece)
            await breathe()
        return "sendDocument", {
            "document": InputFile(await embedding.join(api, pieces), card.file.name)
        }
    if card.media:
        kind = card.media.kind
        method = "send" + kind.title().replace("_", "")
        return method, {kind: card.media.file, "has_spoiler": card.media.spoiler or None}
    picture = await asyncio.to_thread(_draw, outgoing)
    return "sendPhoto", {"photo": InputFile(picture, "clocks.png")}


def _next_piece(
    outgoing: OutgoingCall, written: Iterator[bytes | Embedded]
) -> bytes | Embedded | None:
    with guarded(f"message {outgoing.message.id}"):
        return next(written, None)


def _draw(outgoing: OutgoingCall) -> bytes:
    from tgbot import wheels  # Pillow and its font would slow every start

    return wheels.draw(outgoing.card.wheels)


def _refused(outgoing: OutgoingCall, error: TelegramError) -> Receipt | None:
    """None for a refusal that we don't know."""
    why, message = error.message.lower(), outgoing.message
    mend = partial(receipts.try_again, outgoing=outgoing)
    if isinstance(error, Forbidden) or _GONE.search(why):
        return partial(receipts.shut_out, outgoing=outgoing, for_good=True)
    if "can't be deleted" in why and not is_removal(message):
        return partial(receipts.too_old_to_delete, outgoing=outgoing)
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
    muted = _MUTED.search(why)  # with an attachment, perhaps only for that kind of it
    if "topic_closed" in why or (muted and not outgoing.attached):
        return partial(receipts.shut_out, outgoing=outgoing)
    return bad_content(outgoing, why) if muted or _BAD_CONTENT.search(why) else None


def bad_content(outgoing: OutgoingCall, why: str) -> Receipt:
    """Try it without its attachment or formatting, and after that give it up."""
    message = outgoing.message
    if message.bare:
        log.error("Telegram refused message %s for good: %s", message.id, why)
        return partial(receipts.give_up, outgoing=outgoing)
    level = logging.INFO if outgoing.attached else logging.ERROR
    log.log(level, "Telegram refused message %s (%s). Trying a plainer one.", message.id, why)
    return partial(receipts.try_again, outgoing=outgoing, bare=True)
