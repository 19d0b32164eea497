"""Logs that never hold the token or anyone's words.

An exception's message may quote either, so a traceback gives only types and frames.
"""

import faulthandler
import logging
import os
import re
import sys
import traceback
from collections.abc import Iterator

from core.store.files import first_fault

OURS = ("core", "tgbot")
PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4}  # syslog's; else 6
QUOTED = re.compile(r"""(?<!\w)b?(["']).*\1""", re.DOTALL)
REPEAT = 60  # seconds before the same complaint is made again


def without_token(text: str, token: str) -> str:
    """By its secret half, since a URL may spell the colon another way."""
    return text.replace(token.partition(":")[2], "[token]")


class Discreet(logging.Formatter):
    def __init__(self, token: str, journal: bool) -> None:
        super().__init__()
        self.token, self.journal = token, journal

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        text = without_token("\n".join([_message(record), *_trace(error or None)]), self.token)
        if not self.journal:
            return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {text}"
        # The journal adds the time, and takes each line's priority from its start.
        return "\n".join(
            f"<{PRIORITIES.get(record.levelno, 6)}>{line}" for line in text.splitlines()
        )


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] not in OURS:  # libraries print URLs and arguments
        return f"{record.name} reported trouble at {record.filename}:{record.lineno}"
    text = str(record.msg)
    return text % tuple(map(_safe, record.args)) if record.args else text


def _safe(value: object) -> object:
    if isinstance(value, BaseException):
        told = first_fault(value) or (value.strerror if isinstance(value, OSError) else None)
        value = str(told or type(value).__name__)
    # Telegram and SQLite put quotation marks round what they repeat of a request.
    return QUOTED.sub("…", value) if isinstance(value, str) else value


def _trace(error: BaseException | None) -> Iterator[str]:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    for each in reversed(chain):
        yield f"{type(each).__qualname__}, raised through:"
        for frame in traceback.extract_tb(each.__traceback__):
            yield f"  {frame.filename}:{frame.lineno} in {frame.name}"


class Unrepeated(logging.Filter):
    """An outage or a full disk is met again every few seconds."""

    def __init__(self) -> None:
        super().__init__()
        self._said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            return True
        self._said = {text: at for text, at in self._said.items() if record.created - at < REPEAT}
        text = f"{record.msg} {record.args}"
        fresh = text not in self._said
        self._said.setdefault(text, record.created)
        return fresh


def start_logging(token: str) -> None:
    stream = os.fstat(sys.stderr.fileno())
    journal = os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token, journal))
    handler.addFilter(Unrepeated())
    logging.basicConfig(handlers=[handler])
    logging.raiseExceptions = False  # its report of a failed record would print the arguments
    for name in OURS:
        logging.getLogger(name).setLevel(logging.INFO)
    log = logging.getLogger(__name__)
    sys.excepthook = lambda _, error, __: log.critical("The bot has crashed", exc_info=error)
    sys.unraisablehook = lambda lost: log.error("A clean-up failed", exc_info=lost.exc_value)
    faulthandler.enable()  # shows where it hung, when the watchdog ends it
