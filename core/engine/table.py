"""A game, loaded for one update, with the acting user's permissions."""

from core.dice import Dice
from core.effects import Effect
from core.engine.changes import apply
from core.engine.clocks import Clocks
from core.engine.foes import Foes
from core.engine.journal import Journal
from core.engine.seats import Actor, Seats
from core.engine.timers import Timers
from core.engine.traits import Traits
from core.store.models import Game, Message
from core.text import Text
from core.timing.durations import WEEK
lazy from core.engine.unit_of_work import UnitOfWork

IDLE = 3 * WEEK  # after which the GM is asked whether to pause


class Table:
    def __init__(self, uow: UnitOfWork, game: Game) -> None:
        self.uow = uow
        self.game = game
        self.settings = game.settings
        self.seats = Seats(uow, game)
        self.actor = Actor(self.seats)
        self.traits = Traits(game.settings)
        self.clocks = Clocks(self)
        self.foes = Foes(self)
        self.timers = Timers(self)
        self.journal = Journal(self)
        self.prompts_loaded = False  # all the open ones are in `uow.prompts`
        self.board_stale = False
        self.cards_stale = False  # something that any open card may show has changed

    @property
    def dice(self) -> Dice:
        return self.uow.host.dice

    @property
    def trust(self) -> bool:
        return self.settings.trust

    @property
    def topic(self) -> int:
        """Where a new card goes: where it was asked for, or else beside the board."""
        return self.uow.topic if self.uow.chat == self.game.chat else self.game.topic

    def next_number(self) -> int:
        self.game.numbered += 1
        return self.game.numbered

    def apply(self, effect: Effect) -> None:
        apply(self, effect)

    def note_activity(self) -> None:
        if seat := self.actor.seat:
            self.game.active_at = seat.acted_at = self.uow.now
            if self.timers.due("idle", 0) is None and self.game.status != "ended":
                self.timers.set("idle", 0, self.uow.now + IDLE)

    def announce(self, text: Text, kind: str = "table") -> Message:
        """Tell the group, and the journal."""
        self.journal.record(kind, text)
        return self.uow.mail.enqueue(self.game.chat, self.topic, text, game=self.game.id)
