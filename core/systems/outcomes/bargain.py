"""The moves by which player and GM agree what is at stake."""

from dataclasses import dataclass
from functools import partial

import msgspec

from core.cards import Choice, ticked
from core.sheets import GM
from core.systems.asks import started
from core.systems.base import Table
from core.systems.outcomes import results
from core.systems.outcomes.stakes import (
    Outcome,
    Stakes,
    dots,
)
from core.typed import alike


@dataclass
class Bargain:
    table: Table
    stakes: Stakes

    def fingerprint(self) -> str:
        """Everything that a roll agrees to, apart from the effect."""
        stakes = self.stakes
        terms = stakes.action, stakes.forced, stakes.outcomes, stakes.bonuses
        return msgspec.json.encode(terms).decode()

    @property
    def rated(self) -> bool:
        return dots(self.table, self.stakes) is not None

    @property
    def can_roll(self) -> bool:
        stakes = self.stakes
        return (
            stakes.stage == "ready" and self.rated and not (stakes.needs_approval or stakes.doubts)
        )

    def advance(self) -> None:
        """Take every step that needs nobody's tap."""
        stakes = self.stakes
        if stakes.doubts or not stakes.action:
            return
        # A proposer gives their rating first, so that the GM's approval can roll.
        whole = stakes.typed_whole and stakes.outcomes and (stakes.author == GM or self.rated)
        if stakes.stage == "draft" and whole:
            self.send()
        elif stakes.stage != "draft" and self.table.trust:
            self._accept()

    def send(self, roll: bool = False) -> None:
        stakes = self.stakes
        stakes.stage = "asked"
        stakes.roll_if_approved = self.fingerprint() if roll else ""
        if self.table.actor.is_gm or self.table.trust:
            self._accept()

    def approve(self, effect: int) -> str:
        stakes = self.stakes
        # A player who would roll on these terms hasn't agreed to worse ones.
        roll = stakes.roll_if_approved == self.fingerprint() and effect >= stakes.effect
        stakes.effect = effect
        self._accept()
        return results.cast(self.table, stakes) if roll and self.can_roll else "Approved."

    def _accept(self) -> None:
        stakes = self.stakes
        for request in stakes.requests:
            request.proposed = False
            if isinstance(request, Outcome) and request.wanted:
                request.auto = request.wanted = False
        for outcome in stakes.outcomes:
            if outcome.planned:
                outcome.link(started(self.table, *outcome.planned))
                outcome.planned = None
        stakes.agreed_action, stakes.stage, stakes.roll_if_approved = stakes.action, "ready", ""

    def turn_down(self, number: int) -> None:
        stakes = self.stakes
        request = next(each for each in stakes.requests if each.number == number)
        if isinstance(request, Outcome) and not request.proposed:
            request.wanted = False
        else:
            stakes.drop(request)
        if not stakes.needs_approval:
            stakes.stage, stakes.roll_if_approved = "ready", ""

    def withdraw(self) -> None:
        self.stakes.action = self.stakes.agreed_action
        for request in self.stakes.requests:
            self.turn_down(request.number)
        self._accept()

    def pick_action(self, action: str) -> None:
        stakes = self.stakes
        word, _, rest = stakes.description.partition(" ")
        if not stakes.action and alike(word, [self.table.traits.name(action)]):
            stakes.description = rest
        stakes.action = action
        if self.table.actor.is_gm and stakes.agreed_action:
            stakes.agreed_action = action
        self.advance()

    def roll(self) -> str:
        self._accept()
        return results.cast(self.table, self.stakes)

    def back_out(self) -> None:
        self.stakes.stage = "backed out"

    def give_in(self) -> None:
        self.withdraw()
        results.resolve(self.table, self.stakes, {})

    def offers(self) -> list[Choice]:
        """What the player may take or leave: optional and automatic outcomes, and abilities."""
        stakes = self.stakes

        def toggle(outcome: Outcome, flag: str, verb: str, on: bool) -> Choice:
            def flip() -> None:
                setattr(outcome, flag, on)
                self.advance()

            return Choice(f"{verb}: {outcome.name}", f"{flag}.{outcome.number}.{on}", flip)

        offers = []
        for each in stakes.outcomes:
            if each.optional:
                verb = "Accept" if each.refused else "Refuse"
                offers.append(toggle(each, "refused", verb, not each.refused))
            if each.auto and not each.wanted:
                offers.append(toggle(each, "wanted", "Roll for", True))
        for ability in self.table.seats.sheet(stakes.seat).noted("ability"):
            used = next((each for each in stakes.bonuses if each.reason == ability.name), None)
            use = partial(stakes.add_bonus, 1, ability.name, False)
            label = ticked(f"+1d {ability.name}", bool(used))
            offers.append(Choice(label, label, partial(stakes.drop, used) if used else use))
        return offers

    @property
    def editor(self) -> int:
        """Who settles a doubt: the author of a draft, and later whoever raised it."""
        stakes = self.stakes
        if stakes.stage == "draft":
            return stakes.author
        return stakes.seat if stakes.stage == "ready" and stakes.requests else GM
