"""Formatted text with no markup in it: a plain string is always shown as typed."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, cast

from msgspec import Struct


class Mark(Struct, omit_defaults=True):
    """Text in one style.

    The styles are bold, italic, underline, strikethrough, spoiler, code, pre, blockquote and
    expandable_blockquote; link, mention and time, whose `value` is a URL, a user id and a Unix
    time; and "" for none.
    """

    style: str
    parts: list[str | Mark]
    value: str = ""


type Text = "str | Mark | Sequence[Text]"
# How each text was made, by its id, while a move may need it again in another language.
DRAWN: ContextVar[dict[int, tuple[Text, partial[Text]]] | None] = ContextVar("drawn", default=None)


def parts(text: Text) -> list[str | Mark]:
    if isinstance(text, (str, Mark)):  # a union would be built at every call
        return [text]
    found: list[str | Mark] = []
    for part in text:
        found += (part,) if isinstance(part, (str, Mark)) else parts(part)
    return found


def mark(style: str, text: Text, value: str = "") -> Mark:
    return Mark(style, parts(text), value)


def bold(text: Text) -> Mark:
    return mark("bold", text)


def italic(text: Text) -> Mark:
    return mark("italic", text)


def struck(text: Text) -> Mark:
    return mark("strikethrough", text)


def joined(separator: str, texts: Iterable[Text]) -> Mark:
    """The texts that aren't empty, with the separator between them."""
    return mark("", [part for text in texts if text for part in (separator, text)][1:])


def redrawable[F: Callable[..., Any]](draw: F) -> F:
    """For a function whose result depends on the language. See `i18n.redrawn`."""

    @wraps(draw)
    def drawing(*args: Any, **values: Any) -> Any:
        text = draw(*args, **values)
        if (drawn := DRAWN.get()) is not None:
            # It may have given back a text that it was given, which keeps its own way.
            drawn.setdefault(id(text), (text, partial(drawing, *args, **values)))
        return text

    return cast(F, drawing)


@redrawable
def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def inside(text: Mark | Sequence[Text]) -> Sequence[Text]:
    return text.parts if isinstance(text, Mark) else text


def plain(text: Text) -> str:
    if isinstance(text, str):
        return text
    return "".join([part if isinstance(part, str) else plain(part) for part in inside(text)])


def excerpt(text: Text, start: int, stop: int | None = None) -> Mark:
    """A slice by characters that keeps the formatting."""
    kept: list[str | Mark] = []
    at = 0
    for part in parts(text):
        size = len(plain(part))
        first, last = max(start - at, 0), size if stop is None else min(stop - at, size)
        if first < last:
            kept.append(
                part[first:last]
                if isinstance(part, str)
                else Mark(part.style, excerpt(part.parts, first, last).parts, part.value)
            )
        at += size
    return Mark("", kept)


def short(words: str, limit: int) -> str:
    return words if len(words) <= limit else words[: limit - 1].rstrip() + "…"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Rounded half up, but never to a certainty that isn't one."""
    whole = int(chance * 100 + 0.5)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"
