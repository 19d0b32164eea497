"""The odds that a card shows, and the luck of a result."""

from fractions import Fraction

from core.effects import Luck
from core.i18n import N_, _
from core.systems.base import Table
from core.systems.checks import rules
from core.systems.checks.check import BACKGROUND, HELP_SIDES, HIGHEST, Check, Part
from core.systems.checks.odds import Hand, at_least, chances
from core.text import percent

BANDS = (0, rules.WIDE, 1 - rules.WIDE)  # margins: passing, great, and not bad


def _hand(table: Table, part: Part) -> Hand:
    dice = part.terms.dice + [HELP_SIDES] * len(part.helpers)
    return Hand(rules.sides(table, part), part.terms.lean, tuple(dice))


def _fixed(table: Table, part: Part) -> int:
    if part.chains:
        return rules.total(part)
    return part.terms.modifier + BACKGROUND * rules.background(table, part)


def _bands(table: Table, check: Check, parts: list[Part]) -> list[Fraction] | None:
    target = check.difficulty - sum(_fixed(table, part) for part in parts)
    target -= rules.left_behind(check) if check.kind == "sum" else 0
    hands = tuple(_hand(table, part) for part in parts if not part.chains)
    if not hands:
        return [Fraction(target + by <= 0) for by in BANDS]
    share = 1 if check.kind == "sum" else len(check.parts)
    return chances(hands, tuple(target + by for by in BANDS), None, share)


def _wins(table: Table, first: Part, defender: Part) -> Fraction | None:
    lead = _fixed(table, first) - _fixed(table, defender)
    if first.chains:
        holds = chances((_hand(table, defender),), (lead,))
        return 1 - holds[0] if holds else None
    against = None if defender.chains else _hand(table, defender)
    wins = chances((_hand(table, first),), (1 - lead,), against)
    # A defender's die that is yet to be cast can reach anything.
    return min(wins[0], Fraction(999, 1000) if against else Fraction(1)) if wins else None


def _known(table: Table, check: Check, parts: list[Part]) -> bool:
    rated = all(rules.sides(table, part) for part in parts)
    return rated and check.drafted and check.opposed and not check.secret


def of_part(table: Table, check: Check, part: Part) -> str:
    if check.kind in ("sum", "contest") or not _known(table, check, [part]):
        return ""
    return _spread(_bands(table, check, [part]), brief=check.size > 1)


def of_all(table: Table, check: Check, first: str) -> str:
    """`first` is the name of a contest's first side."""
    if check.kind == "each" or not check.unrolled or not _known(table, check, check.parts):
        return ""
    if check.kind == "sum":
        return _spread(_bands(table, check, check.parts))
    if check.kind == "contest":
        if (wins := _wins(table, *check.parts)) is not None:
            hits, leads = N_("Odds that {name} hits: {odds}"), N_("Odds that {name} wins: {odds}")
            return _(hits if check.attack else leads, name=first, odds=_percent(wins))
        return _spread(None)
    each = [bands[0] for part in check.parts if (bands := _bands(table, check, [part]))]
    group = at_least(check.needed, each) if len(each) == len(check.parts) else None
    return _spread(None) if group is None else _("Odds for the group: {odds}", odds=_percent(group))


def _spread(bands: list[Fraction] | None, brief: bool = False) -> str:
    if bands is None:
        return _("Odds: too many ways to count")
    passing, great, bad = map(_percent, (bands[0], bands[1], 1 - bands[2]))
    tails = _("Great success {great} · bad failure {bad}", great=great, bad=bad)
    return _("Odds: {passing} to pass", passing=passing) + ("" if brief else f"\n{tails}")


def _percent(odds: Fraction) -> str:
    """A float would round a near certainty to one."""
    return percent(min(max(float(odds), 0.001), 0.999) if 0 < odds < 1 else float(odds))


def luck(check: Check, part: Part) -> Luck:
    """The stat die against what it had to show, with everything else as it fell."""
    short = rules.gap(check, part)
    needed = min(sum(rules.kept(part)) + short, HIGHEST)  # a float holds no smaller chance
    odds = chances((Hand(part.sides, part.terms.lean),), (needed,))
    assert odds
    return Luck(part.seat, float(odds[0]), short <= 0)
