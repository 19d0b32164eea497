"""A picture inside a file that the bot writes. It is fetched when the file is sent."""

from typing import NamedTuple


class Embedded(NamedTuple):
    file: str  # Telegram's id for it
    side: int  # the most pixels, across or down, that are of use
    before: bytes  # what stands before and after its `data:` address
    after: bytes
    otherwise: bytes  # what stands for all three if it can't be had
