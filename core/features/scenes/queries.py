"""A player's question for the GM, which waits like any other prompt."""

from msgspec import Struct

from core.cards import Card, Choice, Page
from core.engine.events import Said
from core.engine.prompts import SharedPrompt, make_room
from core.engine.table import Table
from core.features.scenes.prose import unspoiled
from core.i18n import _
from core.sheets import GM
from core.tasks import Task
from core.text import Text, bold, mark, short
from core.typed import covered, limited, spoilers


class QueryState(Struct, omit_defaults=True):
    seat: int
    words: str
    closed: bool = False
    answered: bool = False
    answer: str = ""  # a link to it
    spoilers: list[str] = []


class Query(SharedPrompt[QueryState]):
    kind = "query"
    State = QueryState

    def title(self) -> str:
        words = unspoiled(covered(self.state.words, self.state.spoilers))
        return f"❓ {self.table.seats.name(self.state.seat)}: {short(words, 40)}"

    def asks(self) -> Text:
        name, state = bold(self.table.seats.name(self.state.seat)), self.state
        return _(
            "❓ {name} asks: {question}", name=name, question=covered(state.words, state.spoilers)
        )

    def awaited(self) -> dict[int, Task]:
        return {} if self.state.closed else {GM: Task.ANSWER}

    def card(self, page: Page) -> Card | None:
        """Once answered it is part of the story. Closed in any other way, it goes."""
        state = self.state
        if state.answered or state.answer:
            name, question = (
                self.table.seats.mention(state.seat),
                covered(state.words, state.spoilers),
            )
            status = mark("message", _("answered"), state.answer) if state.answer else _("answered")
            return Card([["❓ ", name, ": ", question, " · ", status]])
        if state.closed:
            return None
        return Card([self.asks(), _("Reply to answer.")], [[self.shortcut(GM)]], {GM, state.seat})

    def shortcut(self, seat: int) -> Choice:
        return Choice(_("Answered"), "close", self.cancel)

    def cancel(self) -> None:
        self.state.closed = True

    def replied(self, said: Said) -> None:
        if self.table.actor.is_gm and not self.state.closed:
            self.state.closed = self.state.answered = self.news = True
            self.state.answer = "" if self.uow.private else said.link


def ask_gm(table: Table, words: str) -> None:
    assert table.uow.said
    make_room(table)
    words, hidden = limited(words, _("Question"), 1000), spoilers(table.uow.said.text)
    Query.create(table, QueryState(table.actor.number, words, spoilers=hidden))
