"""What is rolled, and what it must reach."""

import re
from typing import NamedTuple, Self

from core.i18n import N_, _
from core.notation import Roll, Rolled, odds
from core.refusal import Refusal
from core.systems.negotiation import Terms
from core.systems.solo import SoloState
from core.text import Text, percent

PARTIAL, SUCCESS = 1, 2
TARGET = (
    r"\(?\b(?P<hidden><<secret>> )?(?:(?P<under><<under>>)|<<vs>>\.?|versus|against|<<dc>>):? ?"
    r"(?P<secret><<secret>> )?(?P<first>-?\d{1,7})(?: ?/ ?(?P<second>-?\d{1,7}))?"
    r"(?P<kept> <<secret>>(?! (?-i:[a-z])))?\b\)?"
)


class Target(NamedTuple):
    success: int
    partial: int  # the same, if there is no partial success
    under: bool = False
    secret: bool = False

    @classmethod
    def read(cls, found: re.Match[str], secret: bool) -> Self:
        first, second = int(found["first"]), int(found["second"] or found["first"])
        easier, harder = sorted((first, second), reverse=bool(found["under"]))
        if not secret and (found["hidden"] or found["secret"] or found["kept"]):
            raise Refusal(_("The group can read that. Set a secret target by its buttons instead."))
        return cls(harder, easier, bool(found["under"]), secret)

    def grade(self, total: int) -> int:
        return sum(total <= mark if self.under else total >= mark for mark in self[:2])

    def chance(self, roll: Roll, grade: int) -> float | None:
        return odds.chance(roll.series, lambda total: self.grade(total) >= grade)

    def odds(self, roll: Roll) -> list[Text]:
        if self.secret:
            return []
        full, some = self.chance(roll, SUCCESS), self.chance(roll, PARTIAL)
        if full is None or some is None:
            return [_("Odds: too many ways to count")]
        partly = _("Partial success: {chance}", chance=percent(some - full))
        return [_("Odds: {chance} to succeed", chance=percent(full)), partly * (some > full)]

    def say(self) -> str:
        said = N_("Target: {number} or less") if self.under else N_("Target: {number} or more")
        partly = " · " + _("partial at {number}", number=self.partial)
        return _(said, number=self.success) + partly * (self.partial != self.success)


class TargetTerms(Terms, frozen=True):
    formula: str = ""  # names from the sheet stay names, so that it follows the sheet
    target: Target | None = None
    lean: int = 0  # 1 for advantage, -1 for disadvantage

    @property
    def under(self) -> bool:
        return bool(self.target and self.target.under)

    def no_worse_than(self, authorised: Self) -> bool:
        """Whoever would roll with no target has left it to the GM."""
        same = self.formula == authorised.formula and authorised.target in (None, self.target)
        return same and self.lean >= authorised.lean


class TargetState(SoloState[TargetTerms]):
    rolled: Rolled | None = None
    undone: bool = False
