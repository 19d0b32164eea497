"""A roll of any dice against a target."""

import re
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from core import notation
from core.cards import CLOSE, MAIN, Answer, Card, Choice, Keyboard, Page, done, grid, opens, ticked
from core.effects import Luck, SetValue
from core.i18n import N_, _, pgettext
from core.notation import names
from core.refusal import Refusal
from core.sheets import GM
from core.systems.any.terms import PARTIAL, TARGET, Target, TargetState, TargetTerms
from core.systems.any.typed import TargetReader
from core.systems.base import require
from core.systems.negotiation import Request
from core.systems.solo import MARKS, SoloRoll
from core.systems.values import named_values
from core.systems.words import regex
from core.tasks import Task
from core.text import Text, bold, plain

USUAL_DICE = ("d20", "2d6", "d%", "3d6", "4dF")
VERDICTS = (N_("Failure"), N_("Partial success"), N_("Success"))
LEANS = {1: N_("Advantage"), -1: N_("Disadvantage"), 0: N_("No advantage")}


class TargetRoll(SoloRoll[TargetState, TargetTerms]):
    command = "call"
    about = N_("Call or propose any roll, against a target")
    State = TargetState
    blank = TargetTerms()
    rated = False

    def reader(self) -> TargetReader:
        return TargetReader(self)

    def read(self, words: str) -> None:
        self._typed(words)
        self.state.typed_whole = bool(self.terms.formula)

    def validate(self) -> None:
        super().validate()
        require(all(abs(each.lean) <= 1 and len(each.formula) <= 1000 for each in self.versions))
        require(bool(self.state.rolled) == (self.negotiation.stage == "rolled"))

    # The dice, with the sheet's values

    @property
    def values(self) -> dict[str, int]:
        return named_values(self.table, self.seat, "any")

    @property
    def unknown(self) -> list[str]:
        """The names in the formula that the sheet lacks."""
        return names.lacking(self.terms.formula, self.values)

    def formula(self, terms: TargetTerms) -> notation.Roll:
        values = self.values | dict.fromkeys(names.lacking(terms.formula, self.values), 1)
        roll = notation.read(terms.formula, values)[0]
        keeps_higher = (terms.lean > 0) != terms.under
        return notation.leaning(roll, "adv" if keeps_higher else "dis") if terms.lean else roll

    def _can_lean(self, terms: TargetTerms) -> bool:
        """Whether the formula has one die to roll twice."""
        with suppress(Refusal):
            return bool(self.formula(replace(terms, lean=1)))
        return False

    @property
    def rating(self) -> int | None:
        """Stands for the values that the formula takes, so that a change of one voids consent."""
        return names.fingerprint(self.terms.formula, self.values)

    def follow_sheet(self, terms: TargetTerms) -> TargetTerms:
        """Advantage goes if an answer to a request leaves no one die to roll twice."""
        misfit = terms.lean and terms.formula and not self._can_lean(terms)
        return replace(terms, lean=0) if misfit else terms

    def rating_step(self) -> tuple[str, list[Choice]]:
        name, who = self.unknown[0], self.both
        row = [
            Choice(n, f"value.{n}.{name}", partial(self._set_value, name, n), who=who)
            for n in ("-1", "+0", "+1", "+2", "+3", "+4", "+5")
        ]
        question = _("What is {name}'s {value}?", name=self.table.seats.name(self.seat), value=name)
        return question, [*row, opens("…", "value", who=who)]

    def _set_value(self, name: str, words: str) -> None:
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", words):
            raise Refusal(_("Reply with just a number, such as +7."))
        self.table.apply(SetValue(self.seat, name, words))

    def missing(self) -> tuple[str, Keyboard] | None:
        usual = [Choice(each, each, partial(self._typed, each)) for each in USUAL_DICE]
        rows = grid([*usual, opens(_("Other…"), "dice")], 3)
        return None if self.terms.formula else (pgettext("to roll", "Which dice?"), rows)

    def _typed(self, words: str) -> None:
        self.reader().command(words)
        if self.follow_sheet(self.terms) != self.terms:
            raise Refusal(_("Advantage or disadvantage needs a single die. Untick it first."))

    # Its card and menus

    def subject(self) -> str:
        return self.terms.formula or _("Roll")

    def roll_label(self) -> str:
        return _("🎲 Roll")

    def request_label(self, request: Request) -> str:
        labels = {"lean": _(LEANS[self.terms.lean]), "target": self._target()}
        return labels.get(request.field, self.terms.formula)

    def _target(self) -> str:
        target = self.terms.target
        hidden = target and target.secret and (self.state.undone or not self.state.rolled)
        return _("Target: secret") if hidden else target.say() if target else ""

    def term_lines(self) -> list[Text]:
        terms, asked = self.terms, self.negotiation.requests
        granted = terms.lean and not self.negotiation.asks_for("lean")
        lines: list[Text] = [self._target(), _(LEANS[terms.lean]) if granted else ""]
        lines += [_("Asked for: {request}", request=self.request_label(each)) for each in asked]
        known = self.rating is not None
        return lines + (terms.target.odds(self.formula(terms)) if terms.target and known else [])

    def _leans(self) -> list[Choice]:
        def toggle(lean: int) -> Choice:
            on = lean == self.terms.lean
            change = partial(self.change, lean=0 if on else lean)
            return Choice(ticked(_(LEANS[lean]), on), f"lean.{lean}.{on}", change)

        return [toggle(1), toggle(-1)] if self._can_lean(self.terms) else []

    def options(self) -> list[Choice]:
        target = [opens(_("Target…"), "target", who={GM})]
        ready = self.negotiation.stage == "ready"
        return [*self._leans(), *target] if ready else [*target, *self._leans()]

    def rare_options(self) -> list[Choice]:
        return [opens(_("Change dice"), "dice")]

    def menu(self, page: Page) -> Card | None:
        match page:
            case ("dice",):
                question = _("Which dice? Such as: d20+Stealth, or 2d6+1 vs 7/10")
                return Card([question], who=self.both, on_reply=self._typed)
            case ("value",) if self.unknown:
                set_value = partial(self._set_value, self.unknown[0])
                return Card([self.rating_step()[0]], who=self.both, on_reply=set_value)
            case ("target", "typed"):
                question = _("Which target? Such as: vs 15, under 45, vs 7/10")
                return Card([question], who={GM}, on_reply=self._typed_target)
            case ("target", *secret):
                return self._targets(bool(secret))
        return None

    def _targets(self, secret: bool) -> Card:
        targets = [Target(n, n, self.terms.under, secret) for n in range(2, 26)]
        picks = [
            Choice(str(each.success), f"target.{each.success}", partial(self._aim, each))
            for each in targets
        ]
        ways = [opens(_("Secret"), "target", "secret"), opens(_("Other…"), "target", "typed")]
        none = Choice(_("No target"), "none", partial(self._aim, None))
        question = _("Which target? Nobody sees what you tap.") if secret else _("Which target?")
        rows = [*grid(picks, 6), ways * (not secret), [none, done()]]
        return Card([self._target(), question], rows, {GM})

    def _typed_target(self, words: str) -> Answer:
        way = "under" if self.terms.under else "vs"
        if not (found := regex(TARGET).fullmatch(re.sub(r"^(?=-?\d)", f"{way} ", words))):
            raise Refusal(_("Reply with just a target, such as: vs 15, under 45, vs 7/10"))
        return self._aim(Target.read(found, secret=False))

    def _aim(self, target: Target | None) -> Answer:
        turns = self.terms.under != bool(target and target.under)
        if turns and self.terms.lean and self.state.rolled:
            raise Refusal(_("That target would keep the other die. Tap More › Roll afresh first."))
        self.change(target=target)
        return Answer(to=CLOSE)

    # The result

    def cast(self) -> str:
        (rolled,) = notation.roll([self.formula(self.terms)], self.table.dice)
        self.state.rolled, self.state.dice = rolled, [rolled.results[0].total]
        return plain(notation.show([rolled])[1])

    def result_lines(self) -> list[Text]:
        target, state = self.terms.target, self.state
        if state.undone or not state.rolled:
            return []
        grade = target.grade(state.dice[0]) if target else 0
        verdict = bold(f"{MARKS[grade]} " + _(VERDICTS[grade])) if target else ""
        return [*notation.show([state.rolled])[1:], self._target(), verdict]

    def after_dice(self, page: Page) -> Card | None:
        """An undone roll keeps its dice, and the GM can mend its target."""
        state = self.state
        if not (state.undone and state.rolled):
            return Card(self.result()) if page == MAIN else None
        accept = Choice(_("Accept result"), "accept", partial(setattr, state, "undone", False))
        lines = [self.said, notation.show([state.rolled])[1], self._target()]
        card = Card(lines, [[accept, opens(_("Target…"), "target")]], {GM})
        return card if page == MAIN else self.menu(page) if page[0] == "target" else None

    def awaited_after_dice(self) -> dict[int, Task]:
        return {GM: Task.ACCEPT_RESULT} if self.state.undone else {}

    def luck(self) -> list[Luck]:
        rolled, target = self.state.rolled, self.terms.target
        chance = target.chance(rolled.roll, PARTIAL) if rolled and target else None
        if not target or chance is None:
            return []
        return [Luck(self.seat, chance, target.grade(self.state.dice[0]) >= PARTIAL)]

    def reopen(self) -> None:
        self.state.undone = bool(self.state.dice)
        super().reopen()

    def unroll(self) -> None:
        self.state.rolled = None
        super().unroll()
