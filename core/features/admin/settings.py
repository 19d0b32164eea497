"""/settings: how the GM runs the table."""

from collections.abc import Callable
from functools import partial

from core.cards import MAIN, Card, Choice, Page, back, done, grid, opens, switch, ticked
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.admin import pausing, round_length
from core.features.admin.games import system_picker
from core.features.language import menu as language
from core.features.me import zone_picker
from core.features.me.table_zone import set_table_zone
from core.features.me.zone_picker import Zoning
from core.features.seats import seating
from core.features.sheets import trait_editor
from core.features.waiting import schedule
from core.i18n import N_, _, pgettext
from core.refusal import Refusal
from core.sheets import GM
from core.systems import CONTENT
from core.text import Text, bold
from core.timing.durations import DAY, HOUR, WEEK, read_duration, say_duration
from core.timing.zones import say_zone
from core.typed import named

PACES = {
    6 * HOUR: N_("6 hours"),
    12 * HOUR: N_("12 hours"),
    DAY: N_("Daily"),
    3 * DAY: N_("3 days"),
    WEEK: N_("Weekly"),
    0: N_("Off"),
}


def settings(table: Table, said: Said) -> None:
    table.actor.require_gm(_("Your own settings are in /me."))
    Settings.offer(table, Zoning())


class Settings(Menu[Zoning]):
    kind = "settings"
    State = Zoning

    def move[R](self, act: Callable[[], R]) -> R:
        seating.seats_changed(self.table)  # any card may show what is set here
        return super().move(act)

    def card(self, page: Page) -> Card:
        card = self._page(page)
        card.who = {GM}
        return card

    def _page(self, page: Page) -> Card:
        table, settings = self.table, self.table.settings
        match page:
            case ("zone", *_steps):
                return zone_picker.page(self.state, self._set_zone, self.uow.now, page)
            case ("pace",):
                paces = [
                    Choice(
                        ticked(_(label), pace == settings.pace),
                        f"pace.{pace:.0f}",
                        partial(self._set_pace, pace),
                    )
                    for pace, label in PACES.items()
                ]
                weekends = Choice(
                    ticked(_("Weekends count"), settings.weekends),
                    f"weekends.{settings.weekends}",
                    self._flip_weekends,
                )
                rows = [
                    *grid(paces, 3),
                    [weekends, opens(_("Other…"), "pace", "typed")],
                    [back(), done()],
                ]
                return Card(
                    [_("I nudge after this long, and again after as long. Then I ask you.")], rows
                )
            case ("pace", "typed"):
                return Card(
                    [_("After how long? Such as: 36h")],
                    on_reply=lambda w: self._set_pace(read_duration(w)),
                )
            case ("system",):
                return Card(
                    [_("This sets the menu, the sheet and Act. Every roll command still works.")],
                    [*system_picker(table, MAIN), [back()]],
                )
            case ("chat",):
                lines = [
                    _("Tidy: as an admin, I delete commands and answers once they are spent."),
                    _("Personal menus: only you see your menus, where Telegram allows it."),
                ]
                switches = [
                    switch(_("Tidy"), settings, "tidy"),
                    switch(_("Personal menus"), settings, "personal_menus"),
                ]
                return Card(lines, [switches, [back(), done()]])
            case ("title",):
                return Card(
                    [_("What is the game called?")],
                    on_reply=lambda w: setattr(table.game, "title", named(w, _("Title"))),
                )
        pages = (each.page(table, page) for each in (round_length, pausing, trait_editor))
        return next(filter(None, pages), None) or self._overview()

    def _overview(self) -> Card:
        table, settings = self.table, self.table.settings
        if not settings.pace:
            pace = _("Nudges: off")
        elif settings.weekends:
            pace = _("Nudges: after {duration}", duration=say_duration(settings.pace))
        else:
            pace = _(
                "Nudges: after {duration}, weekends not counted",
                duration=say_duration(settings.pace),
            )
        lines: list[Text] = [
            [bold(table.game.title), " · ", _(CONTENT[table.game.system].title)],
            pace,
            round_length.line(table),
            _("Time zone: {zone}", zone=say_zone(settings.zone) if settings.zone else "UTC"),
            _("Trust: players' proposals need no approval")
            if settings.trust
            else _("You approve players' proposals"),
            _("Any post that I can see counts in a scene")
            if settings.any_post
            else _("Replies count as posts in a scene"),
        ]
        stop = (_("Resume"), "resume") if table.game.status == "paused" else (_("Pause"), "pause")
        rows = [
            [
                opens(_("Nudges"), "pace"),
                opens(_("Time zone"), "zone"),
                opens(pgettext("the system", "Dice"), "system"),
            ],
            [
                switch(_("Trust"), settings, "trust"),
                switch(_("Any post counts"), settings, "any_post"),
            ],
            [
                opens(_("Title"), "title"),
                opens(_("Traits"), "traits"),
                shortcut(_("People"), table, "gm"),
            ],
            *grid([*self._options(), opens(_("Tidy and menus"), "chat")], 1),
            [round_length.button(), opens(_("Pause until…"), "pause")],
            [language.table_button(table)],
            [shortcut(stop[0], table, stop[1]), shortcut(_("End…"), table, "endgame"), done()],
        ]
        return Card(lines, rows)

    def _options(self) -> list[Choice]:
        """The dice system's optional rules."""
        settings = self.table.settings

        def option(id: str, label: str) -> Choice:
            on = id in settings.options
            chosen = sorted({*settings.options} ^ {id})
            flip = partial(setattr, settings, "options", chosen)
            return Choice(ticked(_(label), on), f"option.{id}.{not on}", flip)

        return [option(*each) for each in CONTENT[self.table.game.system].options.items()]

    def _set_zone(self, zone: str) -> str:
        set_table_zone(self.table, zone)
        return _("The table keeps the time of {zone}.", zone=say_zone(zone))

    def _set_pace(self, pace: float) -> str:
        if 0 < pace < HOUR:
            raise Refusal(_("Nudges come at most once an hour. Give a longer time."))
        self.table.settings.pace = pace
        schedule.start_over(self.table, self.table.seats.everyone)
        return (
            _("I nudge after {duration}.", duration=say_duration(pace))
            if pace
            else _("I won't nudge.")
        )

    def _flip_weekends(self) -> None:
        self.table.settings.weekends ^= True
        schedule.start_over(self.table, self.table.seats.everyone)
