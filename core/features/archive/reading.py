"""Reading a game file, which may be anything at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from core.engine.features import Registry
from core.features.archive import format
from core.features.archive.checking import NONSENSE, Checker, Wrong, require, require_modest
from core.features.archive.format import Checksum, Saved, impersonal, impersonal_text, read_row
from core.features.archive.outline import Outline
from core.i18n import N_, _
from core.refusal import Refusal
from core.store.upgrading import upgrades
from core.text import short

S = TypeVar("S", bound=Saved)

_AGAIN = N_("Send the file as /export json gave it.")


class FileRow(NamedTuple):
    place: str  # such as journal[12]
    written: bytes
    saved: Saved


def require_size(size: int) -> None:
    if size > format.MOST_DOWNLOADED:
        raise Refusal(
            _(
                "That file is over {most} MB, which is the most that Telegram lets a bot download. "
                "If you unpacked it, send the original.",
                most=format.MOST_DOWNLOADED // format.MB,
            )
        )


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turn a fault in a row into a refusal that says where it is."""
    try:
        yield
    except (Wrong, msgspec.DecodeError, UnicodeDecodeError) as error:
        where = _("That file has been edited or damaged, at {place}.", place=short(place, 40))
        why = short(str(error).replace("$.", "").replace("`", ""), 200)
        raise Refusal("\n".join([where, why, _(_AGAIN)])) from None


class GameFile:
    """Nothing in it can be read until `check` has run to its end."""

    game: format.SavedGame

    def __init__(self, data: bytes) -> None:
        require_size(len(data))
        self._outline = Outline(data)

    def check(self, registry: Registry) -> Iterator[None]:
        """In short steps. The checksum comes last, since any other cause says more."""
        try:
            yield from self._outline.read()
        except Refusal as refusal:
            raise Refusal(f"{refusal} {_(_AGAIN)}") from None
        self._check_outline()
        checksum = Checksum()
        with blaming("game"):
            self.game = self._typed("game", format.SavedGame, self._outline.values["game"])
            checksum.add(self._value("game"))
            checker = Checker(self.game, registry)
            checker.check(self.game, len(self._outline.values["game"]))
        for place, written, saved in self.rows():
            with blaming(place):
                checker.check(saved, len(written))
            yield
            checksum.add(read_row(written))
        with blaming("game"):
            checker.finish()
        if str(checksum) != self._value("checksum"):
            why = _("That file has been edited: its checksum no longer matches.")
            raise Refusal(f"{why} {_(_AGAIN)}")

    def rows(self, start: int = 0) -> Iterator[FileRow]:
        for section, shape in format.SECTIONS.items():
            for index, written in self._outline.rows(section, max(start, 0)):
                with blaming(place := f"{section}[{index}]"):
                    saved = self._typed(section, shape, written)
                yield FileRow(place, written, saved)
            start -= self._outline.count(section)

    def _value(self, key: str) -> Any:
        with blaming(key):
            return read_row(self._outline.values.get(key, b"null"))

    def _check_outline(self) -> None:
        if self._value("format") != format.FORMAT:
            raise Refusal(_("That isn't a Slowdice game file. Its GM gets one with /export json."))
        self._version = version = self._value("version")
        if isinstance(version, int | float) and version > format.VERSION:
            raise Refusal(
                _(
                    "That file is in a newer format, version {theirs}, and I read version {ours}. "
                    "Ask my host to update me, then send it again.",
                    theirs=short(str(version), 12),
                    ours=format.VERSION,
                )
            )
        with blaming("version"):
            require(version in (1, format.VERSION), N_("It has no format version that I know."))
        odd = self._outline.values.keys() ^ {"format", "version", "game", "checksum"}
        for key in sorted(odd | self._outline.lists.keys() ^ format.SECTIONS.keys()):
            with blaming(key):
                raise Wrong(_("That part is missing, unknown or of the wrong type."))

    def _typed(self, section: str, shape: type[S], written: bytes) -> S:
        row = read_row(written)
        require_modest(row)
        try:
            for upgrade in upgrades(section, after=1) if self._version == 1 else []:
                upgrade(row)
        except NONSENSE:
            raise Wrong(_("That row doesn't have the shape of its version.")) from None
        match section, row:
            case "journal", {"text": list(text)}:
                row["text"] = impersonal_text(text)
            case "prompts", dict():
                row = impersonal(row)
        return msgspec.convert(row, shape, str_keys=True)
