"""The languages on offer: English, and one for each catalog in data/locales."""

from functools import cache, lru_cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

lazy from babel import Locale
lazy from babel.messages.mofile import write_mo
lazy from babel.messages.pofile import read_po

from core.i18n import ENGLISH, Language

_FOLDER = files("slowdice_data") / "locales"


@cache
def codes() -> list[str]:
    names = (each.name for each in _FOLDER.iterdir())
    return ["en", *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))]


@cache
def load(code: str) -> Language:
    """Compiled in memory, so that installing needs no step for it. An unknown code is English."""
    if code not in codes()[1:]:
        return ENGLISH

    with (_FOLDER / f"{code}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled))


@lru_cache(256)
def nearest(tag: str) -> str:
    """Our code for an app's language tag, such as "pt-br"; empty if we don't have it."""
    wanted = tag.lower().replace("-", "_")
    same = [code for code in codes() if code.lower() == wanted]
    akin = [code for code in codes() if code.partition("_")[0] == wanted.partition("_")[0]]
    return next(iter(same or akin), "")


@cache
def name(code: str, written_in: str = "") -> str:
    """By default as its own speakers write it."""

    return str(Locale.parse(code).get_language_name(written_in or code)).capitalize()
