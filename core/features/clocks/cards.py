"""What a table sees of its clocks: their cards, timed ticks, and pictures."""

from collections import Counter, defaultdict

from msgspec import Struct

from core.cards import MAIN, Card, Choice, Page, Wheel, opens
from core.effects import Tick
from core.engine.clocks import LARGEST, SMALLEST, clock_notes, count, say_clock, say_tick, shown
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.pages import moment
from core.engine.prompts import Menu, SharedPrompt, load, numbered
from core.engine.table import Table
from core.features.clocks import editor
from core.features.clocks.reading import read
from core.i18n import _, ngettext
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock, Person, PromptRow, Timer
from core.text import Mark, Text, bold, joined, mark
from core.timing.durations import HOUR

WHEELS_A_PICTURE = 6  # so that the caption has room for every name
REPLACEABLE = 47 * HOUR  # a bot can delete its messages for two days


class Remark(Struct, omit_defaults=True):
    """What the GM said under the latest tick. It shows until the clock moves on."""

    text: Mark | None = None
    filled: int = 0


class ClockCard(SharedPrompt[Remark]):
    """A clock's card in the group. The prompt has the clock's number."""

    kind = "clock"
    State = Remark

    def title(self) -> str:
        clock = self.table.clocks.all.get(self.number)
        return f"⏱ {clock.name}" if clock and not clock.secret else "⏱"

    def settle(self) -> None:
        """Older copies name the clock too, so they all go once it is secret."""
        clock = self.table.clocks.all.get(self.number)
        for copy in self.copies.all if clock and clock.secret else []:
            self.uow.mail.delete(copy)

    def card(self, page: Page) -> Card | None:
        table = self.table
        clock = table.clocks.all.get(self.number)
        if clock is None or clock.secret:
            return None
        if page != MAIN:
            return editor.page(table, page, top=True)
        still = clock.paused or table.timers.stands_still("tick")
        due = None if still else table.timers.due("tick", clock.number)
        remark = (self.state.filled == clock.filled and self.state.text) or ""
        timing = _("Next tick: {when}", when=moment(table, due)) if due else ""
        lines = [say_clock(clock), remark, timing]
        more = opens(_("More"), "clock", clock.number)
        return Card(lines, [[*editor.steps(table, clock), more]], {GM})

    def edited(self, said: Said) -> None:
        """The latest command about it can be mended, unless it was a tick, which is over."""
        table = self.table
        clock = table.clocks.all.get(self.number)
        if not (clock and said.command == "clock" and said.words and table.actor.is_gm):
            return
        wanted = read(said.text)
        taken = table.clocks.find(wanted.name) not in (None, clock.number)
        unclear = wanted.odd_name and wanted.name != clock.name
        secret = clock.secret or "secret" in wanted.flags
        if taken or unclear or secret or not SMALLEST <= (wanted.number or 0) <= LARGEST:
            raise Refusal(
                _("I can't apply that edit. Send a new /clock, or use the clock's buttons.")
            )
        editor.edit(table, clock, "name", wanted.name)
        editor.edit(table, clock, "size", wanted.number)
        if wanted.ending:
            clock.ending, clock.spoilers = wanted.ending, wanted.spoilers
        for flag in wanted.flags:
            if flag != "public":
                editor.edit(table, clock, flag, True)
        if wanted.at is not None:
            editor.show_count(table, clock, wanted.at)
        if wanted.schedule and wanted.schedule != clock.schedule:
            editor.set_schedule(table, clock, wanted.schedule)


def post_card(table: Table, clock: Clock, remark: Mark | None) -> None:
    card = numbered(table, clock.number) or ClockCard.create(table, Remark())
    card.row.number, card.state = clock.number, Remark(remark, clock.filled)
    row, uow = card.row, table.uow
    row.topic, row.chat, row.source, row.typed = table.topic, uow.chat, uow.message, uow.typed
    card.news = True
    card.touch()


def tick_on_schedule(table: Table, timer: Timer) -> None:
    """Every tick that is owed, on any clock of the game, lands at once, in one message."""
    now = table.uow.now
    lines: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
    for clock in table.clocks.all.values():
        since = (
            timer.due if clock.number == timer.subject else table.timers.due("tick", clock.number)
        )
        if clock.schedule and since and since <= now and not clock.paused:
            ticks, next_due = clock.schedule.catch_up(since, now, table.settings.zone)
            table.timers.set("tick", clock.number, next_due)
            table.clocks.tick(clock.number, ticks)
            landed = [change.effect for change in table.journal.record("tick").changes]
            if landed and isinstance(landed[0], Tick) and not table.clocks.filled[clock.number]:
                for place, reader in _audience(table, clock).items():
                    with table.uow.speaking_to(reader):
                        lines[place][clock.number] = say_tick(clock, landed[0].by)
    for (chat, topic), said in lines.items():
        Ticks.announce(table, chat, topic, said)


class LatestTicks(Struct):
    said: dict[int, str]  # by clock


class Ticks(Menu[LatestTicks]):
    """The line about timed ticks. Each takes the place of the last, while that can be deleted."""

    kind = "ticks"
    State = LatestTicks

    @classmethod
    def announce(cls, table: Table, chat: int, topic: int, said: dict[int, str]) -> None:
        uow = table.uow
        where = {"chat": chat, "source": 0, "topic": topic}
        for row in uow.session.find(PromptRow, game=table.game.id, kind=cls.kind, **where):
            last = load(uow, row)
            if all(not c.sent_id or uow.now - c.drawn_at < REPLACEABLE for c in last.copies.live):
                last.erase()
            else:
                uow.session.drop(row)
        cls.create(table, LatestTicks(said), **where).copies.enqueue(
            chat, topic, delivery_mode="silent"
        )

    def card(self, page: Page) -> Card:
        return Card([f"⏱ {said}" for said in self.state.said.values()])


def _audience(table: Table, clock: Clock) -> dict[tuple[int, int], Person | None]:
    """Each chat and topic that hears of it, with its reader if there is only one."""
    if clock.secret:
        return {(person.id, 0): person for person in table.seats.people(GM)}
    return {(table.game.chat, clock.topic): None}


def settle(table: Table) -> None:
    """Redraw the clocks that this update moved, and announce those that it filled."""
    clocks = table.clocks
    if not (clocks.moved or clocks.filled):
        return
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


def _say_full(clock: Clock, times: int) -> Mark:
    name, at = bold(clock.name), f"{0 if clock.down else clock.size}/{clock.size}"
    if clock.repeats:
        heading = _("⏰ {clock} has come round: {count}", clock=name, count=at)
    elif clock.down:
        heading = _("⏰ {clock} has run out: {count}", clock=name, count=at)
    else:
        heading = _("⏰ {clock} is full: {count}", clock=name, count=at)
    again = ngettext(
        "{count} time since the last message", "{count} times since the last message", times
    )
    return joined("\n", [heading, again * (times > 1), editor.say_ending(clock)])


def _announce_full(table: Table, clock: Clock, times: int) -> None:
    """GMs who read one language share a card, so that its ending is posted once."""
    table.journal.record("clock", _say_full(clock, times), audience=[GM] * clock.secret)
    told = table.seats.mention(GM) if not clock.secret and not table.actor.is_gm else ""
    wheel = Wheel(clock.name, 0 if clock.down else clock.size, clock.size)
    unposted = mark("", editor.say_ending(clock)) if clock.ending and clock.secret else ""
    pictures: dict[str, Picture] = {}
    for place, reader in _audience(table, clock).items():
        if (code := reader.language if reader else "") not in pictures:
            with table.uow.speaking_to(reader):
                caption = joined("\n", [_say_full(clock, times), told])
            pictures[code] = Picture.create(table, Snapshot(caption, [wheel], unposted))
        pictures[code].copies.enqueue(*place)


class Snapshot(Struct):
    """Clocks as they stood when their picture was asked for."""

    caption: Mark
    wheels: list[Wheel]
    unposted: str | Mark = ""  # a secret clock's ending, which is the GM's to post


class Picture(Menu[Snapshot]):
    kind = "picture"
    State = Snapshot

    def card(self, page: Page) -> Card:
        state = self.state
        post = Choice(_("Post the ending"), "post", self.post_ending)
        row = [post] if state.unposted else []
        edit = shortcut(_("Edit clocks"), self.table, "clock")
        return Card([state.caption], [[*row, edit]], {GM}, wheels=state.wheels)

    def post_ending(self) -> str:
        self.table.announce(self.state.unposted, "clock")
        self.state.unposted = ""
        return _("Posted in the group.")


def show_all(table: Table, said: Said) -> None:
    uow, clocks = table.uow, table.clocks.visible
    if not clocks:
        uow.reply(_("No clocks are showing. The GM starts one with /clock."))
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
