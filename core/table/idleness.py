"""Asking once whether to pause a table at which nobody moves."""

from core.cards import CLOSE, Card, Page, done
from core.sheets import GM
from core.table.commands import shortcut
from core.table.prompts import Blank
from core.table.reminders import Reminder
from core.table.table import IDLE, Table
from core.timing.durations import say_duration


def check_idleness(table: Table) -> None:
    if table.game.active_at + IDLE > table.turn.now:
        table.timers.set("idle", 0, table.game.active_at + IDLE)
    elif table.house.pace:
        for person in table.people(GM)[:1]:
            Idle.send(table, person, Blank(), table.game.topic)


class Idle(Reminder[Blank]):
    kind = "idle"
    State = Blank

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.timers.frozen or table.game.active_at + IDLE > self.turn.now:
            return None
        question = f": nobody has moved for {say_duration(IDLE)}. Pause the game? I ask only once."
        pause = shortcut("Pause the game", table, "pause", to=CLOSE)
        return Card([[self.greeting(), question]], [[pause, done("Keep going")]], {GM})
