"""The action roll: its moves, and its card."""

import re
from collections import Counter
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.cards import MAIN, Answer, Card, Choice, Keyboard, Page, done, grid, opens, ticked
from core.effects import Luck
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems import content
from core.systems.base import Aim, Table, require
from core.systems.negotiation import ClockLink, Request, numbered
from core.systems.outcomes import editor, results, rules, stress, wording
from core.systems.outcomes.terms import (
    GREAT,
    LIMITED,
    MOST_BONUSES,
    MOST_DICE,
    MOST_HARM,
    MOST_OUTCOMES,
    OUTCOME_LIMIT,
    STANDARD,
    ActionState,
    ActionTerms,
    Bonus,
    Outcome,
    Sign,
)
from core.systems.outcomes.typed import ActionReader
from core.systems.solo import SoloRoll, say_faces
from core.tasks import Task
from core.text import Text, short
from core.typed import NAME_LIMIT, leading, limited

ACTIONS = content.load("outcomes").traits["actions"]
_APPROVE_AS = {LIMITED: N_("As limited"), STANDARD: N_("As standard"), GREAT: N_("As great")}


class ActionRoll(SoloRoll[ActionState, ActionTerms]):
    command = "action"
    about = N_("Call or propose an outcome roll")
    title = N_("Action roll")
    assigns = attacks = True
    State = ActionState
    blank = ActionTerms()
    traits = ACTIONS
    last_word = ("trait",)

    # Typing it

    @classmethod
    def attempt(cls, table: Table, words: str) -> str:
        if re.search(r"^[+=-]", words, re.M):
            return words
        action, _rest = leading(words, table.traits.typed(ACTIONS.id))
        goal = " ".join(words.split())
        description = short(goal, 900) * (len(goal) > OUTCOME_LIMIT)
        return f"{action or ''} {description}\n+ {short(goal, OUTCOME_LIMIT)}".lstrip(" ")

    def reader(self) -> ActionReader:
        return ActionReader(self)

    def read(self, words: str) -> None:
        self.reader().command(words)
        self._limit_dice(self.rating or 0)
        self.state.typed_whole = bool(self.terms.outcomes or self.state.unclear)

    def aim_at(self, foe: ClockLink, goal: str) -> None:
        self.add("outcomes", lambda number: Outcome(number, "+", goal, foe))

    # Its terms

    @property
    def pool(self) -> tuple[int, int]:
        return rules.pool(self.terms, self.rating or 0)

    def outcome(self, number: int) -> Outcome:
        return next(each for each in self.terms.outcomes if each.number == number)

    def add_outcome(self, sign: Sign) -> int:
        if len(self.terms.outcomes) >= MOST_OUTCOMES:
            raise Refusal(
                _("A roll takes up to {limit} outcomes. Merge or drop some.", limit=MOST_OUTCOMES)
            )
        return self.add("outcomes", lambda number: Outcome(number, sign, ""))

    def edit_outcome(self, number: int, fields: dict[str, Any]) -> None:
        self.edit("outcomes", number, **fields)

    def write_text(self, number: int, grade: int, words: str) -> None:
        texts = list(self.outcome(number).texts)
        texts[grade] = limited(words, _("Result text"))
        self.edit("outcomes", number, texts=tuple(texts))

    def add_bonus(
        self, dice: int, reason: str = "", ability: bool = False, helper: int = 0
    ) -> None:
        if len(self.terms.bonuses) >= MOST_BONUSES:
            raise Refusal(
                _(
                    "A roll takes up to {limit} bonuses. Add some of them together.",
                    limit=MOST_BONUSES,
                )
            )
        if abs(dice) > MOST_DICE:
            raise Refusal(_("A roll takes up to {limit} dice. Give fewer.", limit=MOST_DICE))
        self._limit_dice(dice)
        self.add(
            "bonuses",
            lambda number: Bonus(number, dice, reason, ability, helper),
            free=ability or bool(helper),
        )

    def _limit_dice(self, more: int) -> None:
        size = len(self.terms.at_stake) + self.terms.bonus_dice + more
        if more >= 0 and size > MOST_DICE:
            raise Refusal(
                _(
                    "That is {count} dice, and a roll takes up to {limit} dice. Give fewer.",
                    count=size,
                    limit=MOST_DICE,
                )
            )

    def _abilities(self) -> list[str]:
        return [note.name for note in self.table.seats.sheet(self.seat).noted("ability")]

    def follow_sheet(self, terms: ActionTerms) -> ActionTerms:
        kept = (
            each
            for each in terms.bonuses
            if (not each.ability or each.reason in self._abilities())
            and (not each.helper or stress.can_spend(self, each.helper))
        )
        return replace(terms, bonuses=tuple(kept))

    def validate(self) -> None:
        super().validate()
        state = self.state
        for terms in self.versions:
            require(len(terms.outcomes) <= MOST_OUTCOMES and len(terms.bonuses) <= MOST_BONUSES)
            require(LIMITED <= terms.effect <= GREAT)
            require(all(abs(each.dice) <= MOST_DICE for each in terms.bonuses))
            for each in terms.outcomes:
                require(0 <= each.gain <= GREAT and 0 <= each.loss <= GREAT)
                require(0 <= each.harm <= MOST_HARM and len(each.texts) == len(wording.GRADES))
        require(
            len(state.pushes) <= MOST_OUTCOMES
            and all(0 < len(each) <= MOST_DICE for each in state.pushes.values())
        )
        require(len(state.pairs) <= len(state.dice) <= MOST_DICE)
        require(all(1 <= face <= 6 for face in state.dice))
        require(not Counter(state.given.values()) - Counter(state.dice))
        require(not state.dice or len(state.dice) >= len(self.terms.at_stake))

    # Its card before the dice

    def gist(self) -> str:
        return super().gist() or next((each.name for each in self.terms.outcomes), "")

    def term_lines(self) -> list[Text]:
        return [*wording.say_terms(self), wording.say_harm(self), *wording.say_pool(self)]

    def roll_label(self) -> str:
        size = sum(self.pool)
        return _("🎲 Roll {count}d", count=size) if self.terms.at_stake else _("Go ahead")

    def request_label(self, request: Request) -> str:
        if not request.number:
            return (
                _("Forced") if request.field == "forced" else _(wording.WEIGHTS[self.terms.effect])
            )
        found = (numbered(getattr(terms, request.field)) for terms in self.versions)
        item = next(items[request.number] for items in found if request.number in items)
        return item.name if isinstance(item, Outcome) else wording.say_bonus(item)

    def missing(self) -> tuple[str, Keyboard] | None:
        if self.state.asking:
            skip = partial(editor.step, self, "")
            return "", [[Choice(_("Nothing"), f"skip.{self.state.asking}", skip)]]
        if self.terms.outcomes:
            return None
        goal = self.state.description

        def aim_for_it() -> None:
            self.state.description = ""
            self.reader().outcome("+", goal)

        label = short(_("Goal: {description}", description=goal), 30)
        aim = [Choice(label, "goal", aim_for_it, style="primary")] if goal else []
        return _("What is at stake?"), [aim, _adding()]

    def approvals(self) -> list[Choice]:
        """The GM sets the effect of an action that they didn't pick."""
        agreed = self.negotiation.agreed
        picked = agreed and agreed.trait == self.terms.trait
        return self.approvals_as("effect", {} if picked else _APPROVE_AS)

    def pick_trait(self, trait: str) -> Answer | None:
        first = not self.terms.trait and self.drafting()
        super().pick_trait(trait)
        if first and not (self.terms.outcomes or self.state.description):
            self.state.asking = "+"
            return Answer(to=("ask", "+"))
        return None

    def repeat(self, earlier: ActionState) -> None:
        super().repeat(earlier)
        self.state.asking = ""

    def draft_rows(self) -> Keyboard:
        return editor.draft_rows(self)

    def as_called(self, terms: ActionTerms) -> ActionTerms:
        outcomes = (replace(each, refused=False) for each in terms.outcomes)
        return replace(terms, outcomes=tuple(outcomes), bonuses=())

    def options(self) -> list[Choice]:
        asked = self.negotiation.stage == "asked"
        offers = [] if asked else [*self.offers(), *stress.assist(self)]
        out = self.withdrawal() or [self.way_out()]
        forced = out if out[0].staked else []
        changes = [self.trait_change(), opens(_("Add outcome"), "add")]
        return [*forced, *self.penalty(), *offers, *changes, *(out if not forced else [])]

    def rare_options(self) -> list[Choice]:
        edits = [opens(_("Edit stakes"), "edit", who={GM}), opens(_("Bonus dice"), "bonus")]
        return [*edits, self.full_odds(), *stress.unassist(self)]

    @property
    def harm(self) -> list[Note]:
        """The roller's, worst first."""
        return sorted(self.table.seats.sheet(self.seat).noted("harm"), key=lambda note: -note.level)

    def penalty(self) -> list[Choice]:
        """The GM's one tap for the worst harm. Whether it bears on the roll is theirs to say."""
        names = [short(note.name, NAME_LIMIT) for note in self.harm[:1]]
        taken = {each.reason for each in self.terms.bonuses if each.dice < 0}
        return [
            Choice(_("−1d for harm"), "penalty", partial(self.add_bonus, -1, name), who={GM})
            for name in names
            if name not in taken
        ]

    def offers(self) -> list[Choice]:
        """What the player may take or leave: optional and automatic outcomes, and abilities."""
        offers: list[tuple[str, str, Any]] = []
        for each in self.terms.outcomes:
            edit = partial(self.edit, "outcomes", each.number)
            if each.optional:
                label = N_("Accept: {outcome}") if each.refused else N_("Refuse: {outcome}")
                flip = partial(edit, free=True, refused=not each.refused)
                move = f"refused.{each.number}.{not each.refused}"
                offers.append((_(label, outcome=each.name), move, flip))
            if each.auto:
                label = _("Roll for: {outcome}", outcome=each.name)
                offers.append((label, f"wanted.{each.number}.True", partial(edit, auto=False)))
        used = {
            each.reason: each.number
            for each in self.terms.bonuses
            if each.dice == 1 and not each.helper
        }
        for name in dict.fromkeys(self._abilities()):
            use = partial(self.add_bonus, 1, name, ability=True)
            toggle = partial(self.drop, "bonuses", used[name], free=True) if name in used else use
            offers.append(
                (ticked(f"+1d {name}", name in used), f"use.{name not in used}.{name}", toggle)
            )
        return [Choice(*offer, who={self.seat}) for offer in offers]

    def way_out(self) -> Choice:
        agreed = self.negotiation.agreed
        if not (agreed and agreed.forced):
            return super().way_out()
        return Choice(
            _("Take consequences"), "give in", self._give_in, who={self.seat}, staked=True
        )

    def _give_in(self) -> None:
        self.negotiation.withdraw()
        self.negotiation.stage = "rolled"
        results.resolve(self)

    def menu(self, page: Page) -> Card | None:
        return editor.before_dice(self, page)

    def more(self) -> Keyboard:
        if not self.table.actor.is_gm or self.negotiation.stage != "rolled":
            return super().more()
        edit = [opens(_("Edit stakes"), "edit", who={GM})] * self._mendable
        return [edit, *grid(results.lesser_costs(self)[results.ROOM :], 1)]

    # The dice

    def cast(self) -> str:
        state, dice = self.state, self.table.dice
        if self.terms.at_stake:
            size, missing = self.pool
            state.dice = dice.pool(size)
            state.pairs = [dice.pool(2) for _die in range(missing)]
            state.dice += [min(pair) for pair in state.pairs]
        if len(self.terms.at_stake) <= 1:
            results.assign_by_aim(self, "goal")
        return say_faces(state.dice) or _("No dice needed.")

    @property
    def _mendable(self) -> bool:
        return self.state.reopened and not self.state.assigned

    @property
    def pushing(self) -> bool:
        """Every outcome has its die, and the roller may still push."""
        all_given = len(self.state.given) == len(self.terms.at_stake)
        return bool(self.state.dice) and all_given and not self.state.assigned

    def after_dice(self, page: Page) -> Card | None:
        if page == ("push",) and self.pushing:
            return Card([_("Push which?")], [*grid(results.pushes(self), 1), [done()]], {self.seat})
        if page != MAIN:
            return editor.editing(self, page) if self._mendable else None
        return results.card(self)

    def awaited_after_dice(self) -> dict[int, Task]:
        task = Task.PUSH if self.pushing else Task.ASSIGN
        return {} if self.state.assigned else {self.seat: task}

    def timeout_hours(self) -> int:
        return stress.PUSH_HOURS * self.pushing

    def on_timeout(self) -> None:
        if self.pushing:
            results.resolve(self)

    def result_lines(self) -> list[Text]:
        return results.result_lines(self) if self.state.assigned else []

    def finish_for(self, seat: int, aim: Aim) -> bool:
        waiting = seat in self.awaited() and self.negotiation.stage == "rolled"
        if waiting:
            results.assign_by_aim(self, aim, may_push=False)
        return waiting

    def luck(self) -> list[Luck]:
        dice, missing = self.state.dice, len(self.state.pairs)
        if not dice:
            return []
        chance = rules.chance(len(dice) - missing, missing, 1, 4)
        return [Luck(self.seat, float(chance), max(dice) >= 4)]

    def reopen(self) -> None:
        state = self.state
        state.given, state.lessened, state.by_hand, state.assigned = {}, [], False, False
        state.reopened = bool(state.dice)  # its pushes stay, as their dice do
        if not state.dice:
            state.pairs, state.pushes = [], {}
        super().reopen()


def _adding() -> list[Choice]:
    signs: tuple[Sign, ...] = ("+", "-")
    return [opens(wording.say_kind(sign), "add", sign) for sign in signs]
