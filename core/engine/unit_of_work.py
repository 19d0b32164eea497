"""The context of one update, timer or drawing, whose changes are saved together or not at all."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from core import languages
from core.dice import Dice
from core.engine.events import Said, Sender
from core.engine.features import Registry
from core.engine.mail import REACTION, Mail
from core.engine.table import Table
from core.ephemerals import Ephemerals
from core.i18n import Language, _, language, redrawn, switch, using
from core.refusal import Refusal
from core.store.models import Game, Job, Message, Opening, Person, Place, Seat
from core.store.session import Session, recall
from core.text import DRAWN, Text
lazy from core.engine.prompts import Prompt

COMMAND = "/"  # starts the `typed` of a command, for as long as it stands in the chat


@dataclass
class Host:
    """What the game is given from outside."""

    registry: Registry
    dice: Dice
    paced: bool = True
    groups: frozenset[int] = frozenset()  # if any, the only ones served
    username: str = ""  # the bot's, once Telegram has said
    ephemerals: Ephemerals = field(default_factory=Ephemerals)
    language: Language = field(default_factory=language)  # where nobody has chosen one


class UnitOfWork:
    def __init__(self, host: Host, now: float) -> None:
        self.host = host
        self.now = now
        self.session = Session()
        self.mail = Mail(self)
        self.person: Person | None = None
        self.chat = self.topic = self.message = 0
        self.chat_title = self.typed = ""
        self.said: Said | None = None  # an answer in full, for questions that keep formatting
        self.tapped: Message | None = None  # the copy whose button is being handled
        self.opening: Opening | None = None
        self.tables: dict[int, Table] = {}
        self.prompts: dict[int, Prompt[Any]] = {}
        self.touched: dict[int, Prompt[Any]] = {}
        self.quiet_groups: dict[int, bool] = {}  # as far as has been asked
        self.has_jobs = self.became_reachable = False

    def close(self) -> None:
        """Its parts refer to each other, and would otherwise wait for the garbage collector."""
        for each in (*self.prompts.values(), *self.tables.values(), self):
            vars(each).clear()

    @property
    def private(self) -> bool:
        return self.chat > 0

    @property
    def user(self) -> int:
        return self.person.id if self.person else 0

    @property
    def me(self) -> Person:
        if self.person is None:
            raise Refusal(_("I can't tell who you are. Send that again under your own name."))
        return self.person

    def identify(self, sender: Sender, remember: bool = True) -> None:
        """Set the acting user. Bystanders who only chat aren't stored."""
        person = self.session.get(Person, sender.id)
        if person is None and remember:
            person = self.session.add(Person, id=sender.id, name=sender.name)
        username = sender.username.lower()
        if username and (person is None or person.username != username):
            for former in self.session.find(Person, username=username):
                former.username = ""
        if person:
            person.name, person.username = sender.name, username
            person.app_language = (
                languages.nearest(sender.language) if sender.language else person.app_language
            )
            if person.language:
                DRAWN.set({})
            if self.private and not person.reachable:
                person.reachable = self.became_reachable = True
        self.person = person

    def table(self, game: int) -> Table:
        if game not in self.tables:
            row = self.session.get(Game, game)
            if row is None:
                raise Refusal(_("That game has been deleted. Start another with /newgame."))
            self.tables[game] = Table(self, row)
        return self.tables[game]

    def my_tables(self, ended: bool = False) -> list[Table]:
        return self.tables_of(self.user, ended)

    def tables_of(self, user: int, ended: bool = False) -> list[Table]:
        games = {seat.game: None for seat in self.session.find(Seat, user=user) if not seat.gone}
        wanted = ("playing", "paused", "ended") if ended else ("playing", "paused")
        return [table for table in map(self.table, games) if table.game.status in wanted]

    def language(self, code: str) -> Language:
        return languages.load(code) if code else self.host.language

    def speak(self, table: Table | None = None) -> None:
        """From here on, draw texts in a table's language, or else in this chat's."""
        if table is None and self.private:
            person = self.session.get(Person, self.chat)
            self.speak_own(person.language if person else "")
        else:
            switch(self.language(table.settings.language if table else self.group_language()))

    def speak_own(self, code: str) -> None:
        """With no choice of their own, a person follows their table, or with none their app."""
        if not code and self.private and (person := self.session.get(Person, self.chat)):
            code = next(
                (t.settings.language for t in self.tables_of(person.id)), person.app_language
            )
        switch(self.language(code if code or self.private else self.group_language()))

    def group_language(self) -> str:
        places = self.session.find(Place, chat=self.chat)
        for place in [each for each in places if each.topic == self.topic] or places:
            return self.table(place.game).settings.language
        chosen: str | None = recall(f"language {self.chat}")
        return chosen or (self.person.app_language if self.person else "")

    def speaking_to(self, person: Person | None) -> AbstractContextManager[None]:
        """For drawing what only this person will see."""
        return using(languages.load(person.language) if person and person.language else language())

    def for_actor(self, text: Text) -> Text:
        """A text of this move's, in the acting user's own language."""
        if not (self.person and self.person.language):
            return text
        with self.speaking_to(self.person):
            return redrawn(text)

    def reply(self, text: Text) -> Message:
        """Answer the acting user. In a group only they see it, where that can be done."""
        text = self.for_actor(text)
        return self.mail.enqueue(self.chat, self.topic, text, personal=True, reply_to=self.message)

    def confirm(self, text: Text) -> None:
        """Say that it is done: by a reaction to their message, or else in these words."""
        self.reply(text).delivery_mode = REACTION if self.message else ""

    def reply_to_all(self, text: Text) -> Message:
        """Answer with something that the whole chat must see, or that must last."""
        return self.mail.enqueue(self.chat, self.topic, text, reply_to=self.message)

    def job(self, what: str, chat: int, detail: str = "", prompt: int | None = None) -> None:
        self.session.add(Job, what=what, chat=chat, detail=detail, prompt=prompt)
        self.has_jobs = True
