"""/settings: how the GM runs the table."""

from collections.abc import Callable
from functools import partial

from core.cards import MAIN, Card, Choice, Page, back, done, grid, opens, switch, ticked
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Menu, R
from core.engine.table import Table
from core.features.admin.games import set_system
from core.features.clocks.editor import set_schedule
from core.features.me import zone_picker
from core.features.me.zone_picker import Zoning
from core.features.seats import seating
from core.features.sheets import trait_editor
from core.features.waiting import nudges
from core.refusal import Refusal
from core.sheets import GM
from core.systems import CONTENT
from core.text import Text, bold
from core.timing.durations import DAY, HOUR, WEEK, read_duration, say_duration
from core.timing.zones import say_zone
from core.typed import named

PACES = {
    "6 hours": 6 * HOUR,
    "12 hours": 12 * HOUR,
    "Daily": DAY,
    "3 days": 3 * DAY,
    "Weekly": WEEK,
    "Off": 0,
}


def settings(table: Table, said: Said) -> None:
    table.actor.require_gm("Your own settings are in /me.")
    Settings.offer(table, Zoning())


class Settings(Menu[Zoning]):
    kind = "settings"
    State = Zoning

    def move(self, act: Callable[[], R]) -> R:
        seating.seats_changed(self.table)  # any card may show what is set here
        return super().move(act)

    def card(self, page: Page) -> Card:
        card = self._page(page)
        card.who = {GM}
        return card

    def _page(self, page: Page) -> Card:
        table, settings = self.table, self.table.settings
        match page:
            case ("zone", *_):
                return zone_picker.page(self.state, self._set_zone, self.uow.now, page)
            case ("pace",):
                paces = [
                    Choice(
                        ticked(label, pace == settings.pace), label, partial(self._set_pace, pace)
                    )
                    for label, pace in PACES.items()
                ]
                weekends = Choice(
                    ticked("Weekends count", settings.weekends),
                    f"weekends.{settings.weekends}",
                    self._flip_weekends,
                )
                rows = [
                    *grid(paces, 3),
                    [weekends, opens("Other…", "pace", "typed")],
                    [back(), done()],
                ]
                return Card(
                    ["I nudge after this long, and again after as long. Then I ask you."], rows
                )
            case ("pace", "typed"):
                return Card(
                    ["After how long? Such as: 36h"],
                    on_reply=lambda w: self._set_pace(read_duration(w)),
                )
            case ("system",):
                systems = [
                    Choice(
                        ticked(each.title, name == table.game.system),
                        name,
                        partial(set_system, table, name),
                        MAIN,
                    )
                    for name, each in CONTENT.items()
                ]
                return Card(
                    ["This sets the menu, the sheet and Act. Every roll command still works."],
                    [systems, [back()]],
                )
            case ("title",):
                return Card(
                    ["What is the game called?"],
                    on_reply=lambda w: setattr(table.game, "title", named(w, "title")),
                )
        return trait_editor.page(table, page) or self._overview()

    def _overview(self) -> Card:
        table, settings = self.table, self.table.settings
        pace = f"after {say_duration(settings.pace)}" if settings.pace else "off"
        lines: list[Text] = [
            [bold(table.game.title), f" · {CONTENT[table.game.system].title}"],
            f"Nudges: {pace}" + ", weekends not counted" * (not settings.weekends),
            f"Time zone: {say_zone(settings.zone) if settings.zone else 'UTC'}",
            "Trust: players' proposals need no approval"
            if settings.trust
            else "You approve players' proposals",
            "Any post that I can see counts in a scene"
            if settings.any_post
            else "Replies count as posts in a scene",
        ]
        stop = ("Resume", "resume") if table.game.status == "paused" else ("Pause", "pause")
        rows = [
            [opens("Nudges", "pace"), opens("Time zone", "zone"), opens("Dice", "system")],
            [switch("Trust", settings, "trust"), switch("Any post counts", settings, "any_post")],
            [opens("Title", "title"), opens("Traits", "traits"), shortcut("People", table, "gm")],
            [shortcut(stop[0], table, stop[1]), shortcut("End…", table, "endgame"), done()],
        ]
        return Card(lines, rows)

    def _set_zone(self, zone: str) -> str:
        table = self.table
        table.settings.zone = zone
        for clock in table.clocks.all.values():
            if clock.schedule and clock.schedule.at is not None:
                set_schedule(table, clock, clock.schedule)
        return f"The table keeps the time of {say_zone(zone)}."

    def _set_pace(self, pace: float) -> str:
        if 0 < pace < HOUR:
            raise Refusal("Nudges come at most once an hour. Give a longer time.")
        self.table.settings.pace = pace
        nudges.start_over(self.table, self.table.seats.everyone)
        return f"I nudge after {say_duration(pace)}." if pace else "I won't nudge."

    def _flip_weekends(self) -> None:
        self.table.settings.weekends ^= True
        nudges.start_over(self.table, self.table.seats.everyone)
