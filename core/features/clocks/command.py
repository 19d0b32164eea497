"""/clock: starting and ticking clocks, typed or by buttons."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from core.cards import MAIN, Card, Choice, Keyboard, Page, done, grid, opens
from core.engine.clocks import LARGEST, SMALLEST, count, say_clock, shown
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.clocks import editor
from core.features.clocks.cards import post_card
from core.features.clocks.reading import Flag, Wanted, read
from core.i18n import _, ngettext
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Clock
from core.text import Text
from core.typed import alike, same

USUAL_SIZES = (2, 3, 4, 6, 8, 10, 12, 24)


def clock(table: Table, said: Said) -> None:
    table.actor.require_gm(_("/clocks shows them."))
    if said.words:
        carry_out(table, _read(table, said.text))
    else:
        ClockMenu.offer(table, Wanted())


def _read(table: Table, text: Text) -> Wanted:
    return read(text, [each.name for each in table.clocks.all.values()])


def carry_out(table: Table, wanted: Wanted) -> None:
    if "secret" in wanted.flags and not table.uow.private:
        why = _("The group can read that, so it is no secret. Send it to me in private instead.")
        link_to_private_chat(table.uow, why, "clock")
        return
    known = table.clocks.called(wanted.name)
    counted = known and wanted.at is not None and wanted.number == known.size
    if known and (wanted.number is None or counted) and wanted.verb != "remove":
        _change(table, known, wanted)
    elif known and known.secret and not table.uow.private:
        link_to_private_chat(table.uow, _("Let's do that in private."), "clock")
    elif known and wanted.verb == "remove":
        ClockMenu.offer(table, Wanted(), ("clock", known.number, "remove"))
    elif not known and not wanted.odd_name and SMALLEST <= (wanted.number or 0) <= LARGEST:
        _start(table, wanted, wanted.number or 0)
    else:
        ClockMenu.offer(table, wanted, ("which",))


def _start(table: Table, wanted: Wanted, size: int) -> None:
    if table.clocks.find(wanted.name):
        raise Refusal(_("That clock has been started already. /clock edits it."))
    if table.uow.private and not {"secret", "public"} & set(wanted.flags):
        ClockMenu.offer(table, replace(wanted, number=size, odd_name=False), ("seen",))
        return
    clock = table.clocks.all[table.clocks.start(wanted.name, size)]
    text = ngettext(
        "New clock: {clock}, {count} segment",
        "New clock: {clock}, {count} segments",
        size,
        clock=clock.name,
    )
    table.journal.record("clock", text, audience=[GM] * ("secret" in wanted.flags))
    _change(table, clock, wanted)


def _change(table: Table, clock: Clock, wanted: Wanted) -> None:
    uow = table.uow
    for flag in wanted.flags:
        editor.edit(table, clock, "secret" if flag == "public" else flag, flag != "public")
    if wanted.verb in ("pause", "resume"):
        editor.edit(table, clock, "paused", wanted.verb == "pause")
    if wanted.ending:
        clock.ending, clock.spoilers = wanted.ending, wanted.spoilers
    if wanted.schedule:
        editor.set_schedule(table, clock, wanted.schedule)
    value = shown(clock) if wanted.at is None else wanted.at
    editor.show_count(table, clock, value + (wanted.by or 0))
    remark, aside = (
        editor.covered_lines(wanted.remark, wanted.spoilers),
        uow.private or clock.secret,
    )
    if wanted.remark and aside:  # said to the bot or of a secret, so the group isn't told
        table.journal.record("change")
        table.journal.record("clock", [f"⏱ {clock.name}: ", remark], audience=[GM])
        kept = _("Only the GM's /recap has your remark: {remark}", remark=remark)
        uow.mail.enqueue(uow.user, 0, uow.for_actor(kept), game=table.game.id)
    elif wanted.remark:
        table.journal.record("change", remark)
    table.note_activity()
    if not clock.secret:
        post_card(table, clock, remark if wanted.remark and not aside else None)
    if uow.private:
        ClockMenu.offer(table, Wanted(), ("clock", clock.number))
    elif clock.secret:
        with uow.speaking_to(uow.person):
            uow.mail.enqueue(uow.user, 0, say_clock(clock), game=table.game.id)


class ClockMenu(Menu[Wanted]):
    kind = "clocks"
    State = Wanted

    def card(self, page: Page) -> Card | None:
        table, wanted = self.table, self.state
        match page:
            case ("which",):
                clocks = {each.name: each for each in table.clocks.visible}
                known = clocks.get(same(wanted.name, clocks) or "")
                lines, rows = self._which_number(known) if known else self._which_clock()
                return Card(lines, [*rows, [done(_("Cancel"))]], {GM})
            case ("seen",):
                ways = [
                    Choice(_("Keep it secret"), "secret", partial(self._go, wanted, "secret")),
                    Choice(_("Show the group"), "public", partial(self._go, wanted, "public")),
                ]
                question = _("Who sees “{clock}”?", clock=wanted.name)
                return Card([question], [ways, [done(_("Cancel"))]], {GM})
            case ("new", *secret):
                question = _("What is it called? You can add more, as in: Alarm 6 every 12h")
                return Card([question], who={GM}, on_reply=partial(self._named, bool(secret)))
        if page != MAIN:
            return editor.page(table, page)
        listed = (opens(f"{count(c)} {c.name}", "clock", c.number) for c in table.clocks.visible)
        secret_one = Choice(_("Secret clock…"), start="clock")
        if self.uow.private:
            secret_one = opens(secret_one.label, "new", "secret")
        rows = [[opens(_("New clock…"), "new"), secret_one], *grid(listed, 1), [done(_("Close"))]]
        return Card([_("Start a clock, or pick one to edit.")], rows, {GM})

    def _named(self, secret: bool, words: str) -> None:
        wanted = _read(self.table, editor.reply_text(self.table, words))
        self._go(wanted, "secret" if secret else None)

    def _go(self, wanted: Wanted, flag: Flag | None = None) -> None:
        wanted.flags += [flag] if flag else []
        self.erase()
        carry_out(self.table, wanted)

    def edited(self, said: Said) -> None:
        if said.command == "clock" and said.words and self.table.actor.is_gm:
            if not self.state.name:
                raise Refusal(_("That clock has been dealt with. Change it by its buttons."))
            self._go(_read(self.table, said.text))

    def _way(self, label: str, move: str, act: Callable[[], None]) -> Choice:
        def take() -> None:
            self.erase()
            act()

        return Choice(label, move, take)

    def _which_number(self, clock: Clock) -> tuple[list[str], Keyboard]:
        """What an unsigned number means for a clock that is running."""
        table, wanted, n = self.table, self.state, self.state.number or 0

        def resize() -> None:
            editor.edit(table, clock, "size", n)
            _change(table, clock, wanted)

        ticked = replace(wanted, by=n, ending="", remark=wanted.ending)
        tick = partial(_change, table, clock, ticked)
        set_to = partial(_change, table, clock, replace(wanted, at=n))
        typed = f"{wanted.at}/{n}"
        size, ways = _("Set to {count}", count=typed), []
        if wanted.at is None:
            typed, size = str(n), _segments(n)
            ways.append(self._way(_("Tick +{count}", count=n), "tick", tick))
            ways += [self._way(_("Set to {count}", count=n), "set", set_to)] * (n <= clock.size)
        ways += [self._way(size, "resize", resize)] * (SMALLEST <= n <= LARGEST)
        question = _(
            "{clock} is at {count}. What does {typed} mean?",
            clock=clock.name,
            count=count(clock),
            typed=typed,
        )
        return [question, "" if ways else _size_limits(n)], [ways]

    def _which_clock(self) -> tuple[list[str], Keyboard]:
        """A name that no clock has: a slip for one that is running, or a new one."""
        table, wanted, n = self.table, self.state, self.state.number
        clocks = {each.name: each.number for each in table.clocks.visible}
        near = [
            Choice(name, f"clock.{clocks[name]}", partial(self._go, replace(wanted, name=name)))
            for name in alike(wanted.name, clocks)
            if not wanted.odd_name  # which would lose the rest of it
        ]
        if n and SMALLEST <= n <= LARGEST:
            start = self._way(_segments(n), str(n), partial(_start, table, wanted, n))
            question = _(
                "Start a clock called “{clock}”? If not, send it again.", clock=wanted.name
            )
            return [question], [[start]]
        sizes = [
            self._way(str(size), str(size), partial(_start, table, wanted, size))
            for size in USUAL_SIZES
            if size >= (wanted.at or 0)
        ]
        question = _(
            "No clock is called “{clock}” yet. Start it, with how many segments?", clock=wanted.name
        )
        return ["" if n is None else _size_limits(n), question], [*grid(near, 2), *grid(sizes, 4)]


def _segments(size: int) -> str:
    return ngettext("{count} segment", "{count} segments", size)


def _size_limits(size: int) -> str:
    return _(
        "A clock has {few} to {most} segments, not {size}.", few=SMALLEST, most=LARGEST, size=size
    )
