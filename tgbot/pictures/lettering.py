"""Names for pictures. One that can't be drawn properly isn't drawn at all."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from PIL import features
from PIL.ImageFont import FreeTypeFont, Layout

# Joining and reordering letters takes Raqm, which Pillow has only where FriBiDi is installed.
SHAPING = bool(features.check("raqm"))

# From Hebrew to Myanmar, and the presentation forms of Hebrew and Arabic.
_SHAPED_SCRIPTS = re.compile("[\u0590-\u109f\ufb1d-\ufdff\ufe70-\ufefc]")
_NEVER_A_LETTER = "\uffff"


@cache
def font(size: int, shaping: bool = False) -> FreeTypeFont:
    """FiraGO Bold: Latin, Greek, Cyrillic, Georgian, Arabic, Hebrew, Devanagari and Thai."""
    layout = Layout.RAQM if shaping else Layout.BASIC
    return FreeTypeFont(BytesIO(pymupdf_fonts.myfont("figbo")), size, layout_engine=layout)


def drawable(name: str, shaping: bool) -> str:
    """The name without its emoji, or "" if any letter of it would come out wrong."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    name = " ".join("".join(char for char in name if not _is_ornament(char)).split())
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    needs_shaping = "M" in kinds or _SHAPED_SCRIPTS.search(name)
    # A tower of accents would spill over its neighbours.
    if (needs_shaping and not shaping) or "MMMM" in kinds:
        return ""
    return name if all(_has(char) for char in name) else ""


def wrapped(name: str, face: FreeTypeFont, width: float) -> list[str]:
    """At most two lines, broken between words where that is possible."""
    first = _fitting(name, face, width)
    if first == name:
        return [name] if name else []
    first = name[: len(first) + 1].rpartition(" ")[0] or first
    rest = name[len(first) :].strip()
    if face.getlength(rest) > width:
        rest = _fitting(rest, face, width - face.getlength("…")).rstrip() + "…"
    return [first, rest]


def _fitting(words: str, face: FreeTypeFont, width: float) -> str:
    """The longest start of the words that fits. A letter keeps its accents."""
    if face.getlength(words) <= width:
        return words
    cuts = [i for i, char in enumerate(words) if unicodedata.category(char)[0] != "M"]
    too_wide = bisect_right(cuts, width, key=lambda cut: face.getlength(words[:cut]))
    return words[: cuts[too_wide - 1]] if too_wide else ""


def _is_ornament(char: str) -> bool:
    if char in "\ufe0e\ufe0f\u20e3":
        return True
    # Cn is an emoji newer than this Python.
    kind = unicodedata.category(char)
    return (kind in ("So", "Sk", "Cn") and not _has(char)) or (kind == "Cf" and char != "\u200c")


@lru_cache(maxsize=4096)
def _has(char: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return _glyph(char) != _glyph(_NEVER_A_LETTER)


def _glyph(char: str) -> bytes:
    return bytes(font(24).getmask(char))
