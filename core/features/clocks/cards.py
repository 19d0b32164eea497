"""What a table sees of its clocks: their cards, timed ticks, and pictures."""

from collections import Counter, defaultdict

from msgspec import Struct

from core.cards import MAIN, Card, Choice, Page, Wheel, opens
from core.engine.clocks import LARGEST, SMALLEST, clock_notes, count, say_clock, shown
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.pages import moment
from core.engine.prompts import Blank, Menu, SharedPrompt, numbered
from core.engine.table import Table
from core.features.clocks import editor as clock_editor
from core.features.clocks.reading import read
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock, Timer
from core.text import Mark, Text, bold, counted, joined

WHEELS_A_PICTURE = 6  # so that the caption has room for every name


class ClockCard(SharedPrompt[Blank]):
    """It has its clock's number."""

    kind = "clock"
    State = Blank

    def title(self) -> str:
        clock = self.table.clocks.all.get(self.number)
        return f"⏱ {clock.name}" if clock and not clock.secret else "⏱"

    def card(self, page: Page) -> Card | None:
        table = self.table
        clock = table.clocks.all.get(self.number)
        if clock is None or clock.secret:
            return None
        if page != MAIN:
            return clock_editor.page(table, page, top=True)
        still = clock.paused or table.timers.stands_still("tick")
        due = None if still else table.timers.due("tick", clock.number)
        lines: list[Text] = [say_clock(clock), ["Next tick: ", moment(table, due)] if due else ""]
        more = opens("More", "clock", clock.number)
        return Card(lines, [[*clock_editor.steps(table, clock), more]], {GM})

    def edited(self, said: Said) -> None:
        """The latest command about it can be mended, unless it was a tick, which is over."""
        table = self.table
        clock = table.clocks.all.get(self.number)
        if not (clock and said.command == "clock" and said.words and table.actor.is_gm):
            return
        wanted = read(said.words)
        taken = table.clocks.find(wanted.name) not in (None, clock.number)
        if taken or "secret" in wanted.flags or not SMALLEST <= (wanted.number or 0) <= LARGEST:
            raise Refusal("I can't apply that edit. Send a new /clock, or use the clock's buttons.")
        clock_editor.edit(table, clock, "name", wanted.name)
        clock_editor.edit(table, clock, "size", wanted.number)
        clock.ending = wanted.ending or clock.ending
        for flag in {"down", "repeats"}.intersection(wanted.flags):
            clock_editor.edit(table, clock, flag, True)
        if wanted.at is not None:
            clock_editor.show_count(table, clock, wanted.at)
        if wanted.schedule and wanted.schedule != clock.schedule:
            clock_editor.set_schedule(table, clock, wanted.schedule)


def post_card(table: Table, clock: Clock) -> None:
    card = numbered(table, clock.number)
    if card is None:
        card = ClockCard.create(table, Blank())
        card.row.number = clock.number
    row, uow = card.row, table.uow
    row.topic, row.chat, row.source, row.typed = table.topic, uow.chat, uow.message, uow.typed
    card.news = True
    card.touch()


def strike(table: Table, timer: Timer) -> None:
    """Every tick that is owed, on any clock of the game, lands at once, in one message."""
    now, lines = table.uow.now, defaultdict(list)
    for clock in table.clocks.all.values():
        since = (
            timer.due if clock.number == timer.subject else table.timers.due("tick", clock.number)
        )
        if clock.schedule and since and since <= now and not clock.paused:
            ticks, next_due = clock.schedule.catch_up(since, now, table.settings.zone)
            table.timers.set("tick", clock.number, next_due)
            table.clocks.tick(clock.number, ticks)
            changes = table.journal.record("tick").changes
            if changes and not table.clocks.filled[clock.number]:
                for place in _audience(table, clock):
                    lines[place].append(f"⏱ {changes[0].said}")
    for (chat, topic), said in lines.items():
        table.uow.mail.enqueue(
            chat, topic, "\n".join(said), game=table.game.id, delivery_mode="silent"
        )


def _audience(table: Table, clock: Clock) -> list[tuple[int, int]]:
    if clock.secret:
        return [(person.id, 0) for person in table.seats.people(GM)]
    return [(table.game.chat, clock.topic)]


def settle(table: Table) -> None:
    clocks = table.clocks
    moved, filled, clocks.moved, clocks.filled = clocks.moved, +clocks.filled, set(), Counter()
    for number in moved:
        clock = clocks.all.get(number)
        if clock:
            clocks.wind(clock)
        if card := numbered(table, number):
            card.touch()
        table.board_stale = True
    for number, times in filled.items():
        _announce_full(table, clocks.all[number], times)


def _announce_full(table: Table, clock: Clock, times: int) -> None:
    verb = "has come round" if clock.repeats else "has run out" if clock.down else "is full"
    end = 0 if clock.down else clock.size
    heading: Text = ["⏰ ", bold(clock.name), f" {verb}: {end}/{clock.size}"]
    again = f"{counted(times, 'time')} since the last message" * (times > 1)
    text = joined("\n", [heading, again, clock.ending])
    table.journal.record("clock", text, audience=[GM] * clock.secret)
    told = table.seats.mention(GM) if not clock.secret and not table.actor.is_gm else ""
    state = Snapshot(joined("\n", [text, told]), [Wheel(clock.name, end, clock.size)])
    state.unposted = clock.ending * clock.secret
    picture = Picture.create(table, state)
    for chat, topic in _audience(table, clock):
        picture.copies.enqueue(chat, topic)


class Snapshot(Struct):
    caption: Mark
    wheels: list[Wheel]
    unposted: str = ""  # a secret clock's ending, which is the GM's to post


class Picture(Menu[Snapshot]):
    kind = "picture"
    State = Snapshot

    def card(self, page: Page) -> Card:
        state = self.state
        post = Choice("Post the ending", "post", self.post_ending)
        row = [post] if state.unposted else []
        edit = shortcut("Edit clocks", self.table, "clock")
        return Card([state.caption], [[*row, edit]], {GM}, wheels=state.wheels)

    def post_ending(self) -> str:
        self.table.announce(self.state.unposted, "clock")
        self.state.unposted = ""
        return "Posted in the group."


def show_all(table: Table, said: Said) -> None:
    uow, clocks = table.uow, table.clocks.visible
    if not clocks:
        uow.reply("No clocks are showing. The GM starts one with /clock.")
    for first in range(0, len(clocks), WHEELS_A_PICTURE):
        some = clocks[first : first + WHEELS_A_PICTURE]
        lines: list[Text] = [
            f"{place}. " * (len(some) > 1)
            + " · ".join([f"{clock.name} {count(clock)}", *clock_notes(clock)])
            for place, clock in enumerate(some, start=1)
        ]
        wheels = [Wheel(clock.name, shown(clock), clock.size) for clock in some]
        Picture.create(table, Snapshot(joined("\n", lines), wheels)).copies.enqueue(
            uow.chat, uow.topic
        )
