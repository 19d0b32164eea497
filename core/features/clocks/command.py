"""/clock: starting and ticking clocks, typed or by buttons."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from core.cards import MAIN, Card, Choice, Page, done, grid, opens
from core.engine.clocks import LARGEST, SMALLEST, count, say_clock, shown
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.clocks import editor as clock_editor
from core.features.clocks.cards import post_card
from core.features.clocks.reading import Wanted, read
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock
from core.typed import alike, same


def clock(table: Table, said: Said) -> None:
    table.actor.require_gm("/clocks shows them.")
    if said.words:
        carry_out(table, _read(table, said.words))
    else:
        ClockMenu.offer(table, Wanted())


def _read(table: Table, words: str) -> Wanted:
    return read(words, [each.name for each in table.clocks.all.values()])


def carry_out(table: Table, wanted: Wanted) -> None:
    if "secret" in wanted.flags and not table.uow.private:
        why = "The group can read that, so it is no secret. Send it to me in private instead."
        link_to_private_chat(table.uow, why, "clock")
        return
    known = table.clocks.all.get(table.clocks.find(wanted.name) or 0)
    counted = known and wanted.at is not None and wanted.number == known.size
    if known and (wanted.number is None or counted) and wanted.verb != "remove":
        _change(table, known, wanted)
    elif known and known.secret and not table.uow.private:
        link_to_private_chat(table.uow, "Let's do that in private.", "clock")
    elif known and wanted.verb == "remove":
        ClockMenu.offer(table, Wanted(), ("clock", known.number, "remove"))
    elif not known and SMALLEST <= (wanted.number or 0) <= LARGEST:
        _start(table, wanted, wanted.number or 0)
    else:
        ClockMenu.offer(table, wanted, ("which",))


def _start(table: Table, wanted: Wanted, size: int) -> None:
    if table.clocks.find(wanted.name):
        raise Refusal("That clock has been started already. /clock edits it.")
    if table.uow.private and not {"secret", "public"} & set(wanted.flags):
        ClockMenu.offer(table, structs.replace(wanted, number=size), ("seen",))
        return
    clock = table.clocks.all[table.clocks.start(wanted.name, size)]
    secret = "secret" in wanted.flags
    table.journal.record(
        "clock", f"New clock: {clock.name}, {size} segments", audience=[GM] * secret
    )
    _change(table, clock, wanted)


def _change(table: Table, clock: Clock, wanted: Wanted) -> None:
    for flag in wanted.flags:
        clock_editor.edit(table, clock, "secret" if flag == "public" else flag, flag != "public")
    if wanted.verb in ("pause", "resume"):
        clock_editor.edit(table, clock, "paused", wanted.verb == "pause")
    if wanted.by is None:  # under a tick, a second line is only a remark
        clock.ending = wanted.ending or clock.ending
    if wanted.schedule:
        clock_editor.set_schedule(table, clock, wanted.schedule)
    value = shown(clock) if wanted.at is None else wanted.at
    clock_editor.show_count(table, clock, value + (wanted.by or 0))
    if not clock.secret:
        post_card(table, clock)
    if table.uow.private:
        ClockMenu.offer(table, Wanted(), ("clock", clock.number))
    elif clock.secret:
        table.uow.mail.enqueue(table.uow.user, 0, say_clock(clock), game=table.game.id)


class ClockMenu(Menu[Wanted]):
    kind = "clocks"
    State = Wanted

    def card(self, page: Page) -> Card | None:
        table = self.table
        match page:
            case ("which",):
                return self._which()
            case ("seen",):
                ways = [
                    Choice(label, flag, partial(self._carry_out, self.state, flag))
                    for flag, label in (("secret", "Keep it secret"), ("public", "Show the group"))
                ]
                return Card([f"Who sees “{self.state.name}”?"], [ways, [done("Cancel")]], {GM})
            case ("new", *secret):
                question = "What is it called? You can add more, as in: Alarm 6 every 12h"
                return Card([question], who={GM}, on_reply=partial(self._named, bool(secret)))
        if page != MAIN:
            return clock_editor.page(table, page)
        clocks = [
            opens(f"{count(each)} {each.name}", "clock", each.number)
            for each in table.clocks.visible
        ]
        secret_one = Choice("Secret clock…", start="clock")
        if self.uow.private:
            secret_one = opens("Secret clock…", "new", "secret")
        rows = [[opens("New clock…", "new"), secret_one], *grid(clocks, 1), [done("Close")]]
        return Card(["Start a clock, or pick one to edit."], rows, {GM})

    def _named(self, secret: bool, words: str) -> None:
        self._carry_out(_read(self.table, words), *["secret"] * secret)

    def _carry_out(self, wanted: Wanted, *flags: str) -> None:
        wanted.flags += flags
        self.erase()
        carry_out(self.table, wanted)

    def edited(self, said: Said) -> None:
        if said.command == "clock" and said.words and self.table.actor.is_gm:
            if not self.state.name:
                raise Refusal("That clock has been dealt with. Change it by its buttons.")
            self._carry_out(_read(self.table, said.words))

    def _which(self) -> Card:
        """Whatever the typed form left open."""
        table, wanted = self.table, self.state
        number, clocks = wanted.number or 0, {each.name: each for each in table.clocks.visible}

        def way(label: str, act: Callable[[], None]) -> Choice:
            def take() -> None:
                self.erase()
                act()

            return Choice(label, label, take)

        def change(clock: Clock, **fields: int | None) -> Callable[[], None]:
            return partial(_change, table, clock, structs.replace(wanted, **fields))

        def resize(clock: Clock) -> None:
            clock_editor.edit(table, clock, "size", number)
            _change(table, clock, wanted)

        if known := clocks.get(same(wanted.name, clocks) or ""):
            question = f"{known.name} is at {count(known)}. What does {number} mean?"
            ways = [way(f"Tick +{number}", change(known, by=number, at=None))]
            ways += [way(f"Set to {number}", change(known, at=number))] * (number <= known.size)
            ways += [way(f"{number} segments", partial(resize, known))] * (
                SMALLEST <= number <= LARGEST
            )
            return Card([question], [ways, [done("Cancel")]], {GM})
        near = [way(name, change(clocks[name])) for name in alike(wanted.name, clocks)]
        sizes = [
            way(str(n), partial(_start, table, wanted, n)) for n in (2, 3, 4, 6, 8, 10, 12, 24)
        ]
        lines = [
            f"A clock has {SMALLEST} to {LARGEST} segments, not {number}."
            * (wanted.number is not None),
            f"No clock is called “{wanted.name}” yet. Start it, with how many segments?",
        ]
        return Card(lines, [*grid(near, 2), *grid(sizes, 4), [done("Cancel")]], {GM})
