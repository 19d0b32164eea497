"""Card and Choice: what one audience may see and do, with no markup."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from core.embedded import Embedded
from core.i18n import _
from core.media import Media
from core.text import Text

# A prompt's MAIN page is its card. Its other pages are menus and questions.
type Page = tuple[str | int, ...]
MAIN: Page = ()
CLOSE: Page = ("close",)
ADD_TO_GROUP = "+"  # for a Choice's `start`: the link that adds the bot to a group


@dataclass
class Answer:
    """What a tap gets back: a pop-up, and perhaps another page."""

    text: str = ""
    to: Page | None = None
    alert: bool = False  # stays up until dismissed


type Reaction = Answer | str | None


@dataclass
class Choice:
    label: str
    move: str = ""  # stable and absolute ("set.4", never "+1"), so a second tap is harmless
    do: Callable[[], Reaction] | None = None
    to: Page | None = None
    who: Collection[int] | None = None  # seats; by default the card's
    style: Literal["", "primary", "success", "danger"] = ""
    staked: bool = False  # void once the stakes have changed
    start: str = ""  # opens the private chat instead, and runs this command there


type Keyboard = list[list[Choice]]


class Wheel(Struct):
    name: str
    filled: int
    size: int


@dataclass
class File:
    name: str
    write: Callable[[], Iterator[bytes | Embedded]]  # in quick pieces, so other work runs between
    afterword: Callable[[], str] = str  # added to its caption, once it is written


@dataclass
class Card:
    lines: Sequence[Text]  # empty ones are left out
    rows: Keyboard = field(default_factory=list)
    who: Collection[int] | None = None  # seats that may use it; None is anyone
    on_reply: Callable[[str], Reaction] | None = None  # makes it a question, with no buttons
    takes_media: bool = False  # in the reply to a question
    wheels: Sequence[Wheel] = ()
    media: Media | None = None
    file: File | None = None
    shareable: bool = False  # where only its owner sees it, it has Show the table

    @property
    def pictured(self) -> bool:
        return bool(self.wheels or self.media)


def opens(label: str, *page: str | int, who: Collection[int] | None = None) -> Choice:
    return Choice(label, to=page, who=who)


def back(*page: str | int) -> Choice:
    return opens(_("‹ Back"), *page)


def done(label: str = "") -> Choice:
    return Choice(label or _("Done"), to=CLOSE)


def grid[T](things: Iterable[T], across: int) -> list[list[T]]:
    flat = list(things)
    return [flat[first : first + across] for first in range(0, len(flat), across)]


def ticked(label: str, on: bool) -> str:
    return f"✓ {label}" if on else label


def setting(label: str, holder: object, name: str, value: object, to: Page | None = None) -> Choice:
    """One of several values for a field. The one in force is ticked."""
    return Choice(
        ticked(label, getattr(holder, name) == value),
        f"{name}.{value}",
        lambda: setattr(holder, name, value),
        to,
    )


def switch(label: str, holder: object, name: str) -> Choice:
    """A field that is on or off."""
    on = bool(getattr(holder, name))
    return Choice(ticked(label, on), f"{name}.{not on}", lambda: setattr(holder, name, not on))
