"""Making one call for a message, and what each of Telegram's refusals means for it."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from telegram import InputFile
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from core.app import receipts
from core.app.batch import UnitOfWork, guarded
from core.app.delivery import OutgoingCall, is_removal
from core.embedded import Embedded
from core.text import joined
from tgbot import render
from tgbot.api import Api
from tgbot.pictures import embedding
from tgbot.tasks import breathe
lazy from tgbot.pictures import wheels

log = logging.getLogger(__name__)

type Receipt = Callable[[UnitOfWork], object]

FORCE_REPLY = {"force_reply": True, "selective": True}
DONE = {"type": "emoji", "emoji": "👍"}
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
    delivered = partial(receipts.delivered, outgoing=outgoing)
    try:
        if outgoing.call == "send":
            sent_id, ephemeral_id = await _send(api, outgoing)
            delivered = partial(delivered, sent_id=sent_id, ephemeral_id=ephemeral_id)
        else:
            await _call(api, outgoing)
    except ChatMigrated as moved:
        return partial(receipts.upgraded, outgoing=outgoing, new_chat=moved.new_chat_id), False
    except (BadRequest, Forbidden) as error:
        if receipt := _refused(outgoing, error):
            return receipt, False
        raise
    return delivered, True


async def _send(api: Api, outgoing: OutgoingCall) -> tuple[int, int]:
    """The new message's id, and its ephemeral id. One of them is 0."""
    message, opening = outgoing.message, outgoing.opening
    method, more = await _attachment(api, outgoing) if outgoing.attached else ("sendMessage", {})
    markup = render.keyboard(outgoing.keys, api.username) if outgoing.keys else None
    if message.only_for:
        tap = {"callback_query_id": opening.tap} if opening and opening.tap else {}
        more["ephemeral_message_parameters"] = {"receiver_user_id": message.only_for, **tap}
    if opening and opening.message:
        more["reply_parameters"] = {"ephemeral_message_id": opening.message}
    elif reply_to := message.reply_to:
        more["reply_parameters"] = {"message_id": reply_to, "allow_sending_without_reply": True}
    sent = await api.call(
        method,
        chat_id=message.chat,
        message_thread_id=message.topic or None,
        reply_markup=FORCE_REPLY if outgoing.card.on_reply else markup,
        disable_notification=outgoing.silent or None,
        **_words(outgoing),
        **more,
    )
    return int(sent["message_id"]), int(sent.get("ephemeral_message_id", 0))


async def _call(api: Api, outgoing: OutgoingCall) -> None:
    """Any call about a message that is already in the chat."""
    message = outgoing.message
    kind, which = "Message", {"chat_id": message.chat, "message_id": message.sent_id}
    if message.ephemeral_id:
        ids = {"receiver_user_id": message.only_for, "ephemeral_message_id": message.ephemeral_id}
        kind, which = "EphemeralMessage", {"chat_id": message.chat, **ids}
    if outgoing.call == "edit":
        markup, words = render.keyboard(outgoing.keys, api.username), _words(outgoing)
        part = ("Caption" if outgoing.attached else "Text") if words else "ReplyMarkup"
        await api.call(f"edit{kind}{part}", **which, **words, reply_markup=markup)
    elif outgoing.call == "pin":
        await api.call("pinChatMessage", **which, disable_notification=True)
    elif outgoing.call == "react":
        which["message_id"] = message.reply_to
        await api.call("setMessageReaction", **which, reaction=[DONE])
    else:
        await api.call(f"delete{kind}", **which)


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
    return wheels.draw(outgoing.card.wheels)


def _refused(outgoing: OutgoingCall, error: TelegramError) -> Receipt | None:
    """None for a refusal that we don't know."""
    why, message = error.message.lower(), outgoing.message
    mend = partial(receipts.try_again, outgoing=outgoing)
    if outgoing.call == "react":
        return partial(mend, delivery_mode="")
    if message.only_for:
        changes = outgoing.call != "delete" and "not modified" not in why
        failed = receipts.renew if message.ephemeral_id else receipts.ephemeral_refused
        return partial(failed if changes else receipts.delivered, outgoing=outgoing)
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
