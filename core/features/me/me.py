"""/me: a person's time zone, quiet hours and standing orders, for all their games."""

from collections.abc import Callable
from functools import partial

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, grid, opens, setting
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.unit_of_work import UnitOfWork
from core.features.me import zone_picker
from core.features.me.table_zone import set_table_zone
from core.features.me.zone_picker import Zoning
from core.i18n import N_, _, pgettext
from core.keyword_patterns import pattern
from core.sheets import GM
from core.text import Text, bold
from core.timing.hours import read_quiet_hours
from core.timing.moments import say_moment, say_time_of_day
from core.timing.zones import say_zone

# For each standing order: its button, and its line on the main page.
ROLLS = {
    "": (N_("Never"), N_("Roll for me: never")),
    "now": (N_("At once"), N_("Roll for me: at once")),
    "deadline": (N_("At deadline"), N_("Roll for me: at deadline")),
}
AIMS = {
    "": (N_("Ask me"), N_("Assign: ask me")),
    "goal": (N_("Goal first"), N_("Assign: goal first")),
    "safety": (N_("Safety first"), N_("Assign: safety first")),
}
NIGHTS = ((22, 8), (23, 7), (0, 9), (21, 6))

_TYPED = (
    r"(?:<<time ?zone|zone>>:? )?(?P<zone>.*?)"
    r"(?:[,; ]*\b(?P<quiet><<quiet hours|quiet>>):?(?: (?P<hours>.+))?)?"
)


def me(uow: UnitOfWork, said: Said) -> None:
    """A zone, quiet hours, or a zone and then quiet hours."""
    menu, page = Me.create(uow, Zoning()), MAIN
    typed = pattern(_TYPED, "people").fullmatch(" ".join(said.words.split()))
    assert typed
    if typed["hours"]:
        menu.typed_hours(typed["hours"])
    elif typed["quiet"]:
        page = ("quiet",)
    if typed["zone"]:
        page = zone_picker.typed_zone(menu.state, menu.set_zone, typed["zone"]).to or page
    menu.copies.show(page)


class Me(Menu[Zoning]):
    """The menu of a person's own settings."""

    kind = "me"
    State = Zoning

    def move[R](self, act: Callable[[], R]) -> R:
        for table in self.uow.my_tables():
            table.cards_stale = True  # a new standing order may apply to an open roll
        return super().move(act)

    def set_zone(self, zone: str) -> str:
        """A table follows its GM, unless it keeps a zone of its own or another GM's."""
        old, self.uow.me.zone = self.uow.me.zone, zone
        for table in self.uow.my_tables():
            shared = any(person.zone == old for person in table.seats.people(GM))
            follows = not table.settings.zone or (table.settings.zone == old and not shared)
            if table.actor.is_gm and follows:
                set_table_zone(table, zone)
        return _("It is {moment} there.", moment=say_moment(self.uow.now, zone))

    def set_hours(self, start: int, end: int) -> None:
        self.uow.me.quiet_from, self.uow.me.quiet_to = start, end

    def typed_hours(self, words: str) -> Answer:
        self.set_hours(*read_quiet_hours(words))
        return Answer(to=MAIN)

    def card(self, page: Page) -> Card:
        match page:
            case ("zone", *_rest):
                return zone_picker.page(self.state, self.set_zone, self.uow.now, page)
            case ("quiet",):
                return self._quiet_hours()
            case ("hours",):
                question = _("From when to when? Such as: 23:30-07:00")
                return Card([question], on_reply=self.typed_hours)
            case ("orders",):
                return self._orders()
        return self._overview()

    def _overview(self) -> Card:
        uow, person = self.uow, self.uow.me
        hours = _between(person.quiet_from, person.quiet_to)
        if person.zone:
            now = say_moment(uow.now, person.zone)
            zone = _("Time zone: {zone} ({moment})", zone=say_zone(person.zone), moment=now)
            quiet = _("Quiet hours: {hours}", hours=hours)
        else:
            zone = _("Time zone: not set")
            quiet = _("Quiet hours: {hours}, once your zone is set", hours=hours)
        lines: list[Text] = [
            bold(person.name),
            zone,
            _("Quiet hours: none") if person.quiet_from == person.quiet_to else quiet,
            _(ROLLS[person.orders.roll][1]),
            _(AIMS[person.orders.aim][1]),
        ]
        rows = [
            [opens(_("Time zone"), "zone"), opens(_("Quiet hours"), "quiet")],
            [opens(_("Standing orders"), "orders"), shortcut(_("Away…"), uow, "away")],
            [shortcut(_("🌐 Language"), uow, "language", "me")],
            [shortcut(_("Delete my data…"), uow, "forgetme"), done()],
        ]
        return Card(lines, rows)

    def _quiet_hours(self) -> Card:
        nights = [
            Choice(
                _between(a * 60, b * 60), f"{a}.{b}", partial(self.set_hours, a * 60, b * 60), MAIN
            )
            for a, b in NIGHTS
        ]
        none = Choice(pgettext("quiet hours", "None"), "none", partial(self.set_hours, 0, 0), MAIN)
        rows = [*grid(nights, 2), [opens(_("Other…"), "hours"), none, back()]]
        return Card([_("When must nothing of mine ring your phone?")], rows)

    def _orders(self) -> Card:
        lines: list[Text] = [
            bold(_("Standing orders")),
            _("When shall I roll for you? The deadline is the GM's, or after two nudges."),
            _("And how shall I assign your dice, or take a result?"),
            _("I mark those moves, and never spend a help die or token."),
        ]
        rows = [
            [setting(_(texts[0]), self.uow.me.orders, name, value) for value, texts in each.items()]
            for name, each in (("roll", ROLLS), ("aim", AIMS))
        ]
        return Card(lines, [*rows, [back(), done()]])


def _between(start: int, end: int) -> str:
    return pgettext(
        "times of day", "{start} to {end}", start=say_time_of_day(start), end=say_time_of_day(end)
    )
