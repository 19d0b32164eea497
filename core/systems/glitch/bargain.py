"""The moves by which player and GM agree on a roll."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from core.refusal import Refusal
from core.sheets import GM
from core.systems.asks import started
from core.systems.base import Table
from core.systems.glitch import results
from core.systems.glitch.rules import MOST_ASSETS
from core.systems.glitch.stakes import Stakes, Terms, pool_size
from core.typed import alike


@dataclass
class Bargain:
    table: Table
    stakes: Stakes

    @property
    def can_roll(self) -> bool:
        stakes = self.stakes
        settled = stakes.stage == "ready" and not (stakes.needs_approval or stakes.doubts)
        return settled and pool_size(self.table, stakes) > 0

    @property
    def approval_rolls(self) -> bool:
        """A player who would roll on some terms has agreed to better ones, never to worse."""
        now, then = self.stakes.terms, self.stakes.roll_if_approved
        if then is None or now.risk > then.risk or now.variables < then.variables:
            return False
        return replace(now, risk=then.risk, variables=then.variables, reason=then.reason) == then

    def advance(self) -> None:
        """Take every step that needs nobody's tap."""
        stakes = self.stakes
        if not stakes.negotiable or stakes.doubts or not stakes.terms.trait:
            return
        if stakes.stage == "draft":
            # A proposer gives their rating first, so that the GM's approval can roll.
            if stakes.typed_whole and (stakes.author == GM or pool_size(self.table, stakes)):
                self.send()
        elif self.table.trust or not stakes.needs_approval:
            self._agree()

    def change(self, **changes: Any) -> None:
        """The GM's change holds at once. A player's is a request."""
        stakes = self.stakes
        if self.table.actor.is_gm and stakes.agreed:
            stakes.agreed = replace(stakes.agreed, **changes)
        stakes.terms = replace(stakes.terms, **changes)

    def pick_trait(self, trait: str) -> None:
        stakes = self.stakes
        word, _, rest = stakes.description.partition(" ")
        if not stakes.terms.trait and alike(word, [self.table.traits.name(trait)]):
            stakes.description = rest
        self.change(trait=trait)

    def link(self, clock: int) -> None:
        self.change(clock=clock, project=None)

    def plan(self, name: str, size: int) -> None:
        """Link a new clock. A player's is started only when the roll is agreed."""
        if self.table.actor.is_gm:
            self.link(started(self.table, name, size))
        else:
            self.change(clock=0, project=(name, size))

    def use_asset(self, name: str, used: bool) -> None:
        assets = [each for each in self.stakes.assets if each != name]
        if used and len(assets) >= MOST_ASSETS:
            if "" not in assets:
                raise Refusal(f"A roll takes up to {MOST_ASSETS} assets. Untick one first.")
            assets.remove("")
        self._equip([*assets, name] if used else assets)

    def count_assets(self, count: int) -> None:
        self._equip([*sorted(self.stakes.assets, key=bool, reverse=True), *[""] * count][:count])

    def claim_edge(self, edge: bool, ability: str = "") -> None:
        self.stakes.edge, self.stakes.ability = edge, ability * edge
        self._equip(self.stakes.assets)

    def send(self, roll: bool = False) -> None:
        stakes = self.stakes
        stakes.stage, stakes.roll_if_approved = "asked", stakes.terms if roll else None
        if self.table.actor.is_gm or self.table.trust:
            self._agree()

    def approve(self, risk: int) -> str:
        self.change(risk=risk)
        rolls = self.approval_rolls
        self._agree()
        return results.cast(self.table, self.stakes) if rolls and self.can_roll else "Approved."

    def roll(self) -> str:
        self._agree()
        return results.cast(self.table, self.stakes)

    def restore(self, agreed: Terms) -> None:
        """Drop the player's requests."""
        self.stakes.terms = agreed
        self._agree()

    def back_out(self) -> None:
        self.stakes.stage, self.stakes.doubts = "backed out", []

    def sets_the_danger(self) -> set[int]:
        """Risk and cost are the GM's, though a player may suggest them in a proposal."""
        stakes = self.stakes
        proposing = stakes.author != GM and (stakes.agreed is None or self.table.trust)
        return stakes.both if proposing else {GM}

    def _equip(self, assets: list[str]) -> None:
        self.stakes.assets = assets
        if self.table.actor.number != self.stakes.seat:
            self.stakes.roll_if_approved = None

    def _agree(self) -> None:
        stakes = self.stakes
        if project := stakes.terms.project:
            self.link(started(self.table, *project))
        stakes.agreed, stakes.stage, stakes.roll_if_approved = stakes.terms, "ready", None
