"""Prompts: anything with buttons and a stored state, such as a roll, a scene, a vote or a menu."""

import re
import secrets
from collections.abc import Callable
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct
from peewee import SQL

from core.cards import MAIN, Card, Choice, Page
from core.engine.copies import Copies, is_main
from core.engine.events import Said
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Message, PromptRow, Timer
from core.store.session import GIVEN, prepared
from core.tasks import Task
from core.text import Text, short
from core.timing.durations import DAY

MOST_OPEN = 200
MOST_FOLLOWING = 8  # older menus of one kind that are kept current
MENU_LIFE = 60 * DAY
_FULL_STOP = re.compile(r"(?<!\.)\.$")

_detach = prepared(Message.update(prompt=SQL("NULL")).where(Message.id == GIVEN))


class Blank(Struct):
    """The state of a prompt that is drawn wholly from the game."""


class Prompt[S: Struct]:
    """A stored state, and the pages drawn from it. Subclasses name their `kind`."""

    kind: ClassVar[str]
    lasting: ClassVar[bool]  # numbered and kept with the game, or else forgotten once closed
    after_the_end: ClassVar[bool] = False  # works in a game that has ended
    State: type[S]

    def __init__(self, uow: UnitOfWork, row: PromptRow) -> None:
        self.uow = uow
        self.row = row
        self.state = msgspec.json.decode(row.state, type=self.State)
        self.copies = Copies(self)
        self.news = False  # post the card afresh
        self.moved = False  # the actor's move changed it
        self.erased = False
        uow.prompts[row.id] = self

    @classmethod
    def create(cls, at: Table | UnitOfWork, state: S, scene: int = 0, **columns: int) -> Self:
        table, uow = (at, at.uow) if isinstance(at, Table) else (None, at)
        row = uow.session.add(
            PromptRow,
            key=secrets.token_urlsafe(6),
            game=table and table.game.id,
            number=table.next_number() if table and cls.lasting else None,
            kind=cls.kind,
            state=msgspec.json.encode(state).decode(),
            scene=scene,
            typed=uow.typed,
            expires=None if cls.lasting else uow.now + MENU_LIFE,
            **{"topic": at.topic, "chat": uow.chat, "source": uow.message} | columns,
        )
        prompt = cls(uow, row)
        prompt.copies.all = []
        prompt.news = prompt.moved = isinstance(prompt, SharedPrompt)
        prompt.touch()
        return prompt

    @property
    def table(self) -> Table:
        assert self.row.game, "this prompt belongs to no game"
        return self.uow.table(self.row.game)

    @property
    def number(self) -> int:
        return self.row.number or 0

    @property
    def halted(self) -> bool:
        """Under an X: it waits on nobody and takes no moves."""
        return False

    @property
    def spent(self) -> bool:
        """Its command says nothing that the card doesn't, and an edit of it would do nothing."""
        return False

    def card(self, page: Page) -> Card | None:
        """None once the page no longer applies."""
        raise NotImplementedError

    def title(self) -> str:
        return ""

    def is_open(self) -> bool:
        """Open prompts are redrawn whenever the game changes."""
        return False

    def stakes(self) -> object:
        """What its staked buttons agree to."""
        return None

    def settle(self) -> None:
        """Take the steps that follow from a move, before the card is redrawn."""

    def cancel(self) -> None:
        """Close it unfinished."""

    def on_timeout(self) -> None:
        """Its own timer has run out."""

    def takes(self, said: Said) -> bool:
        """Take a seated person's reply to its card as a move, if it is one."""
        return False

    def edited(self, said: Said) -> None:
        """The command that made it has been edited."""

    def reported(self, answer: object) -> None:
        """A job that it started has its answer."""

    def undeliverable(self, copy: Message) -> None:
        """A private copy was refused, and is held."""

    def speak(self) -> None:
        """From here on, draw texts in its game's language."""
        if self.row.game:
            self.uow.speak(self.table)

    def touch(self) -> None:
        """Have it settled, saved and redrawn when the unit of work ends."""
        self.uow.touched[self.row.id] = self

    def move[R](self, act: Callable[[], R]) -> R:
        """Make a move of the actor's."""
        self.speak()
        before = msgspec.json.encode(self.state)
        result = act()
        self.moved |= before != msgspec.json.encode(self.state)
        self.touch()
        return result

    def erase(self) -> None:
        """Take its messages out of the chats, and forget it."""
        for copy in self.copies.live:
            self.uow.mail.delete(copy)
        for copy in self.copies.all:
            if copy.prompt is None:
                _detach(copy.id)  # or it would go with the prompt, before the chat is told
        self.uow.session.drop(self.row)
        self.erased = True


class Menu[S: Struct](Prompt[S]):
    """A prompt that belongs to one person."""

    lasting = False
    follows_game: ClassVar[bool] = False  # redrawn whenever `table.cards_stale` is set

    def is_open(self) -> bool:
        return self.follows_game

    @classmethod
    def offer(cls, at: Table | UnitOfWork, state: S, page: Page = MAIN) -> Self:
        if cls.follows_game and isinstance(at, Table):
            for abandoned in open_of(at, cls)[:-MOST_FOLLOWING]:
                abandoned.row.open = False  # until its next tap
        menu = cls.create(at, state)
        menu.copies.show(page)
        return menu


class SharedPrompt[S: Struct](Prompt[S]):
    """A prompt with a card in the group, which can wait on people."""

    lasting = True
    skips_at_deadline: ClassVar[bool] = False  # or else the GM is asked

    def gist(self) -> str:
        """What tells it from others with the same title."""
        return ""

    def headline(self) -> Text:
        """Its name in lists, as a link to the card."""
        name = " · ".join(filter(None, (self.title(), self.gist())))
        return self.copies.linked(short(_FULL_STOP.sub("", name), 60))

    def awaited(self) -> dict[int, Task]:
        """Who must move, and what for."""
        return {}

    def is_open(self) -> bool:
        return bool(self.awaited())

    def shortcut(self, seat: int) -> Choice | None:
        """One tap with which a nudged person can clear this."""
        return None

    def play_for(self, seat: int, asked: bool) -> bool:
        """Move for someone absent: by their standing orders, or as the GM `asked`."""
        return False

    def skip(self, seat: int) -> None:
        """Go on without someone."""

    def narrated(self) -> None:
        """The GM has moved the story on."""

    def replied(self, said: Said) -> None:
        """A reply to its card that is a post, not a move."""

    def post(self, chat: int = 0, **details: Any) -> Message:
        """Put the card at the foot of a chat, by default the group. An older copy retires."""
        home = self.copies.home
        chat = chat or home
        for copy in self.copies.live:
            if copy.chat == chat and is_main(copy):
                self.uow.mail.retire(copy)
        return self.copies.enqueue(chat, self.row.topic if chat == home else 0, **details)


def load(uow: UnitOfWork, row: PromptRow) -> Prompt[Any]:
    return uow.prompts.get(row.id) or uow.host.registry.prompts[row.kind](uow, row)


def prompt_of(uow: UnitOfWork, copy: Message | None) -> Prompt[Any] | None:
    """The prompt that a message shows."""
    row = uow.session.get(PromptRow, copy.prompt) if copy and copy.prompt else None
    return load(uow, row) if row else None


def numbered(table: Table, number: int) -> Prompt[Any] | None:
    row = table.uow.session.one(PromptRow, game=table.game.id, number=number)
    return load(table.uow, row) if row else None


def open_prompts(table: Table) -> list[Prompt[Any]]:
    """Oldest first, as they stood when last settled."""
    uow = table.uow
    if not table.prompts_loaded:
        for row in uow.session.find(PromptRow, game=table.game.id, open=True):
            load(uow, row)
        table.prompts_loaded = True
    game, loaded = table.game.id, sorted(uow.prompts.items())
    return [each for _id, each in loaded if each.row.open and each.row.game == game]


def open_of[P: Prompt[Any]](table: Table, kind: type[P]) -> list[P]:
    return [prompt for prompt in open_prompts(table) if isinstance(prompt, kind)]


def open_cards(table: Table) -> list[SharedPrompt[Any]]:
    return open_of(table, SharedPrompt)


def make_room(table: Table) -> None:
    if sum(prompt.lasting for prompt in open_prompts(table)) >= MOST_OPEN:
        raise Refusal(
            _(
                "{most} prompts are open, which is the limit. Finish some: see /status.",
                most=MOST_OPEN,
            )
        )


def time_out(table: Table, timer: Timer) -> None:
    if prompt := numbered(table, timer.subject):
        prompt.move(prompt.on_timeout)
