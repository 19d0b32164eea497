"""A line in the group with a button that opens the private chat."""

from msgspec import Struct

from core.cards import Card, Choice, Page
from core.engine.prompts import Menu
from core.engine.unit_of_work import UnitOfWork
from core.i18n import _
from core.text import Mark, Text, mark


class LinkTarget(Struct):
    text: Mark
    start: str  # the command that it runs there


class PrivateChatLink(Menu[LinkTarget]):
    kind = "door"
    State = LinkTarget

    def card(self, page: Page) -> Card:
        way_in = Choice(_("Open private chat"), start=self.state.start, style="primary")
        return Card([self.state.text], [[way_in]])


def link_to_private_chat(
    uow: UnitOfWork, text: Text, start: str, chat: int = 0, topic: int = 0
) -> None:
    link = PrivateChatLink.create(uow, LinkTarget(mark("", text), start))
    if chat:
        link.copies.enqueue(chat, topic)
    else:
        link.copies.enqueue(uow.chat, uow.topic, personal=True, reply_to=uow.message)
