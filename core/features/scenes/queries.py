"""A player's question for the GM, which waits like any other prompt."""

from msgspec import Struct

from core.cards import Card, Choice, Page
from core.engine.events import Said
from core.engine.prompts import SharedPrompt, make_room
from core.engine.table import Table
from core.sheets import GM
from core.tasks import Task
from core.text import Text, bold, mark, short
from core.typed import limited


class Asked(Struct, omit_defaults=True):
    seat: int
    words: str
    closed: bool = False
    answer: str = ""  # a link to it


class Query(SharedPrompt[Asked]):
    kind = "query"
    State = Asked

    def title(self) -> str:
        return f"❓ {self.table.seats.name(self.state.seat)}: {short(self.state.words, 40)}"

    def awaited(self) -> dict[int, Task]:
        return {} if self.state.closed else {GM: Task.ANSWER}

    def card(self, page: Page) -> Card:
        table, state = self.table, self.state
        if state.closed:
            answered: Text = mark("message", "answered", state.answer) if state.answer else "done"
            return Card(
                [
                    [
                        "❓ ",
                        table.seats.mention(state.seat),
                        f": {short(state.words, 80)} · ",
                        answered,
                    ]
                ]
            )
        lines: list[Text] = [
            ["❓ ", bold(table.seats.name(state.seat)), f" asks: {state.words}"],
            "Reply to answer.",
        ]
        return Card(lines, [[self.shortcut(GM)]], {GM, state.seat})

    def shortcut(self, seat: int) -> Choice:
        return Choice("Answered", "answered", self.cancel)

    def cancel(self) -> None:
        self.state.closed = True

    def replied(self, said: Said) -> None:
        if self.table.actor.is_gm and not self.state.closed:
            self.state.closed, self.news = True, True
            self.state.answer = "" if self.uow.private else said.link


def ask_gm(table: Table, words: str) -> None:
    make_room(table)
    Query.create(table, Asked(table.actor.number, limited(words, "question", 1000)))
