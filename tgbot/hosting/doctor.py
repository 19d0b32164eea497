"""`slowdice doctor`. It only reads, and never calls getUpdates, which would cut off the bot."""

import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import Literal

from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from core.refusal import Refusal
from core.store import backups
from core.store.files import explained, exposed, in_use
from core.store.models import Game, Message, Timer
from core.store.vetting import reading, vet
from core.timing.durations import DAY, MINUTE
from tgbot.api import Api, is_not_found
from tgbot.hosting.logs import without_token
from tgbot.inbox import FULL_BATCH, rejection
from tgbot.settings import Settings, database_path, from_environment

LATE = 10 * MINUTE
MB = 1_000_000
SPARE = 50 * MB  # beyond the room for one more backup
READ_THE_LOG = "The bot's log says why: journalctl -u slowdice"


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FIX"]
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:5}{self.subject:10}{indent(self.text, ' ' * 15).lstrip()}"


async def examine(env: Mapping[str, str], now: float) -> list[Finding]:
    findings: list[Finding] = []
    path, bot = database_path(env), None
    try:
        settings = from_environment(env)
    except Refusal as refusal:
        findings.append(Finding("FIX", "Settings", str(refusal)))
    else:
        bot = settings.bot
        served = ", ".join(map(str, sorted(settings.allowed_chats))) or "any that adds the bot"
        findings.append(Finding("ok", "Settings", f"Groups served: {served}."))
        if settings.proxy:
            findings.append(Finding("ok", "Proxy", "Calls go through the one that is set."))
        findings += await _telegram(settings)
    try:
        with explained(path):
            findings += _database(path, bot, now)
    except Refusal as refusal:
        findings.append(Finding("FIX", "Database", str(refusal)))
    return findings


async def _telegram(settings: Settings) -> list[Finding]:
    try:
        async with Api(settings) as api:
            me, hook = await api.bot.get_me(), await api.bot.get_webhook_info()
    except InvalidToken as error:
        return [Finding("FIX", "Telegram" if is_not_found(error) else "Token", rejection(error))]
    except TelegramError as error:
        why = without_token(error.message, settings.token)[:300]
        return [Finding("FIX", "Telegram", f"It can't be reached.\n{why}")]
    return [*_rights(me), *_updates(hook)]


def _rights(me: User) -> Iterator[Finding]:
    yield Finding("ok", "Token", f"It is @{me.username}'s.")
    if not me.can_join_groups:
        mend = "Send /setjoingroups to @BotFather and choose Enable."
        yield Finding("FIX", "Groups", f"Nobody can add the bot to one.\n{mend}")
    if me.can_read_all_group_messages:
        yield Finding(
            "ok", "Privacy", "Privacy mode is off: the bot sees every post in its groups."
        )
    else:
        yield Finding(
            "note",
            "Privacy",
            "Privacy mode is on: the bot sees commands and replies, which is enough to play.\n"
            "For other posts to count, make it a group admin. Or send /setprivacy to @BotFather,\n"
            "choose Disable, and add the bot to the group again.",
        )


def _updates(hook: WebhookInfo) -> Iterator[Finding]:
    if hook.url:  # not shown, since such addresses often hold a secret
        yield Finding(
            "FIX",
            "Webhook",
            "One is set, and takes the bot's updates. Stop the program that set it, then\n"
            "restart Slowdice, which removes it. If you didn't set it, send /revoke to @BotFather.",
        )
    else:
        yield Finding("ok", "Webhook", "None is set.")
    waiting = hook.pending_update_count
    text = f"Waiting at Telegram: {waiting}."
    if waiting > FULL_BATCH:  # a running bot leaves up to one batch unconfirmed
        yield Finding("FIX", "Updates", f"{text} They are dropped after a day. Is the bot running?")
    else:
        yield Finding("ok", "Updates", text)


def _database(path: Path, bot: int | None, now: float) -> Iterator[Finding]:
    found = vet(path, bot, thorough=True)
    nearest = next(folder for folder in path.resolve().parents if folder.exists())
    if not os.access(nearest, os.W_OK):
        mend = "Check its permissions, or set SLOWDICE_DB."
        yield Finding("FIX", "Folder", f"No file can be made in {nearest}.\n{mend}")
    if found.new:
        backups.require_not_emptied(path)
        text = f"There is none at {path} yet.\n`slowdice run` makes it. Or set SLOWDICE_DB."
        text += f"\nTo restore one, see {backups.folder(path)}" * bool(backups.dailies(path))
        yield Finding("note", "Database", text)
        return
    size = path.stat().st_size
    yield Finding("ok", "Database", f"{path} is sound ({size / MB:.1f} MB).")
    for each in exposed(path):
        yield Finding("FIX", "Access", f"Others can read it. Run: chmod 600 {each}")
    free = shutil.disk_usage(path).free
    if free < size + SPARE:
        yield Finding("FIX", "Disk", f"Only {free / MB:.0f} MB are free. Make room for a backup.")
    running = in_use(path)
    if running:
        yield Finding("ok", "Bot", "It is running.")
    else:
        yield Finding("note", "Bot", "It isn't running. Start the service, or `slowdice run`.")
    if found.pending:
        yield Finding("note", "Version", "The next start backs the database up and upgrades it.")
    else:
        yield _backlog(path, running, now)
    yield _backups(path, running, now)


def _backlog(path: Path, running: bool, now: float) -> Finding:
    with reading(path) as reader:
        games = Game.select().where(Game.status == "playing").count(reader)
        messages = Message.select().where(Message.due < now - LATE).count(reader)
        timers = Timer.select().where(Timer.due < now - LATE).count(reader)
    text = f"Games in play: {games}. Late messages: {messages}. Late nudges and ticks: {timers}."
    if not messages and not timers:
        return Finding("ok", "Backlog", text)
    return Finding("FIX", "Backlog", f"{text}\n{READ_THE_LOG if running else 'Start the bot.'}")


def _backups(path: Path, running: bool, now: float) -> Finding:
    if not (dailies := backups.dailies(path)):
        return Finding("note", "Backups", "There is no daily one yet. The running bot makes them.")
    text = f"The latest is {dailies[-1]}"
    if running and now - dailies[-1].stat().st_mtime > 2 * DAY:
        return Finding("FIX", "Backups", f"{text}, which is over two days old.\n{READ_THE_LOG}")
    return Finding("ok", "Backups", text)
