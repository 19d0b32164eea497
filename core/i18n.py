"""Texts through gettext: whole sentences with named places, in the language now in use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import NullTranslations
from string import Formatter
from typing import overload

lazy from babel.lists import format_list

from core.text import DRAWN, Mark, Text, mark, redrawable, sentences


@dataclass(frozen=True, eq=False)
class Language:
    locale: str  # Babel's name for it, which formats dates, durations and lists
    catalog: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())
_language = ContextVar("language", default=ENGLISH)


def language() -> Language:
    return _language.get()


@contextmanager
def using(chosen: Language) -> Iterator[None]:
    token = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(token)


def switch(chosen: Language) -> None:
    """Until the enclosing `using` ends."""
    _language.set(chosen)


def redrawn(text: Text) -> Text:
    """A text that this move has drawn, in the language now in use. Users' words stay as they are.

    A move is made in its table's language. What only one person sees is redrawn in theirs.
    """

    def part(value: Text | int) -> Text | int:
        return value if value is text or isinstance(value, int) else redrawn(value)

    if known := (DRAWN.get() or {}).get(id(text)):
        call = known[1]
        args = map(part, call.args) if call.func in (sentences, _listed) else call.args
        return call.func(*args, **{place: part(value) for place, value in call.keywords.items()})
    if isinstance(text, Mark):
        return mark(text.style, redrawn(text.parts), text.value)
    return text if isinstance(text, str) else [redrawn(each) for each in text]


def _fill(sentence: str, values: dict[str, Text | int]) -> Text:
    """The result is a plain string unless a value is formatted text."""
    if not values:
        return sentence
    if all(isinstance(value, (str, int)) for value in values.values()):
        return sentence.format_map(values)
    parts: list[Text] = []
    for literal, place, spec, _conversion in Formatter().parse(sentence):
        value = values[place] if place else ""
        parts += [literal, format(value, spec or "") if isinstance(value, int) else value]
    return mark("", [part for part in parts if part])


@overload
def gettext(message: str, /, **values: str | int) -> str: ...
@overload
def gettext(message: str, /, **values: Text | int) -> Text: ...
@redrawable
def gettext(message: str, /, **values: Text | int) -> Text:
    return _fill(language().catalog.gettext(message), values)


_ = gettext


@overload
def ngettext(one: str, many: str, count: int, /, **values: str | int) -> str: ...
@overload
def ngettext(one: str, many: str, count: int, /, **values: Text | int) -> Text: ...
@redrawable
def ngettext(one: str, many: str, count: int, /, **values: Text | int) -> Text:
    """The number fills the place {count}."""
    return _fill(language().catalog.ngettext(one, many, count), {"count": count, **values})


@overload
def pgettext(context: str, message: str, /, **values: str | int) -> str: ...
@overload
def pgettext(context: str, message: str, /, **values: Text | int) -> Text: ...
@redrawable
def pgettext(context: str, message: str, /, **values: Text | int) -> Text:
    """For English words that mean different things in different places."""
    return _fill(language().catalog.pgettext(context, message), values)


def N_(message: str) -> str:
    """Mark a constant for extraction. `_` translates it when it is drawn."""
    return message


def listing(items: Iterable[str], either: bool = False) -> str:
    """“A, B and C”, or with `either`, “A, B or C”."""
    return _listed(*items, either=either)


@redrawable
def _listed(*items: str, either: bool) -> str:
    return format_list(items, "or" if either else "standard", language().locale)
