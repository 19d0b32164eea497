"""Failures on demand."""

from dataclasses import dataclass
from http import HTTPStatus

from tgbot.practice.server.wire import ApiError, flooded


@dataclass
class Fault:
    method: str = ""
    code: int = 500
    description: str | None = None
    times: float = 1
    chat_id: int | None = None
    after: bool = False  # do the work, then drop the connection
    retry_after: int | None = None

    def strikes(self, method: str, chat_id: int | None) -> bool:
        return self.method == method and self.chat_id in (None, chat_id)

    def error(self) -> ApiError:
        if self.retry_after is not None or self.code == 429:
            return flooded(1 if self.retry_after is None else self.retry_after)
        phrase, words = HTTPStatus(self.code).phrase, self.description
        if words and self.code < 500 and not words.startswith(phrase):
            words = f"{phrase}: {words}"
        return ApiError(self.code, words or phrase)


OUTAGE = Fault(code=502)
BY_CHANCE = (Fault(code=500), OUTAGE, Fault(after=True))
