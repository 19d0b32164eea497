"""/me: a person's time zone, quiet hours and standing orders, for all their games."""

import re
from collections.abc import Callable
from functools import partial

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, grid, opens, setting
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Menu, R
from core.engine.unit_of_work import UnitOfWork
from core.features.me import zone_picker
from core.features.me.zone_picker import Zoning
from core.refusal import Refusal
from core.text import Text, bold
from core.timing.moments import read_time_of_day, say_moment, say_time_of_day
from core.timing.zones import say_zone

ROLLS = {"": "Never", "now": "At once", "deadline": "At deadline"}
AIMS = {"": "Ask me", "goal": "Goal first", "safety": "Safety first"}
NIGHTS = ((22, 8), (23, 7), (0, 9), (21, 6))


def me(uow: UnitOfWork, said: Said) -> None:
    menu, page = Me.create(uow, Zoning()), MAIN
    if hours := re.fullmatch(r"quiet(?: hours)?:? (.+)", said.words, re.I):
        menu.typed_hours(hours[1])
    elif said.words:
        page = zone_picker.typed_zone(menu.state, menu.set_zone, said.words).to or MAIN
    menu.copies.show(page)


class Me(Menu[Zoning]):
    kind = "me"
    State = Zoning

    def move(self, act: Callable[[], R]) -> R:
        for table in self.uow.my_tables():
            table.cards_stale = True  # a new standing order may apply to an open roll
        return super().move(act)

    def set_zone(self, zone: str) -> str:
        self.uow.me.zone = zone
        for table in self.uow.my_tables():
            if table.actor.is_gm and not table.settings.zone:
                table.settings.zone, table.board_stale = zone, True
        return f"It is {say_moment(self.uow.now, zone)} there."

    def set_hours(self, start: int, end: int) -> None:
        self.uow.me.quiet_from, self.uow.me.quiet_to = start, end

    def typed_hours(self, words: str) -> Answer:
        ends = re.split(r" ?- ?| to | until | till ", re.sub("(?i)^from ", "", words))
        if words.lower() in ("off", "none", "no"):
            self.set_hours(0, 0)
        elif len(ends) != 2:
            raise Refusal("Give a start and an end, such as 23:00-07:30, or say off.")
        else:
            start, end = map(read_time_of_day, ends)
            if (end - start) % (24 * 60) > 20 * 60 or (
                ends[0].isdigit() and end < start <= 12 * 60
            ):
                raise Refusal(
                    f"Do you mean from {say_time_of_day(start)}? "
                    "Write it like 22:00-08:00 or 10pm-8am, for up to 20 hours."
                )
            self.set_hours(start, end)
        return Answer(to=MAIN)

    def card(self, page: Page) -> Card:
        uow, person = self.uow, self.uow.me
        match page:
            case ("zone", *_):
                return zone_picker.page(self.state, self.set_zone, uow.now, page)
            case ("quiet",):
                nights = [
                    Choice(
                        f"{a:02}:00 to {b:02}:00",
                        f"{a}.{b}",
                        partial(self.set_hours, a * 60, b * 60),
                        MAIN,
                    )
                    for a, b in NIGHTS
                ]
                none = Choice("None", "none", partial(self.set_hours, 0, 0), MAIN)
                rows = [*grid(nights, 2), [opens("Other…", "hours"), none, back()]]
                return Card(["When must nothing of mine ring your phone?"], rows)
            case ("hours",):
                return Card(["From when to when? Such as: 23:30-07:00"], on_reply=self.typed_hours)
            case ("orders",):
                lines: list[Text] = [
                    bold("Standing orders"),
                    "When shall I roll for you? The deadline is the GM's, or after two nudges.",
                    "And how shall I assign your dice, or take a result?",
                    "I mark those moves, and never spend a help die or token.",
                ]
                rolls = [
                    setting(label, person.orders, "roll", value) for value, label in ROLLS.items()
                ]
                aims = [
                    setting(label, person.orders, "aim", value) for value, label in AIMS.items()
                ]
                return Card(lines, [rolls, aims, [back(), done()]])
        quiet = f"{say_time_of_day(person.quiet_from)} to {say_time_of_day(person.quiet_to)}"
        quiet = "none" if person.quiet_from == person.quiet_to else quiet
        zone = (
            f"{say_zone(person.zone)} ({say_moment(uow.now, person.zone)})"
            if person.zone
            else "not set"
        )
        lines = [
            bold(person.name),
            f"Time zone: {zone}",
            f"Quiet hours: {quiet}" + ", once your zone is set" * (not person.zone),
            f"Roll for me: {ROLLS[person.orders.roll].lower()}",
            f"Assign: {AIMS[person.orders.aim].lower()}",
        ]
        rows = [
            [opens("Time zone", "zone"), opens("Quiet hours", "quiet")],
            [opens("Standing orders", "orders"), shortcut("Away…", uow, "away")],
            [shortcut("Delete my data…", uow, "forgetme"), done()],
        ]
        return Card(lines, rows)
