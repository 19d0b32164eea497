"""Fetching a file that someone has sent."""

import asyncio
import logging
from pathlib import Path

from telegram import Bot, File

from core.app.job_results import require_size
from core.i18n import _
from core.refusal import Refusal

log = logging.getLogger(__name__)

NOT_SHARED = (
    "The Bot API server is in --local mode, and keeps its files where the bot can't read them "
    "(%s). Give the bot read access to the server's folder, at the same path."
)


async def download(bot: Bot, file_id: str) -> bytes:
    return await contents(bot, await bot.get_file(file_id))


async def contents(bot: Bot, file: File) -> bytes:
    require_size(file.file_size or 0)
    address = file.file_path or ""
    # A server in --local mode gives a path on its disk, which the library may take for a URL's.
    path = Path(address.removeprefix(f"{bot.base_file_url}/"))
    if not path.is_absolute():
        return await bot.request.retrieve(address)
    try:
        require_size(path.stat().st_size)
        return await asyncio.to_thread(path.read_bytes)
    except OSError as error:
        log.error(NOT_SHARED, error)
        raise Refusal(
            _("I can't read the files that I am sent. Please tell whoever hosts me.")
        ) from None
