"""A line in the group with a button that opens the private chat."""

from msgspec import Struct

from core.cards import Card, Choice, Page
from core.table.prompts import Menu
from core.table.turn import Turn
from core.text import Mark, Text, mark


class Doorway(Struct):
    text: Mark
    start: str  # the command that it runs there


class Door(Menu[Doorway]):
    kind = "door"
    State = Doorway

    def card(self, page: Page) -> Card:
        way_in = Choice("Open private chat", start=self.state.start, style="primary")
        return Card([self.state.text], [[way_in]])


def show_door(turn: Turn, text: Text, start: str, chat: int = 0, topic: int = 0) -> None:
    door = Door.create(turn, Doorway(mark("", text), start))
    if chat:
        door.owe(chat, topic)
    else:
        door.owe(turn.chat, turn.topic, reply_to=turn.message)
