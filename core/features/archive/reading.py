"""Reading a game file, which may be anything at all."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

import msgspec

from core.engine.features import Registry
from core.features.archive import format
from core.features.archive.checking import NONSENSE, Checker, Wrong, require, require_modest
from core.features.archive.format import Checksum, Saved, impersonal, impersonal_text, read_row
from core.features.archive.outline import Outline
from core.i18n import N_, _
from core.refusal import Refusal
from core.store.upgrading import upgrades
from core.text import sentences, short

old_speakers = import_module("core.store.migrations.0011_old_speakers")

_AGAIN = N_("Send the file as /export json gave it.")


def require_size(size: int) -> None:
    if size > format.MOST_DOWNLOADED:
        raise Refusal(
            _(
                "That file is over {most} MB, which is the most that Telegram lets a bot download. "
                "If you unpacked it, send the original.",
                most=format.MOST_DOWNLOADED // format.MB,
            )
        )


class Blaming:
    """Turns a fault in a row into a refusal that says where it is, such as journal[12]."""

    def __init__(self, key: str, index: int | None = None) -> None:
        self.key, self.index = key, index

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error and isinstance(error, Wrong | msgspec.DecodeError | UnicodeDecodeError):
            place = short(self.key if self.index is None else f"{self.key}[{self.index}]", 40)
            where = _("That file has been edited or damaged, at {place}.", place=place)
            why = short(str(error).replace("$.", "").replace("`", ""), 200)
            raise Refusal("\n".join([where, why, _(_AGAIN)])) from None


class GameFile:
    """Nothing in it can be read until `check` has run to its end."""

    game: format.SavedGame

    def __init__(self, data: bytes) -> None:
        require_size(len(data))
        self._outline = Outline(data)
        self._speakers: list[str] = []  # of a version 1 journal, which has none

    def check(self, registry: Registry) -> Iterator[None]:
        """In short steps. The checksum comes last, since any other cause says more."""
        try:
            yield from self._outline.read()
        except Refusal as refusal:
            raise Refusal(sentences(str(refusal), _(_AGAIN))) from None
        self._check_outline()
        checksum, speakers = Checksum(), old_speakers.Speakers()

        def checked[S: Saved](section: str, shape: type[S], written: bytes) -> S:
            row = read_row(written)
            require_modest(row)
            checksum.add(row)
            return self._typed(section, shape, row)

        with Blaming("game"):
            self.game = checked("game", format.SavedGame, self._outline.values["game"])
            checker = Checker(self.game, registry)
            checker.check(self.game, len(self._outline.values["game"]))
        for place, written in self._written(0):
            with place:
                saved = checked(place.key, format.SECTIONS[place.key], written)
                checker.check(saved, len(written))
            if self._version == 1 and isinstance(saved, format.SavedEntry):
                self._speakers.append(speakers.entry(saved.kind, saved.seat, saved.text))
            elif isinstance(saved, format.SavedSeat):
                speakers.seat(saved.number, saved.name, saved.playing)
            yield
        with Blaming("game"):
            checker.finish()
        if str(checksum) != self._value("checksum"):
            why = _("That file has been edited: its checksum no longer matches.")
            raise Refusal(sentences(why, _(_AGAIN)))

    def rows(self, start: int = 0) -> Iterator[tuple[Blaming, bytes, Saved]]:
        for place, written in self._written(start):
            saved = self._typed(place.key, format.SECTIONS[place.key], read_row(written))
            if self._speakers and isinstance(saved, format.SavedEntry):
                saved.speaker = self._speakers[place.index or 0]
            yield place, written, saved

    def _written(self, start: int) -> Iterator[tuple[Blaming, bytes]]:
        for section in filter(self._outline.lists.__contains__, format.SECTIONS):
            for index, written in self._outline.rows(section, max(start, 0)):
                yield Blaming(section, index), written
            start -= self._outline.count(section)

    def _value(self, key: str) -> Any:
        with Blaming(key):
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
        with Blaming("version"):
            require(version in (1, format.VERSION), N_("It has no format version that I know."))
        odd = self._outline.values.keys() ^ {"format", "version", "game", "checksum"}
        sections = format.SECTIONS.keys() - {*format.NEW_SECTIONS * (version == 1)}
        for key in sorted(odd | self._outline.lists.keys() ^ sections):
            with Blaming(key):
                raise Wrong(_("That part is missing, unknown or of the wrong type."))

    def _typed[S: Saved](self, section: str, shape: type[S], row: Any) -> S:
        try:
            for upgrade in upgrades(section, after=1) if self._version == 1 else []:
                upgrade(row)
        except NONSENSE:
            raise Wrong(_("That row doesn't have the shape of its version.")) from None
        match section, row:
            case "journal" | "notes", {"text": list(text)}:
                row["text"] = impersonal_text(text)
            case "prompts", dict():
                row = impersonal(row)
        return msgspec.convert(row, shape, str_keys=True)
