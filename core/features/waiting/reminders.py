"""Messages that someone didn't ask for. They wait for waking hours, and prefer private chat."""

from typing import Any, Self

from msgspec import Struct

from core.cards import MAIN
from core.engine.prompts import Menu, load
from core.engine.seats import mention
from core.engine.table import Table
from core.store.models import Message, Person, PromptRow
from core.text import Text, bold
from core.timing.durations import HOUR

REMINDER = -1  # stands for the command's message, so that a person's reminders can be looked up


class Reminder[S: Struct](Menu[S]):
    delivery_mode = "waking"
    across_games = False  # in private chat, it belongs to no one game

    @classmethod
    def send(cls, table: Table, person: Person, state: S, topic: int) -> Self:
        gameless = cls.across_games and person.reachable
        at = table.uow if gameless else table
        reminder = cls.create(at, state, topic=topic, chat=person.id, source=REMINDER)
        where = (person.id, 0) if person.reachable else (table.game.chat, topic)
        reminder.copies.enqueue(*where, MAIN, owner=person.id, delivery_mode=cls.delivery_mode)
        return reminder

    @classmethod
    def sent_to(cls, table: Table, person: Person) -> list[Self]:
        """Those about this game, or about all of theirs."""
        rows = table.uow.session.find(PromptRow, chat=person.id, source=REMINDER)
        found = (load(table.uow, row) for row in rows if row.game in (None, table.game.id))
        return [each for each in found if isinstance(each, cls) and not each.erased]

    @property
    def unsent(self) -> bool:
        return any(copy.sent_id is None and copy.due is not None for copy in self.copies.live)

    @property
    def fresh(self) -> bool:
        """Unsent or just sent, so that it can say more without ringing again."""
        return self.unsent or any(self.uow.now - c.drawn_at < HOUR for c in self.copies.live)

    def undeliverable(self, copy: Message) -> None:
        copy.chat, copy.topic, copy.sent_id, copy.due = self.copies.home, self.row.topic, None, None
        self.uow.mail.redraw(copy)

    def greeting(self, table: Table) -> Text:
        """In the group it names the person; in private, the game."""
        uow = self.uow
        if uow.private or not uow.person:
            return bold(table.game.title)
        return mention(uow.person.name, uow.person.id)


def redraw(table: Table, seat: int) -> None:
    """A reminder with nothing left to say is deleted when it is next drawn."""
    for person in table.seats.people(seat):
        for reminder in Reminder[Any].sent_to(table, person):
            reminder.touch()
