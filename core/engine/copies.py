"""The messages that show one prompt: its card in the group, and people's menus for it."""

from functools import cached_property
from typing import Any

from core.cards import MAIN, Page
from core.engine.buttons import write_page
from core.store.models import Message
from core.text import Text, mark
lazy from core.engine.prompts import Prompt


class Copies:
    def __init__(self, prompt: Prompt[Any]) -> None:
        self.prompt = prompt
        self.uow = prompt.uow
        self.row = prompt.row

    @cached_property
    def all(self) -> list[Message]:
        return self.uow.session.find(Message, prompt=self.row.id)

    @property
    def live(self) -> list[Message]:
        return [copy for copy in self.all if copy.status == "live"]

    @property
    def home(self) -> int:
        """The chat where its card belongs."""
        return self.prompt.table.game.chat if self.row.game else self.row.chat

    def linked(self, text: Text) -> Text:
        """The text, as a link to the card."""
        for copy in self.live:
            if copy.chat == self.home and copy.sent_id and is_main(copy):
                return mark("message", text, f"{copy.chat}/{copy.topic}/{copy.sent_id}")
        return text

    def enqueue(self, chat: int, topic: int, page: Page = MAIN, **details: Any) -> Message:
        copies = self.all
        copy = self.uow.mail.enqueue(
            chat, topic, game=self.row.game, prompt=self.row.id, page=write_page(page), **details
        )
        copies.append(copy)
        return copy

    def show(self, page: Page = MAIN, preface: Text = ()) -> Message:
        """Open a page for the acting user, in the chat where they are."""
        uow = self.uow
        self.prompt.touch()
        preface = uow.for_actor(preface)
        return self.enqueue(uow.chat, uow.topic, page, personal=True, owner=uow.user, text=preface)


def is_main(copy: Message) -> bool:
    """Whether it shows the card that everyone shares."""
    return not copy.owner and not copy.page
