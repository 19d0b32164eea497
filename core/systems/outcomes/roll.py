"""The life of an action roll."""

import re
from collections.abc import Sequence

from core.cards import MAIN, Card, Keyboard, Page
from core.effects import Luck
from core.sheets import GM
from core.systems.base import Aim, Call, Roll, Table
from core.systems.outcomes import before, editor, results, rules, typed
from core.systems.outcomes.bargain import Bargain
from core.systems.outcomes.stakes import OUTCOME_LIMIT, Stakes, dots
from core.tasks import Task
from core.text import Text, short
from core.typed import leading


class ActionRoll(Roll[Stakes]):
    command = "action"
    about = "Call or propose an outcome roll"
    assigns = True
    State = Stakes

    @classmethod
    def called(cls, table: Table, call: Call) -> Stakes:
        stakes = Stakes(call.seats[0], GM if table.actor.is_gm else call.seats[0])
        typed.read_call(table, stakes, call.words)
        Bargain(table, stakes).advance()
        return stakes

    @classmethod
    def attempt(cls, table: Table, words: str) -> str:
        if re.search(r"^[+=-]", words, re.M):
            return words
        action, _ = leading(words, table.traits.of("actions").values())
        goal = " ".join(words.split())
        description = short(goal, 900) * (len(goal) > OUTCOME_LIMIT)
        return f"{action or ''} {description}\n+ {short(goal, OUTCOME_LIMIT)}".lstrip(" ")

    @property
    def bargain(self) -> Bargain:
        return Bargain(self.table, self.state)

    @property
    def negotiable(self) -> bool:
        return self.state.stage in ("draft", "asked", "ready")

    def rollers(self) -> list[int]:
        return [self.state.seat]

    def subject(self) -> str:
        return self.table.traits.name(self.state.action) if self.state.action else "Action roll"

    def gist(self) -> str:
        return self.state.description or next((each.name for each in self.state.outcomes), "")

    def doubted(self) -> list[str]:
        return [doubt.words for doubt in self.state.doubts if doubt.about != "line"]

    def reconsider(self) -> None:
        self.state.roll_if_approved = ""

    def settle(self) -> None:
        if self.state.stage == "draft":
            self.bargain.advance()

    def card(self, page: Page) -> Card | None:
        if page != MAIN:
            return editor.page(self.bargain, page) if self.negotiable else None
        if self.negotiable:
            return before.card(self.bargain)
        if self.state.stage == "rolled":
            return results.assigning(self.table, self.state)
        return results.result(self.table, self.state)

    def more(self) -> Keyboard:
        return editor.more(self.bargain) if self.negotiable else []

    def awaited(self) -> dict[int, Task]:
        stakes = self.state
        if self.negotiable and (stakes.doubts or stakes.stage == "draft"):
            return {self.bargain.editor: Task.SET_STAKES}
        return {
            "asked": {GM: Task.APPROVE},
            "ready": {stakes.seat: Task.ROLL},
            "rolled": {stakes.seat: Task.ASSIGN},
        }.get(stakes.stage, {})

    def stakes(self) -> object:
        stakes = self.state
        # Once cast, the dice are what a tap agrees to.
        return stakes.dice or (self.bargain.fingerprint(), stakes.effect, dots(self.table, stakes))

    def rolled(self) -> bool:
        return bool(self.state.dice)

    def result(self) -> Sequence[Text]:
        over = self.state.stage in ("done", "backed out")
        return results.result_lines(self.table, self.state) if over else []

    def luck(self) -> list[Luck]:
        stakes = self.state
        if not stakes.dice:
            return []
        missing = len(stakes.pairs)
        chance = rules.chance(len(stakes.dice) - missing, missing, 1, 4)
        return [Luck(stakes.seat, float(chance), max(stakes.dice) >= 4)]

    def roll_for(self, seat: int) -> bool:
        ready = seat == self.state.seat and self.bargain.can_roll
        if ready:
            results.cast(self.table, self.state)
        return ready

    def finish_for(self, seat: int, aim: Aim) -> bool:
        waiting = seat == self.state.seat and self.state.stage == "rolled"
        if waiting:
            results.assign_by_aim(self.table, self.state, aim)
        return waiting

    def reopen(self) -> None:
        stakes = self.state
        stakes.given, stakes.lessened, stakes.by_hand = {}, [], False
        stakes.stage = "rolled" if stakes.dice else "ready" if stakes.agreed_action else "draft"

    def unroll(self) -> None:
        self.state.dice, self.state.pairs = [], []
        self.reopen()
