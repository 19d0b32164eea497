"""The life of a glitch roll, which its three kinds share."""

import re
from collections.abc import Sequence
from functools import partial

from core.cards import MAIN, Card, Choice, Keyboard, Page, done, grid, opens
from core.effects import Luck
from core.sheets import GM
from core.systems.base import Aim, Call, Roll, Table
from core.systems.glitch import before, editor, results, rules, typed
from core.systems.glitch.bargain import Bargain
from core.systems.glitch.stakes import COST_LIMIT, Stakes, pool_size
from core.tasks import Task
from core.text import Text, short


class GlitchRoll(Roll[Stakes]):
    State = Stakes

    def __init__(self, table: Table, state: Stakes) -> None:
        super().__init__(table, state)
        self.bargain = Bargain(table, state)

    @classmethod
    def called(cls, table: Table, call: Call) -> Stakes:
        seat = call.seats[0]
        bargain = Bargain(table, Stakes(cls.command, seat, GM if table.actor.is_gm else seat))
        typed.read_call(bargain, call.words)
        bargain.advance()
        return bargain.stakes

    def settle(self) -> None:
        self.bargain.advance()

    def rollers(self) -> list[int]:
        return [self.state.seat]

    def subject(self) -> str:
        trait = self.state.terms.trait
        return self.table.traits.name(trait) if trait else self.state.kind.title

    def gist(self) -> str:
        return self.state.description

    def doubted(self) -> list[str]:
        return [doubt.words for doubt in self.state.doubts]

    def reconsider(self) -> None:
        self.state.roll_if_approved = None

    def card(self, page: Page) -> Card | None:
        table, stakes = self.table, self.state
        if stakes.negotiable:
            return before.card(self.bargain) if page == MAIN else editor.page(self.bargain, page)
        if stakes.stage == "reopened":
            return self._reopened(page)
        return results.card(table, stakes) if page == MAIN else results.page(table, stakes, page)

    def _reopened(self, page: Page) -> Card | None:
        """The dice stand, but the GM can mend how they are read."""
        table, stakes, bargain = self.table, self.state, self.bargain
        if page == ("clock",):
            rows = [*grid(editor.clocks(bargain), 2), [done()]]
            return Card(["Which clock does the progress fill?"], rows, {GM})
        land = partial(results.land, table, stakes)
        accept = Choice("Accept result", "land", land, who=stakes.both, style="primary")
        rows = [[accept], editor.risks(bargain), [editor.edge(bargain), opens("Clock…", "clock")]]
        lines = [*results.lines(table, stakes), "Undone: none of this counts until accepted."]
        return Card(lines, rows, {GM}) if page == MAIN else None

    def more(self) -> Keyboard:
        if self.state.negotiable:
            return editor.more(self.bargain)
        return results.more(self.table, self.state)

    def awaited(self) -> dict[int, Task]:
        stakes = self.state
        if stakes.doubts:
            return {stakes.doubts[0].seat: Task.SET_STAKES}
        if stakes.owes:
            return {GM: Task.NAME_CONSEQUENCE if stakes.kind.risky else Task.NAME_TROUBLE}
        return {
            "draft": {stakes.author: Task.SET_STAKES},
            "asked": {GM: Task.APPROVE},
            "ready": {stakes.seat: Task.ROLL},
            "reopened": {GM: Task.ACCEPT_RESULT},
        }.get(stakes.stage, {})

    def stakes(self) -> object:
        stakes = self.state
        return stakes.dice or (stakes.terms, stakes.edge, pool_size(self.table, stakes))

    def rolled(self) -> bool:
        return bool(self.state.dice)

    def result(self) -> Sequence[Text]:
        over = self.state.stage in ("done", "backed out")
        return results.lines(self.table, self.state) if over else []

    def luck(self) -> list[Luck]:
        stakes = self.state
        if not stakes.dice:
            return []
        odds = rules.odds(len(stakes.dice), stakes.edge)
        chance = 1 - odds.results[rules.ERROR] / odds.ways
        return [Luck(stakes.seat, chance, stakes.result != rules.ERROR)]

    def roll_for(self, seat: int) -> bool:
        ready = seat == self.state.seat and self.bargain.can_roll
        if ready:
            self.bargain.roll()
        return ready

    def finish_for(self, seat: int, aim: Aim) -> bool:
        """The dice leave the player nothing to choose."""
        return False

    def replied(self, words: str, private: bool) -> bool:
        """A few words name the cost. A sentence is narration, unless the GM says otherwise."""
        if not (self.state.owes and self.table.actor.is_gm and words):
            return False
        names = len(words.split()) <= 5 and not re.search(r"[!?,\n]|\. ", words)
        if names:
            results.name_cost(self.table, self.state, words)
        else:
            self.state.narration = short(" ".join(words.split()), COST_LIMIT)
        return names

    def reopen(self) -> None:
        stakes = self.state
        stakes.paid, stakes.lost, stakes.narration = None, None, ""
        stakes.stage = "reopened" if stakes.dice else "ready" if stakes.agreed else "draft"

    def unroll(self) -> None:
        self.state.dice = []
        self.reopen()


class Encounter(GlitchRoll):
    command = "encounter"
    about = "Call or propose a glitch roll with a risk"


class Organize(GlitchRoll):
    command = "organize"
    about = "Call or propose a roll for the enclave"


class Downtime(GlitchRoll):
    command = "downtime"
    about = "Call or propose a safe roll for progress"
