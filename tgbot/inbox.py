"""Polling. The offset moves on only once a batch is committed, so no fetched move is lost."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from core.app import due
from core.app.batch import Batch
from core.cards import Answer
from core.engine.events import Membership, Said, Upgraded
from core.features.seats import chats
from core.refusal import Refusal
from core.store.session import recall, remember
from tgbot import render, updates
from tgbot.api import Api, back_off, retry_after
from tgbot.commits import STORAGE_RETRY, Commits, report_storage_fault
from tgbot.pacing import COMMANDS_A_MINUTE, PersonalLimits
from tgbot.settings import GET_A_TOKEN, Settings
from tgbot.tasks import Tasks, breathe

log = logging.getLogger(__name__)

LONG_POLL = 50  # seconds
FULL_BATCH = 100
HEARTBEAT = 30
MOST_DOUBLINGS = 5  # of a wait: 8 s, so that a tap made as Telegram returns is still answered
CONFLICT = (
    "Something else is taking this bot's updates (%s). Stop the other copy of the bot, or give "
    "this one its own token. `slowdice doctor` checks for a webhook."
)


class Inbox:
    def __init__(self, api: Api, commits: Commits, settings: Settings, tasks: Tasks) -> None:
        self.api = api
        self.commits = commits
        self.settings = settings
        self.tasks = tasks
        self.caught_up = False  # due work waits for this, so that waiting moves go first
        self.on_caught_up: Callable[[], None] = lambda: None
        self._limits = PersonalLimits()
        self._offset: int | None = None
        self._cut_off = True
        self._alive_at = 0.0

    async def run(self) -> None:
        failures = 0
        while True:
            try:
                fetched = await self.api.call(
                    "getUpdates",
                    offset=self._offset,
                    timeout=LONG_POLL if self.caught_up else 0,
                    allowed_updates=updates.ALLOWED,
                )
            except TelegramError as error:
                # With no offset, nothing is skipped if ids start lower on our return.
                self.caught_up, self._cut_off, self._offset = False, True, None
                await pause(error, failures)
                failures += 1
                continue
            failures = 0
            try:
                self._take(fetched)
            except Exception as error:
                report_storage_fault(error)
                self.caught_up, self._cut_off = False, True
                await asyncio.sleep(STORAGE_RETRY)
                continue
            if any("callback_query" in update for update in fetched):
                await breathe()  # so that the answers leave before the next poll
            # Once all is confirmed the offset is dropped: after a quiet week, ids may start lower.
            self._offset = fetched[-1]["update_id"] + 1 if fetched else None
            if not self.caught_up and len(fetched) < FULL_BATCH:
                self.caught_up = True
                self.on_caught_up()

    def _take(self, fetched: list[dict[str, Any]]) -> None:
        answers: dict[str, Answer] = {}
        with self.commits.batch() as batch:
            beat = self._cut_off or batch.now - self._alive_at > HEARTBEAT
            if beat:
                (due.note_return if self._cut_off else due.note_alive)(batch.now)
            for update in fetched:
                answer = self._apply(batch, update) if batch.is_new(update["update_id"]) else None
                if query := update.get("callback_query"):
                    answers[query["id"]] = answer or answers.get(query["id"]) or _as_before(query)
            if answers:
                remember("answers", answers)  # only the latest batch can come again
        self._cut_off, self._alive_at = False, batch.now if beat else self._alive_at
        for query, answer in answers.items():
            self.tasks.start(self._answer(query, answer))

    def _apply(self, batch: Batch, update: dict[str, Any]) -> Answer:
        try:
            event = updates.read(update, self.api.username)
        except (LookupError, TypeError, ValueError, AttributeError):
            log.exception("Update %s can't be read, and is passed over", update["update_id"])
            event = None
        if event is None:
            return Answer()
        known_as = event.old_chat if isinstance(event, Upgraded) else event.chat
        if not (chats.served(batch.host, known_as) or chats.served(batch.host, event.chat)):
            why = f"This bot serves only the groups that its host lists. This one is {event.chat}."
            if isinstance(event, Membership) and event.was_out:
                batch.attempt(lambda uow: uow.mail.enqueue(event.chat, 0, why))
            return Answer(why, alert=True)
        excess = (
            self._limits.excess(update["update_id"], event, batch.now)
            if self.settings.rate_limit
            else 0
        )
        if not excess:
            return batch.receive(event)
        if excess == 1 and isinstance(event, Said):
            why = f"That is over {COMMANDS_A_MINUTE} commands in a minute. Send it again shortly."
            batch.refuse(event, why)
        return Answer("That is too many taps in a minute. Tap again shortly.", alert=True)

    async def _answer(self, query: str, answer: Answer) -> None:
        for tries in range(4):
            try:
                await self.api.call(
                    "answerCallbackQuery",
                    callback_query_id=query,
                    text=render.pop_up(answer.text) or None,
                    show_alert=answer.alert or None,
                )
            except (BadRequest, Forbidden):
                return  # too late to answer; the move stands all the same
            except TelegramError as error:
                await _wait(error, tries)
            else:
                return


def _as_before(query: dict[str, Any]) -> Answer:
    """The pop-up of a tap that was applied, but is delivered again, as after a crash."""
    given = (recall("answers") or {}).get(query["id"], {"text": "That tap has been counted."})
    return Answer(given["text"], alert=given.get("alert", False))


def rejection(error: InvalidToken) -> str:
    """The library takes a 404 for a bad token too."""
    address = " Or SLOWDICE_API_URL is wrong: the answer was 404." * ("Not Found" in error.message)
    return f"Telegram rejected the bot token.{address}\n{GET_A_TOKEN}"


async def pause(error: TelegramError, failures: int) -> None:
    """Say why Telegram can't be used, and wait before the next try."""
    if isinstance(error, InvalidToken):
        raise Refusal(rejection(error)) from None
    if isinstance(error, Conflict):
        log.error(CONFLICT, error.message)
    else:
        log.warning("Telegram can't be reached (%s). Trying again.", error.message)
    await _wait(error, MOST_DOUBLINGS if isinstance(error, Conflict) else failures)


async def _wait(error: TelegramError, tries: int) -> None:
    usual = back_off(min(tries, MOST_DOUBLINGS))
    await asyncio.sleep(retry_after(error) if isinstance(error, RetryAfter) else usual)
