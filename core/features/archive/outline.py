"""Unpacking a game file and finding its rows, in short steps, without decoding any of them."""

import re
import zlib
from array import array
from codecs import BOM_UTF8
from collections.abc import Iterator

import msgspec

from core.features.archive import format
from core.i18n import _
from core.refusal import Refusal
from core.text import short

GZIP = b"\x1f\x8b"
PACKED_A_STEP = 2048  # bytes, which unpack to 2 MB at most
MOST_KEYS = 20

_STRING = rb'"(?>(?:[^"\\]++|\\.)*)"'
_NESTED = b"(?!)"
for _level in range(format.DEEPEST):
    _NESTED = rb'[\[{](?>(?:[^"\[\]{}]++|%b|%b)*)[\]}]' % (_STRING, _NESTED)
_TOKEN = re.compile(rb"\s*+([\[\]{},:]|%b|[-+.\w]++)" % _STRING)
_STRINGS = re.compile(_STRING)


class Outline:
    """The text of one JSON object, and where each of its values, or each row of a list, lies."""

    def __init__(self, data: bytes) -> None:
        self._text: bytes | bytearray = data
        self._at = 0
        self._value = re.compile(rb"\s*+(%b|%b|[-+.\w]++)" % (_NESTED, _STRING))  # slow at import
        self.values: dict[str, bytes] = {}
        self.lists: dict[str, array[int]] = {}  # each row's start, then its end

    def rows(self, key: str, first: int) -> Iterator[tuple[int, bytes]]:
        edges = self.lists[key]
        for index in range(first, self.count(key)):
            yield index, bytes(self._text[edges[2 * index] : edges[2 * index + 1]])

    def count(self, key: str) -> int:
        return len(self.lists[key]) // 2

    def read(self) -> Iterator[None]:
        if self._text.startswith(GZIP):
            yield from self._unpack()
        self._at = len(BOM_UTF8) * self._text.startswith(BOM_UTF8)
        self._expect(b"{")
        while len(self.values) + len(self.lists) < MOST_KEYS:
            key = self._expect(b'"').strip(b'"').decode(errors="replace")
            if key in self.values or key in self.lists:
                break
            self._expect(b":")
            if self._takes(b"["):
                yield from self._list(key)
            else:
                self.values[key] = bytes(self._text[slice(*self._row())])
            if not self._takes(b","):
                self._expect(b"}")
                if self._text[self._at : self._at + format.LONGEST_ROW].strip():
                    break
                return
            yield
        raise self._malformed()

    def _unpack(self) -> Iterator[None]:
        packed, stream = self._text, zlib.decompressobj(format.GZIP_BITS)
        self._text = bytearray()
        for at in range(0, len(packed), PACKED_A_STEP):
            try:
                self._text += stream.decompress(packed[at : at + PACKED_A_STEP])
            except zlib.error:
                raise Refusal(_("That file is damaged: it can't be unpacked.")) from None
            if len(self._text) > format.MOST_UNPACKED:
                most = format.MOST_UNPACKED // format.MB
                raise Refusal(_("That file unpacks to more than {most} MB.", most=most))
            if stream.unused_data:
                raise Refusal(_("That file is damaged: it can't be unpacked."))
            yield
        if not stream.eof:
            raise Refusal(_("That file is cut short: its end is missing."))

    def _list(self, key: str) -> Iterator[None]:
        room = format.MOST_ROWS - sum(map(self.count, self.lists))
        edges = self.lists[key] = array("L")
        while not self._takes(b"]"):
            if edges:
                self._expect(b",")
            if len(edges) == 2 * room:
                raise Refusal(_("That file has more than {most:,} rows.", most=format.MOST_ROWS))
            edges.extend(self._row())
            if self._text[edges[-2]] != ord("{"):
                self._at = edges[-2]
                raise self._malformed()
            yield

    def _row(self) -> tuple[int, int]:
        found = self._value.match(self._text, self._at, self._at + format.LONGEST_ROW)
        if not found:
            raise self._unending()
        if len(found[1]) > format.MOST_VALUES:
            signs = _STRINGS.sub(b"", found[1])
            if sum(map(signs.count, b",[{")) > format.MOST_VALUES:
                raise Refusal(_("A row has more than {most:,} values.", most=format.MOST_VALUES))
        self._at = found.end()
        return found.span(1)

    def _takes(self, start: bytes) -> bytes:
        """The next token, if it starts like this."""
        found = _TOKEN.match(self._text, self._at, self._at + format.LONGEST_ROW)
        if not found or not found[1].startswith(start):
            return b""
        self._at = found.end()
        return bytes(found[1])

    def _expect(self, start: bytes) -> bytes:
        if token := self._takes(start):
            return token
        raise self._unending() if self._at else self._malformed()

    def _unending(self) -> Refusal:
        """Why what comes next can't be read."""
        window = self._text[self._at : self._at + format.LONGEST_ROW]
        try:
            msgspec.json.decode(window, type=msgspec.Raw)
        except RecursionError:
            pass
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            unclosed = "truncated" in str(error) or not window.rstrip().endswith(b"}")
            if unclosed and len(window) < format.LONGEST_ROW:
                return Refusal(_("That file is cut short: its end is missing."))
            if "truncated" in str(error):
                return Refusal(_("A row is longer than {most} KB.", most=len(window) // 1024))
        if re.match(rb"\s*[\[{]", window) and not self._value.match(window):
            why = _("A row is unclosed, or nested more than {most} deep.", most=format.DEEPEST)
            return Refusal(why)
        return self._malformed()

    def _malformed(self) -> Refusal:
        near = short(self._text[self._at : self._at + 40].decode(errors="replace").strip(), 20)
        return Refusal(_("That file isn't JSON in UTF-8, as I write it, at “{near}”.", near=near))
