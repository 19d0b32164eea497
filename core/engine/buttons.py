"""What a button carries: a prompt's key, its stakes' revision, a page and a move."""

from hashlib import blake2s
from typing import NamedTuple, Self

import msgspec

from core.cards import Choice, Page

LONGEST_MOVE = 14  # which leaves a page 36 of Telegram's 64 bytes


def digest(value: object) -> str:
    return blake2s(msgspec.json.encode(value), digest_size=6).hexdigest()


def write_page(page: Page) -> str:
    return "/".join(map(str, page))


def read_page(written: str) -> Page:
    return tuple(
        int(step) if step.isascii() and step.removeprefix("-").isdigit() else step
        for step in written.split("/")
        if step
    )


def move_of(choice: Choice) -> str:
    move = choice.move or f">{write_page(choice.to or ())}"
    return move if len(move) <= LONGEST_MOVE and move.isascii() else digest(move)


class Button(NamedTuple):
    key: str
    revision: str
    page: str
    move: str

    @classmethod
    def read(cls, data: str) -> Self:
        return cls(*[*data.split(":", 3), "", "", ""][:4])

    def __str__(self) -> str:
        return ":".join(self)
