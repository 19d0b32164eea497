"""`slowdice doctor --group`: each kind of message is sent to a group, edited and deleted."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from io import BytesIO
from typing import Any, Literal

from PIL import Image
from telegram import InputFile
from telegram.error import TelegramError

from tgbot.api import Api
from tgbot.hosting.doctor import Finding
from tgbot.hosting.logs import without_token
from tgbot.settings import Settings

type Json = dict[str, Any]
# What the call will have done, its method and its parameters.
type Step = tuple[str, str, Json]

PAUSE = 3  # seconds: time to see each change, and within a group's limit of 20 a minute
WORDS = "A test by the bot's host. It goes away in a moment."
EDITED = f"{WORDS} Edited."
RIGHTS = {
    "can_delete_messages": "delete messages, so spent commands stay",
    "can_pin_messages": "pin messages, so the board isn't pinned",
    "can_manage_tags": "edit member tags, so characters' names aren't beside their players'",
}
NOT_NEEDED = "Play doesn't depend on them."


async def try_group(settings: Settings, group: int) -> AsyncIterator[Finding]:
    async with Api(settings) as api:
        trial = Trial(api, settings, group)
        try:
            bot = await trial.call("getChatMember", user_id=settings.bot)
            admins = await trial.call("getChatAdministrators")
        except TelegramError as error:
            mend = "Check the id, and that the bot is a member."
            yield Finding("FIX", "Group", f"It can't be reached: {trial.why(error)}\n{mend}")
            return
        admin = bot["status"] == "administrator"
        yield _rights(bot, admin)
        people = sorted(admins, key=lambda each: each["status"] != "creator")
        watcher = next((each["user"] for each in people if not each["user"]["is_bot"]), None)
        if watcher:
            yield Finding("note", "Group", f"Watch it on {watcher['first_name']}'s phone now.")
        for subject, steps in _kinds():
            yield await trial.ordinary(subject, steps)
        if watcher:
            yield await trial.ephemeral(watcher, admin)
        else:
            yield Finding("note", "Ephemeral", "Not tried: the group has no admin to send one to.")


def _rights(bot: Json, admin: bool) -> Finding:
    lacks = [f"It can't {loss}." for right, loss in RIGHTS.items() if not bot.get(right)]
    rank = "The bot is an admin." if admin else "The bot isn't an admin."
    return Finding("note" if lacks else "ok", "Rights", "\n".join([rank, *lacks]))


def _kinds() -> Iterator[tuple[str, list[Step]]]:
    text = (
        f'<b>{WORDS}</b> <tg-time unix="{int(time.time())}" format="r">now</tg-time> '
        "<tg-spoiler>A spoiler.</tg-spoiler>\n<blockquote expandable>A quotation.</blockquote>"
    )
    card = {"text": text, "parse_mode": "HTML", "reply_markup": _keyboard()}
    reaction = {"reaction": [{"type": "emoji", "emoji": "👍"}]}
    question = {"text": WORDS, "reply_markup": {"force_reply": True, "selective": True}}
    Image.new("RGB", (320, 80), "teal").save(picture := BytesIO(), "PNG")
    photo = {"photo": InputFile(picture.getvalue(), "test.png"), "caption": WORDS}
    file = {"document": InputFile(WORDS.encode(), "test.txt"), "caption": WORDS}
    recaption = ("edited", "editMessageCaption", {"caption": EDITED})
    yield "Card", [("sent", "sendMessage", card), ("edited", "editMessageText", {"text": EDITED})]
    yield "Question", [("sent", "sendMessage", question)]  # Telegram never lets one be edited
    yield "Picture", [("sent", "sendPhoto", photo), recaption]
    yield "File", [("sent", "sendDocument", file), recaption]
    plain = ("sent", "sendMessage", {"text": WORDS})
    yield "Reaction", [plain, ("reacted to", "setMessageReaction", reaction)]


def _keyboard() -> Json:
    """Its button copies a word, so that a tap doesn't reach a running bot."""
    button = {"text": "A button", "style": "primary", "copy_text": {"text": "Slowdice"}}
    return {"inline_keyboard": [[button]]}


class Trial:
    def __init__(self, api: Api, settings: Settings, group: int) -> None:
        self.api, self.settings, self.group = api, settings, group

    async def call(self, method: str, **parameters: object) -> Any:
        return await self.api.call(method, chat_id=self.group, **parameters)

    def why(self, error: TelegramError) -> str:
        return without_token(error.message, self.settings.token)[:300]

    async def ordinary(self, subject: str, steps: list[Step]) -> Finding:
        (_, method, content), *changes = steps
        # A group may turn reactions off, and loses little by it.
        verdict: Literal["note", "FIX"] = "note" if subject == "Reaction" else "FIX"
        try:
            sent = await self.call(method, disable_notification=True, **content)
        except TelegramError as error:
            return Finding(verdict, subject, f"Not sent: {self.why(error)}")
        address = {"message_id": sent["message_id"]}
        worked, report = await self._change(address, [*changes, ("deleted", "deleteMessage", {})])
        return Finding("ok" if worked else verdict, subject, report)

    async def ephemeral(self, user: Json, admin: bool) -> Finding:
        receiver = {"receiver_user_id": user["id"]}
        try:
            sent = await self.call(
                "sendMessage",
                text=f"Only you should see this. {WORDS}",
                reply_markup=_keyboard(),
                disable_notification=True,
                ephemeral_message_parameters=receiver,
            )
        except TelegramError as error:
            mend = "A bot that isn't an admin may send one only in answer to someone.\n"
            mend += "Make it an admin to try them here."
            text = f"Not sent: {self.why(error)}\n{NOT_NEEDED if admin else mend}"
            return Finding("note", "Ephemeral", text)
        if sent["message_id"]:
            address = {"message_id": sent["message_id"]}
            _, report = await self._change(address, [("deleted", "deleteMessage", {})])
            old = "Everyone saw it, so the Bot API server is older than 10.3."
            return Finding("note", "Ephemeral", f"{report}\n{old} {NOT_NEEDED}")
        worked, report = await self._change(
            receiver | {"ephemeral_message_id": sent["ephemeral_message_id"]},
            [
                (
                    "edited",
                    "editEphemeralMessageText",
                    {"text": f"Only you should see this. {EDITED}"},
                ),
                ("deleted", "deleteEphemeralMessage", {}),
            ],
        )
        unsure = (
            f"Telegram doesn't say whether it was shown. If {user['first_name']} saw no\n"
            '"Only you should see this", a GM can turn Personal menus off in /settings.'
        )
        return Finding("ok" if worked else "note", "Ephemeral", f"{report}\n{unsure}")

    async def _change(self, address: Json, steps: list[Step]) -> tuple[bool, str]:
        """Take every step on a sent message, so that a failed edit doesn't leave it behind."""
        done, failed = ["Sent"], []
        for did, method, parameters in steps:
            await asyncio.sleep(PAUSE if self.settings.rate_limit else 0)
            try:
                await self.call(method, **address, **parameters)
                done.append(did)
            except TelegramError as error:
                failed.append(f"Not {did}: {self.why(error)}")
        return not failed, "\n".join([", ".join(done) + ".", *failed])
