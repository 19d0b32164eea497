"""Reading a game file, which may be anything at all."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from core.engine.features import Registry
from core.features.archive import format
from core.features.archive.checking import Checker, Wrong
from core.features.archive.format import Checksum, Saved, impersonal, impersonal_text, read_row
from core.refusal import Refusal
from core.store.upgrading import upgrades
from core.text import short

S = TypeVar("S", bound=Saved)

LONGEST_ROW = 256 * 1024  # bytes
AGAIN = "Send the file as /export gave it."
NOT_OURS = "That isn't a Slowdice game file. Its GM gets one by sending me /export json."


class Label(Struct):
    """What every version of the format will have."""

    format: object = None
    version: object = None


class Contents(Label, forbid_unknown_fields=True, kw_only=True):
    """Each row stays as it was written until its turn, so that no step is long."""

    game: Raw
    seats: list[Raw]
    clocks: list[Raw]
    prompts: list[Raw]
    timers: list[Raw]
    journal: list[Raw]
    checksum: str


def require_size(size: int) -> None:
    if size > format.MOST_DOWNLOADED:
        raise Refusal(
            f"That file is over {format.MOST_DOWNLOADED // format.MB} MB, which is the most that "
            "Telegram lets a bot download. If an editor has saved it, send the original."
        )


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (Wrong, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        why = short(str(error).replace("$.", "").replace("`", ""), 200)
        raise Refusal(f"That file has been edited or damaged. In {where}: {why}. {AGAIN}") from None


class GameFile:
    def __init__(self, data: bytes) -> None:
        require_size(len(data))
        data = data.removeprefix(BOM_UTF8)
        try:
            self.contents = msgspec.json.decode(data, type=Contents)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            _require_ours(_label(data))
            with blaming("its outline"):
                raise
        _require_ours(self.contents)
        with blaming("the game's settings"):
            self.game = _typed(format.SavedGame, self._upgraded("game", self.contents.game))

    def rows(self, start: int = 0) -> Iterator[tuple[str, Any, Saved]]:
        """From this row on: where each stands, as it was read, and as it is meant."""
        for name, shape in format.SECTIONS.items():
            written = getattr(self.contents, name)
            for place in range(max(start, 0), len(written)):
                with blaming(where := f"{name}, row {place + 1}"):
                    row = _read(written[place])
                    saved = _typed(shape, self._upgraded(name, written[place]))
                yield where, row, saved
            start -= len(written)

    def _upgraded(self, section: str, written: Raw) -> Any:
        row = _read(written)
        for upgrade in upgrades(section, after=1) if self.contents.version == 1 else []:
            upgrade(row)
        return row

    def check(self, registry: Registry) -> Iterator[None]:
        """A step for each row. The checksum comes last, since any other cause says more."""
        checksum, checker = Checksum(), Checker(self.game, registry)
        checksum.add(read_row(self.contents.game))
        with blaming("the game's settings"):
            checker.check(self.game)
        for where, row, saved in self.rows():
            checksum.add(row)
            with blaming(where):
                checker.check(saved)
            yield
        with blaming("the game as a whole"):
            checker.finish()
        if str(checksum) != self.contents.checksum:
            raise Refusal(f"That file has been edited: its checksum no longer matches. {AGAIN}")


def _label(data: bytes) -> Label:
    try:
        return msgspec.json.decode(data, type=Label)
    except msgspec.ValidationError:
        raise Refusal(NOT_OURS) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        unclosed = data.startswith(b'{"') and not data.rstrip().endswith(b"}")
        if unclosed or "truncated" in str(error):
            raise Refusal(f"That file is cut short: its end is missing. {AGAIN}") from None
        raise Refusal(
            f"That file isn't JSON in UTF-8 ({short(str(error), 100)}). "
            "Send the .json file that /export json gives, not the chronicle."
        ) from None


def _require_ours(label: Label) -> None:
    if label.format != format.FORMAT:
        raise Refusal(NOT_OURS)
    if isinstance(label.version, int | float) and label.version > format.VERSION:
        raise Refusal(
            f"That file is in a newer format, version {short(str(label.version), 12)}, and I read "
            f"version {format.VERSION}. Ask my host to update me, then send it again."
        )
    if label.version not in (1, format.VERSION):
        raise Refusal(f"That file has no format version that I know. {AGAIN}")


def _read(written: Raw) -> Any:
    if len(written) > LONGEST_ROW:
        raise Wrong(f"it is longer than {LONGEST_ROW // 1024} KB")
    return read_row(written)


def _typed(shape: type[S], row: Any) -> S:
    match shape, row:
        case format.SavedEntry, {"text": list(text)}:
            row = row | {"text": impersonal_text(text)}
        case format.SavedPrompt, _:
            row = impersonal(row)
    return msgspec.convert(row, shape, str_keys=True)
