"""The life that every prompt shares: a roll, a scene, a vote, a menu."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from core.cards import MAIN, Card, Choice, Page
from core.refusal import Refusal
from core.store.models import Message, PromptRow
from core.table.buttons import write_page
from core.table.events import Said
from core.table.table import Table
from core.table.turn import Turn
from core.text import Text, mark, short
from core.timing.durations import DAY

S = TypeVar("S", bound=Struct)
R = TypeVar("R")
P = TypeVar("P", bound="Prompt[Any]")

MOST_OPEN = 200
MENU_LIFE = 60 * DAY
KINDS: dict[str, type[Prompt[Any]]] = {}


class Blank(Struct):
    """The state of a prompt that is drawn wholly from the game."""


class Prompt(Generic[S]):
    """One card in the group, which lasts as long as the game. Subclasses name their `kind`."""

    kind: ClassVar[str]
    shared: ClassVar[bool] = True
    lasting: ClassVar[bool] = True
    after_the_end: ClassVar[bool] = False  # works in a game that has ended
    skips_at_deadline: ClassVar[bool] = False  # or else the GM is asked
    State: type[S]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def __init__(self, turn: Turn, row: PromptRow) -> None:
        self.turn = turn
        self.row = row
        self.state = msgspec.json.decode(row.state, type=self.State)
        self.news = False  # post the card afresh
        self.moved = False  # the actor's move changed it
        self.erased = False
        turn.prompts[row.id] = self

    @classmethod
    def create(cls, at: Table | Turn, state: S, scene: int = 0) -> Self:
        table, turn = (at, at.turn) if isinstance(at, Table) else (None, at)
        row = turn.rows.add(
            PromptRow,
            key=secrets.token_urlsafe(6),
            game=table and table.game.id,
            number=table.next_number() if table and cls.lasting else None,
            kind=cls.kind,
            state=msgspec.json.encode(state).decode(),
            scene=scene,
            topic=table.topic if table else turn.topic,
            chat=turn.chat,
            source=turn.message,
            typed=turn.typed,
            expires=None if cls.lasting else turn.now + MENU_LIFE,
        )
        prompt = cls(turn, row)
        prompt.copies = []
        prompt.news = prompt.moved = cls.shared
        prompt.touch()
        return prompt

    @property
    def table(self) -> Table:
        assert self.row.game, "this prompt belongs to no game"
        return self.turn.table(self.row.game)

    @property
    def number(self) -> int:
        return self.row.number or 0

    @property
    def halted(self) -> bool:
        """Under an X: it waits on nobody and takes no moves."""
        return False

    def card(self, page: Page) -> Card | None:
        """None once the page no longer applies."""
        raise NotImplementedError

    def title(self) -> str:
        """Also for a copy that has been replaced."""
        return ""

    def gist(self) -> str:
        """What tells it from others with the same title."""
        return ""

    def headline(self) -> Text:
        """For lists: it leads to the card."""
        return self.linked(short(" · ".join(filter(None, (self.title(), self.gist()))), 60))

    def awaited(self) -> dict[int, str]:
        """Who must move, and what for."""
        return {}

    def is_open(self) -> bool:
        return bool(self.awaited())

    def stakes(self) -> object:
        return None

    def settle(self) -> None:
        """Draw the consequences of a move, before the card is redrawn."""

    def shortcut(self, seat: int) -> Choice | None:
        """One tap with which a nudged person can clear this."""
        return None

    def play_for(self, seat: int, asked: bool) -> bool:
        """Move for someone absent: by their standing orders, or as the GM `asked`."""
        return False

    def skip(self, seat: int) -> None:
        """Go on without someone."""

    def cancel(self) -> None:
        """Close it unfinished."""

    def narrated(self) -> None:
        """The GM has moved the story on."""

    def lapse(self) -> None:
        """Its own timer has run out."""

    def takes(self, said: Said) -> bool:
        """Take a seated person's reply to its card as a move, if it is one."""
        return False

    def replied(self, said: Said) -> None:
        """Any other reply of theirs, which the group has seen."""

    def edited(self, said: Said) -> None:
        """The command that made it has been edited."""

    def reported(self, answer: object) -> None:
        """A job that it started has its answer."""

    def undeliverable(self, copy: Message) -> None:
        """A private copy was refused, and is held."""

    def touch(self) -> None:
        self.turn.touched[self.row.id] = self

    def move(self, act: Callable[[], R]) -> R:
        """Make a move of the actor's."""
        before = msgspec.json.encode(self.state)
        result = act()
        self.moved |= before != msgspec.json.encode(self.state)
        self.touch()
        return result

    @cached_property
    def copies(self) -> list[Message]:
        return self.turn.rows.find(Message, prompt=self.row.id)

    @property
    def live(self) -> list[Message]:
        return [copy for copy in self.copies if copy.fate == "live"]

    @property
    def home(self) -> int:
        return self.table.game.chat if self.row.game else self.row.chat

    def linked(self, text: Text) -> Text:
        """Text that leads to the card."""
        for copy in self.live:
            if copy.chat == self.home and copy.sent_id and is_main(copy):
                return mark("message", text, f"{copy.chat}/{copy.topic}/{copy.sent_id}")
        return text

    def owe(self, chat: int, topic: int, page: Page = MAIN, **details: Any) -> Message:
        copies = self.copies
        copy = self.turn.mail.owe(
            chat, topic, game=self.row.game, prompt=self.row.id, page=write_page(page), **details
        )
        copies.append(copy)
        return copy

    def post(self, chat: int = 0, **details: Any) -> Message:
        """Put the card at the foot of a chat, by default the group. An older copy retires."""
        chat = chat or self.home
        for copy in self.live:
            if copy.chat == chat and is_main(copy):
                self.turn.mail.retire(copy)
        return self.owe(chat, self.row.topic if chat == self.home else 0, **details)

    def show(self, page: Page = MAIN, preface: Text = ()) -> Message:
        """Open a page for the actor alone, where they are."""
        turn = self.turn
        self.touch()
        return self.owe(turn.chat, turn.topic, page, owner=turn.user, text=preface)

    def erase(self) -> None:
        """Take its messages out of the chats, and forget it."""
        for copy in self.live:
            self.turn.mail.delete(copy)
        self.turn.rows.save()
        self.turn.rows.drop(self.row)
        self.erased = True


class Menu(Prompt[S]):
    """Buttons that belong to one person, and are forgotten once closed."""

    shared = False
    lasting = False

    @classmethod
    def offer(cls, at: Table | Turn, state: S, page: Page = MAIN) -> Self:
        menu = cls.create(at, state)
        menu.show(page)
        return menu


def is_main(copy: Message) -> bool:
    return not copy.owner and not copy.page


def load(turn: Turn, row: PromptRow) -> Prompt[Any]:
    return turn.prompts.get(row.id) or KINDS[row.kind](turn, row)


def behind(turn: Turn, copy: Message | None) -> Prompt[Any] | None:
    """The prompt that a message is a card of."""
    row = turn.rows.get(PromptRow, copy.prompt) if copy and copy.prompt else None
    return load(turn, row) if row else None


def numbered(table: Table, number: int) -> Prompt[Any] | None:
    row = table.turn.rows.one(PromptRow, game=table.game.id, number=number)
    return load(table.turn, row) if row else None


def open_prompts(table: Table) -> list[Prompt[Any]]:
    """Oldest first, as of the last settling."""
    turn = table.turn
    rows = {row.id: row for row in turn.rows.find(PromptRow, game=table.game.id, open=True)}
    rows |= {id: each.row for id, each in turn.prompts.items() if each.row.game == table.game.id}
    return [load(turn, rows[id]) for id in sorted(rows) if rows[id].open]


def open_of(table: Table, kind: type[P]) -> list[P]:
    return [prompt for prompt in open_prompts(table) if isinstance(prompt, kind)]


def make_room(table: Table) -> None:
    if sum(prompt.lasting for prompt in open_prompts(table)) >= MOST_OPEN:
        raise Refusal(
            f"{MOST_OPEN} prompts are open, which is the limit. Finish some: see /status."
        )
