"""Scenes that the GM prepares in private, to post now or later."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, opens
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.when import one_moment, say_when
from core.features.scenes import scenes
from core.features.scenes.prose import Prose, read_prose
from core.sheets import GM
from core.text import Text, bold, plain, short
from core.timing.durations import DAY, HOUR, say_duration


class Prepared(Struct):
    cast: list[int]
    prose: Prose
    title: str


class Draft(Menu[Prepared]):
    """A scene that only the GM has seen."""

    kind = "draft"
    lasting = True
    State = Prepared

    def title(self) -> str:
        return self.state.title or self.state.prose.title

    def is_open(self) -> bool:
        return True

    def card(self, page: Page) -> Card | None:
        table, now = self.table, self.uow.now
        if not (self.uow.private and table.actor.is_gm):
            return None
        if page == ("when",):
            question = "When shall I post it? Such as: tomorrow 9am, in 36h"
            return Card(
                [question], who={GM}, on_reply=lambda w: self._schedule(one_moment(table, w))
            )
        due = table.timers.due("post", self.number)
        lines: list[Text] = [
            bold(f"For {table.seats.names(self.state.cast) or 'everyone'} in {table.game.title}"),
            short(plain(self.state.prose.text), 600),
            "🖼 With its picture" * bool(self.state.prose.media),
            f"Scheduled for {say_when(table, due)}"
            if due
            else "Kept until you post it. /scene lists it.",
        ]
        spans = [
            Choice(
                f"In {say_duration(span)}", f"in.{span:.0f}", partial(self._schedule, now + span)
            )
            for span in (12 * HOUR, DAY)
        ]
        hold = Choice("Unschedule", "hold", partial(table.timers.clear, "post", self.number))
        rows = [
            [Choice("Post now", "post", self.on_timeout, style="primary")],
            [*spans, opens("Schedule…", "when")],
            [*[hold] * bool(due), Choice("Discard", "discard", self.cancel), done("Keep")],
        ]
        return Card(lines, rows, {GM})

    def _schedule(self, at: float) -> str:
        self.table.timers.set("post", self.number, at)
        return f"I'll post it on {say_when(self.table, at)}."

    def cancel(self) -> None:
        self.table.timers.clear("post", self.number)
        self.erase()

    def on_timeout(self) -> None:
        self.table.timers.clear("post", self.number)
        for copy in self.copies.live:
            self.uow.mail.enqueue(copy.chat, 0, f"Posted: {self.title()}", delivery_mode="silent")
        self.erase()
        scenes.start(self.table, self.state.cast, self.state.prose, self.state.title)

    def edited(self, said: Said) -> None:
        cast, prose, title = read_prose(self.table, said)
        if prose:
            self.state = Prepared(cast, prose, title)
            self.touch()
