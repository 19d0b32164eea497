"""Lines and veils. Who added one is never stored."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.safety.x_card import anonymously
from core.refusal import Refusal
from core.sheets import GM
from core.text import Text, bold
from core.typed import limited, same

MOST_LINES = 50
LONGEST = 100  # characters


def _listed(table: Table, kind: str) -> list[str]:
    return table.settings.lines if kind == "line" else table.settings.veils


def add(table: Table, kind: str, words: str) -> None:
    listed, words = _listed(table, kind), limited(words, kind, LONGEST)
    if len(listed) >= MOST_LINES:
        raise Refusal(f"A table holds {MOST_LINES} {kind}s. The GM can remove one in /lines.")
    anonymously(table, f"Added, with no name. /lines lists the table's {kind}s.")
    if not same(words, listed):
        listed.append(words)
        listed.sort(key=str.casefold)  # so that the order says nothing of who came when
        table.uow.mail.enqueue(
            table.game.chat, table.topic, f"A {kind} has been added: {words}", game=table.game.id
        )


def lines(table: Table, said: Said) -> None:
    if said.command != "lines" and said.words:
        add(table, said.command, said.words)
    else:
        LinesAndVeils.offer(table, Unsorted(said.words and limited(said.words, "line", LONGEST)))


class Unsorted(Struct):
    words: str  # typed without saying which kind


class LinesAndVeils(Menu[Unsorted]):
    kind = "lines"
    State = Unsorted

    def card(self, page: Page) -> Card:
        table = self.table
        if typed := self.state.words:
            kinds = [
                Choice(label, kind, partial(self._add, kind, typed))
                for kind, label in (("line", "Line: never"), ("veil", "Veil: off screen"))
            ]
            return Card(
                [f"Is “{typed}” a line or a veil?"], [kinds, [done("Cancel")]], table.seats.everyone
            )
        match page:
            case ("add", "line" | "veil" as kind):
                return Card(
                    [f"What is the {kind}?"],
                    who=table.seats.everyone,
                    on_reply=partial(self._add, kind),
                )
            case ("remove",):
                choices = [
                    Choice(
                        f"Remove: {words}",
                        f"{kind}.{words}",
                        partial(_listed(table, kind).remove, words),
                    )
                    for kind in ("line", "veil")
                    for words in _listed(table, kind)
                ]
                return Card(
                    ["Remove one only if the table agrees."], [*grid(choices, 1), [done()]], {GM}
                )
        text: list[Text] = [
            [bold("Lines"), " (never in the game):", " none yet" * (not table.settings.lines)],
            *(f"• {words}" for words in table.settings.lines),
            [bold("Veils"), " (only off screen):", " none yet" * (not table.settings.veils)],
            *(f"• {words}" for words in table.settings.veils),
        ]
        adds = [Choice("Add one in private", start="lines")]
        if self.uow.private:
            adds = [opens("Add a line", "add", "line"), opens("Add a veil", "add", "veil")]
        remove = [opens("Remove…", "remove", who={GM})] * (
            table.actor.is_gm and bool(table.settings.lines + table.settings.veils)
        )
        return Card(text, [adds, [*remove, done("Close")]])

    def _add(self, kind: str, words: str) -> None:
        self.erase()
        add(self.table, kind, words)
