"""Asking once whether to pause a table at which nobody moves."""

from core.cards import CLOSE, Card, Page, done
from core.engine.commands import shortcut
from core.engine.prompts import Blank
from core.engine.table import IDLE, Table
from core.features.waiting.reminders import Reminder
from core.i18n import _
from core.sheets import GM
from core.store.models import Timer
from core.timing.durations import say_duration


def check_idleness(table: Table, timer: Timer) -> None:
    if table.game.active_at + IDLE > table.uow.now:
        table.timers.set("idle", 0, table.game.active_at + IDLE)
    elif table.settings.pace:
        for person in table.seats.people(GM)[:1]:
            Idle.send(table, person, Blank(), table.game.topic)


class Idle(Reminder[Blank]):
    kind = "idle"
    State = Blank

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.timers.frozen or table.game.active_at + IDLE > self.uow.now:
            return None
        question = _(
            "{who}: nobody has moved for {duration}. Pause the game? I ask only once.",
            who=self.greeting(table),
            duration=say_duration(IDLE),
        )
        pause = shortcut(_("Pause the game"), table, "pause", to=CLOSE)
        return Card([question], [[pause, done(_("Keep going"))]], {GM})
