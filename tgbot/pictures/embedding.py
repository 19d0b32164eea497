"""Joining a file's pieces, with its pictures fetched and scaled to fit."""

import asyncio
import logging
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import sqrt

from telegram.error import RetryAfter, TelegramError
lazy from PIL import Image, ImageOps

from core.embedded import Embedded
from core.refusal import Refusal
from tgbot.api import Api, retry_after
from tgbot.downloads import contents

log = logging.getLogger(__name__)

type Wanted = tuple[str, int]  # a file and a side

ROOM = 20 * 2**20  # bytes in a file with pictures. Telegram takes 50 MB, but sending copies it
LARGEST = 10 * 2**20  # bytes in a picture, as in a photo
LEAST_SHARE = 8 * 1024  # bytes, below which a picture isn't worth looking at
SMALLEST_SIDE = 64
MOST_PIXELS = 2560 * 2560  # decoded at once; Telegram's largest photo
AT_ONCE = 3  # downloads
PATIENCE = 60  # seconds for all of them, as other files wait meanwhile


async def join(api: Api, pieces: Sequence[bytes | Embedded]) -> bytes:
    uses = Counter((each.file, each.side) for each in pieces if isinstance(each, Embedded))
    if not uses:
        return b"".join(_filled(pieces, {}))
    async with _one_file(api):
        room = ROOM - sum(map(len, _filled(pieces, {})))
        return b"".join(_filled(pieces, await _addresses(api, uses, room)))


@lru_cache(1)
def _one_file(api: Api) -> asyncio.Lock:
    """So that only one file's pictures are in memory."""
    return asyncio.Lock()


async def _addresses(api: Api, uses: Counter[Wanted], room: int) -> dict[Wanted, bytes]:
    """Each picture gets an equal share of the room that is left, earliest first."""
    found, waiting, left = {}, iter(uses.items()), uses.total()
    one_picture = asyncio.Lock()  # decoded, it may take 26 MB

    async def work() -> None:
        nonlocal room, left
        for (file, side), count in waiting:
            data = await _fetch(api, file) if room >= LEAST_SHARE * count else b""
            async with one_picture:
                share = min(max(room // left, LEAST_SHARE), room // count)
                address = data and await asyncio.to_thread(scaled, data, side, share)
                found[file, side] = address
                room, left = room - len(address) * count, left - count

    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*(work() for _worker in range(AT_ONCE)))
    return found


async def _fetch(api: Api, file: str) -> bytes:
    while True:
        try:
            found = await api.bot.get_file(file)
            return await contents(api.bot, found) if (found.file_size or 0) <= LARGEST else b""
        except RetryAfter as flood:
            await asyncio.sleep(retry_after(flood))
        except (TelegramError, Refusal) as error:
            log.info("A picture couldn't be fetched: %s", type(error).__name__)
            return b""


def _filled(pieces: Sequence[bytes | Embedded], addresses: dict[Wanted, bytes]) -> list[bytes]:
    filled = []
    for piece in pieces:
        if isinstance(piece, bytes):
            filled.append(piece)
        elif address := addresses.get((piece.file, piece.side)):
            filled += [piece.before, address, piece.after]
        else:
            filled.append(piece.otherwise)
    return filled


def scaled(data: bytes, side: int, most: int) -> bytes:
    """The `data:` address of a JPEG, in at most that many bytes. Empty if there can be none."""

    try:
        opened = Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP"])
        opened.draft("RGB", (side, side))
        if opened.width * opened.height > MOST_PIXELS:
            return b""
        opened.thumbnail((side, side))
        picture = ImageOps.exif_transpose(opened)
    except OSError, ValueError, SyntaxError, Image.DecompressionBombError:
        return b""
    if picture.mode != "RGB":
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")
    while side >= SMALLEST_SIDE:
        picture.thumbnail((side, side))
        picture.save(packed := BytesIO(), "JPEG", quality=78, optimize=True)
        address = b"data:image/jpeg;base64," + b64encode(packed.getvalue())
        if len(address) <= most:
            return address
        side = int(max(picture.size) * 0.95 * sqrt(max(most, 0) / len(address)))
    return b""
