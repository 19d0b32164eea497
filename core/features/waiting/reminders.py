"""Messages that someone didn't ask for. They wait for waking hours, and prefer private chat."""

from typing import Self

from core.cards import MAIN
from core.engine.prompts import Menu, S, prompt_of
from core.engine.seats import mention
from core.engine.table import Table
from core.store.models import Message, Person
from core.store.session import GIVEN, prepared
from core.text import Text, bold
from core.timing.durations import HOUR

_unsent = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.sent_id.is_null(), Message.due.is_null(False))
    .where(Message.owner == GIVEN, Message.game == GIVEN)
)


class Reminder(Menu[S]):
    delivery_mode = "waking"

    @classmethod
    def send(cls, table: Table, person: Person, state: S, topic: int) -> Self:
        reminder = cls.create(table, state)
        reminder.row.topic, reminder.row.chat, reminder.row.source = topic, table.game.chat, 0
        where = (person.id, 0) if person.reachable else (table.game.chat, topic)
        reminder.copies.enqueue(*where, MAIN, owner=person.id, delivery_mode=cls.delivery_mode)
        return reminder

    def undeliverable(self, copy: Message) -> None:
        copy.chat, copy.topic, copy.sent_id, copy.due = self.copies.home, self.row.topic, None, None
        self.uow.mail.redraw(copy)

    def greeting(self) -> Text:
        """In the group it names the person; in private, the game."""
        uow = self.uow
        if uow.private or not uow.person:
            return bold(self.table.game.title)
        return mention(uow.person.name, uow.person.id)

    @classmethod
    def just_sent(cls, table: Table, person: Person) -> Self | None:
        """One that has rung already, and so can say more without ringing again."""
        uow, chat = table.uow, person.id if person.reachable else table.game.chat
        for copy in uow.mail.latest(chat, 5):
            theirs = copy.owner == person.id and copy.game == table.game.id
            fresh = theirs and copy.status == "live" and uow.now - copy.drawn_at < HOUR
            if fresh and isinstance(reminder := prompt_of(uow, copy), cls):
                return reminder
        return None

    @classmethod
    def queued(cls, table: Table, person: Person) -> Self | None:
        """One of these that hasn't gone out yet, and so can say more."""
        for chat in (person.id, table.game.chat):
            for copy in table.uow.session.hold(Message, _unsent(chat, person.id, table.game.id)):
                if isinstance(reminder := prompt_of(table.uow, copy), cls):
                    return reminder
        return None
