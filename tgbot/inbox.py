"""Polling. The offset moves on only once a batch is committed, so no fetched move is lost."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Container
from math import inf
from operator import itemgetter

from telegram.constants import PollingLimit
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from core.app import due
from core.app.batch import Batch
from core.cards import Answer
from core.engine.events import Said, Tapped, Upgraded
from core.i18n import _, ngettext
from core.refusal import Refusal
from tgbot import render, updates
from tgbot.api import Api, back_off, is_not_found, retry_after
from tgbot.commits import GATHER, Commits, retry_delay
from tgbot.pacing import COMMANDS_A_MINUTE, PersonalLimits
from tgbot.settings import CHECK_THE_URL, GET_A_TOKEN, Settings
from tgbot.tasks import Tasks, breathe
from tgbot.updates import Incoming

log = logging.getLogger(__name__)

LONG_POLL = 50  # seconds
FULL_BATCH = PollingLimit.MAX_LIMIT
HEARTBEAT = 30
SLICE = 0.025  # seconds of moves in one commit
MOST_DOUBLINGS = 5  # of a wait: 8 s, so that a tap made as Telegram returns is still answered
TOKEN_PATIENCE = 600  # seconds of 401s after which a token that has worked counts as revoked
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
        self._alive_at = -inf  # by the steady clock
        self._token_has_worked = False
        self._rejected_since: float | None = None

    async def run(self) -> None:
        failures = 0
        while True:
            try:
                incoming = await self._fetch(LONG_POLL if self.caught_up else 0)
            except TelegramError as error:
                # With no offset, nothing is skipped if ids start lower on our return.
                self.caught_up, self._cut_off, self._offset = False, True, None
                await self.pause(error, failures)
                failures += 1
                continue
            failures = 0
            self.note_token_works()
            was_caught_up, was_full = self.caught_up, len(incoming) >= FULL_BATCH
            try:
                await self._take(incoming)
            except Exception as error:
                if delay := retry_delay(error):
                    self.caught_up, self._cut_off = False, True
                await asyncio.sleep(delay)
                continue
            if any(update.query for update in incoming):
                await breathe()  # so that the answers leave before the next poll
            # Once all is confirmed the offset is dropped: after a quiet week, ids may start lower.
            self._offset = incoming[-1].id + 1 if incoming else None
            if not self.caught_up and (was_caught_up or not was_full):
                self.caught_up = True
                self.on_caught_up()

    def note_token_works(self) -> None:
        self._token_has_worked, self._rejected_since = True, None

    async def pause(self, error: TelegramError, failures: int) -> None:
        """Say why Telegram can't be used, and wait before the next try."""
        if isinstance(error, InvalidToken):
            now = self.commits.steady()
            self._rejected_since = self._rejected_since or now
            if not self._token_has_worked or now - self._rejected_since > TOKEN_PATIENCE:
                raise Refusal(rejection(error)) from None
            log.warning("Telegram rejected the token, which has worked. Trying again.")
        elif isinstance(error, Conflict):
            log.error(CONFLICT, error.message)
        else:
            log.warning("Telegram can't be reached (%s). Trying again.", error.message)
        await _wait(error, MOST_DOUBLINGS if isinstance(error, Conflict) else failures)

    async def _fetch(self, wait: int, known: Container[int] = ()) -> list[Incoming]:
        fetched = await self.api.call(
            "getUpdates", offset=self._offset, timeout=wait, allowed_updates=updates.ALLOWED
        )
        new = [update for update in fetched if update["update_id"] not in known]
        return updates.read_batch(new, self.api.username)

    async def _fetch_newer(self, incoming: list[Incoming]) -> list[Incoming]:
        """The offset stays where it is, so this confirms nothing that is still in hand."""
        try:
            return await self._fetch(0, {update.id for update in incoming})
        except TelegramError:
            return []  # the next poll meets it too

    async def _take(self, incoming: list[Incoming]) -> None:
        """In one commit, unless that would keep other chats waiting.

        A costly batch is taken in slices, and updates that arrive meanwhile are added to it.
        """
        answers: dict[str, Answer] = {}
        left = _by_turns(self._take_slice(incoming, answers))
        costly = len(left) > len(incoming) * 2 / 3
        newer: asyncio.Task[list[Incoming]] | None = None
        try:
            while left or newer:
                self.caught_up = False
                if costly and not newer and len(incoming) < FULL_BATCH:
                    newer = asyncio.create_task(self._fetch_newer(incoming))
                await asyncio.sleep(GATHER)
                if newer and (newer.done() or not left):
                    arrived, newer = await newer, None
                    incoming += arrived
                    left = _by_turns(left + arrived)
                if left:
                    left = self._take_slice(left, answers)
        finally:
            if newer:
                newer.cancel()

    def _take_slice(self, incoming: list[Incoming], answers: dict[str, Answer]) -> list[Incoming]:
        """Returns those that there was no time for."""
        now, left, queries = self.commits.steady(), deque(incoming), []
        beat = self._cut_off or now - self._alive_at > HEARTBEAT
        with self.commits.batch() as batch:
            if self._cut_off:
                batch.attempt(due.note_return, "the return from an outage")
            elif beat:
                due.note_alive(batch.now)
            while left:
                update = left.popleft()
                answer = self._apply(batch, update) if batch.is_new(update.id) else None
                if query := update.query:
                    answers[query] = answer or answers.get(query) or batch.earlier_answer(query)
                    queries.append(query)
                if self.commits.steady() - now > SLICE:
                    break
            if queries:
                batch.keep_answers(answers)
        self._cut_off, self._alive_at = False, now if beat else self._alive_at
        for query in dict.fromkeys(queries):
            self.tasks.start(self._answer(query, answers[query]))
        return list(left)

    def _apply(self, batch: Batch, update: Incoming) -> Answer:
        if (event := update.event) is None:
            return Answer()
        excess = self._limits.excess(update.id, event, batch.now) if self.settings.rate_limit else 0
        if not excess:
            return batch.receive(update.id, event)
        if excess == 1 and isinstance(event, Said):
            why = ngettext(
                "That is over {count} command in a minute. Send it again shortly.",
                "That is over {count} commands in a minute. Send it again shortly.",
                COMMANDS_A_MINUTE,
            )
            batch.refuse(update.id, event, why)
        return Answer(_("That is too many taps in a minute. Tap again shortly."), alert=True)

    async def _answer(self, query: str, answer: Answer) -> None:
        for tries in range(4):
            try:
                await self.api.call(
                    "answerCallbackQuery",
                    callback_query_id=query,
                    text=render.pop_up(answer.text) or None,
                    show_alert=answer.alert or None,
                )
            except BadRequest, Forbidden:
                return  # too late to answer; the move stands all the same
            except TelegramError as error:
                await _wait(error, tries)
            else:
                return


def _by_turns(incoming: list[Incoming]) -> list[Incoming]:
    """Each chat's first, then each one's second. A chat's order is kept, and so is a person's."""
    latest: dict[int, int] = {}
    turns = []
    for update in incoming:
        event = update.event
        lanes = [event.chat] if event else []
        if isinstance(event, Said | Tapped) and event.sender:
            lanes.append(event.sender.id)
        elif isinstance(event, Upgraded):
            lanes.append(event.old_chat)
        turn = 1 + max((latest.get(lane, 0) for lane in lanes), default=0)
        latest.update(dict.fromkeys(lanes, turn))
        turns.append((turn, update))
    return [update for _turn, update in sorted(turns, key=itemgetter(0))]


def rejection(error: InvalidToken) -> str:
    if is_not_found(error):
        return f"There is no Bot API at that address: the answer was 404.\n{CHECK_THE_URL}"
    return f"Telegram rejected the bot token.\n{GET_A_TOKEN}"


async def _wait(error: TelegramError, tries: int) -> None:
    usual = back_off(min(tries, MOST_DOUBLINGS))
    await asyncio.sleep(retry_after(error) if isinstance(error, RetryAfter) else usual)
