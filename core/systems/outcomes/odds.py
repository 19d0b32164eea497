"""The pool and its odds, in words."""

from core.cards import Card, done
from core.systems.base import Table
from core.systems.outcomes import rules
from core.systems.outcomes.stakes import MOST_DICE, Stakes, dots
from core.text import bold, counted, percent

_RANKS = ("Best", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def summary(table: Table, stakes: Stakes) -> list[str]:
    rating, outcomes = dots(table, stakes), len(stakes.at_stake)
    if rating is None or not outcomes:
        return []
    size, missing = rules.pool(stakes, rating)
    bonus = stakes.bonus_dice
    sum_ = f"{counted(outcomes, 'outcome')} + {counted(rating, 'dot')}"
    sum_ += f" {'+' if bonus > 0 else '−'} {abs(bonus)}d" if bonus else ""
    sum_ += f" = {size}d" + " (the limit)" * (outcomes + rating + bonus > MOST_DICE)

    def reach(kth: int, face: int = 4) -> str:
        return percent(float(rules.chance(size, missing, kth, face)))

    if outcomes == 1:
        chances = f"4+: {reach(1)} · a 6: {reach(1, 6)}"
    else:
        every = "Both" if outcomes == 2 else "All"
        chances = f"{every} 4+: {reach(outcomes)} · at least one: {reach(1)}"
    short_by = f"{missing} missing, each the lower of 2d6" if missing else ""
    return [sum_, short_by, chances]


def in_full(table: Table, stakes: Stakes) -> Card:
    size, missing = rules.pool(stakes, dots(table, stakes) or 0)
    lines = []
    for kth, rank in enumerate(_RANKS[: len(stakes.at_stake)], start=1):
        six, four = (rules.chance(size, missing, kth, face) for face in (6, 4))
        shares = (percent(float(share)) for share in (six, four - six, 1 - four))
        lines.append(f"{rank} die: " + " / ".join(shares))
    return Card([bold("Odds of 6 / 4-5 / 1-3"), *lines], [[done()]])
